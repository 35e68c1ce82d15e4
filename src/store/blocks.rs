//! The solves that count, packed into blocks, because statistics need all of a category's at once
//! and SQLite is ten times slower to hand them over row by row.
//!
//! Blocks are derived from the table of solves. Triggers there mark a block as stale, every write
//! ends by packing the stale ones again, and until then readers go by the table.

use std::collections::BTreeMap;

use engine::average::Sample;
use rusqlite::{Connection, params};

use crate::{Error, Result, SessionId, SolveId};

/// The schema's triggers divide by the same number.
const IDS_IN_A_BLOCK: i64 = 1024;

/// What a block holds of one solve.
#[derive(Clone, Copy)]
pub struct Row {
    pub id: SolveId,
    pub sample: Sample,
    /// The least number if it is unknown.
    pub day: i32,
    /// No session has the id 0.
    pub session: SessionId,
    pub turn: u32,
}

/// Little-endian: the id within the block, time, moves, day, session and turn.
type Packed = [u8; 2 + 8 + 4 + 4 + 4 + 4];

const UNKNOWN_MOVES: u32 = 0;

impl Row {
    fn pack(&self, out: &mut Vec<u8>) {
        out.extend(((self.id.0 % IDS_IN_A_BLOCK) as u16).to_le_bytes());
        out.extend(self.sample.time.to_le_bytes());
        out.extend(self.sample.moves.unwrap_or(UNKNOWN_MOVES).to_le_bytes());
        out.extend(self.day.to_le_bytes());
        out.extend((self.session.0 as u32).to_le_bytes());
        out.extend(self.turn.to_le_bytes());
    }

    #[inline]
    fn unpack(block: i64, bytes: &Packed) -> Self {
        fn field<const LENGTH: usize>(bytes: &Packed, start: usize) -> [u8; LENGTH] {
            std::array::from_fn(|index| bytes[start + index])
        }
        let offset = u16::from_le_bytes(field(bytes, 0));
        let moves = u32::from_le_bytes(field(bytes, 10));
        Self {
            id: SolveId(block.wrapping_mul(IDS_IN_A_BLOCK).wrapping_add(offset.into())),
            sample: Sample {
                time: u64::from_le_bytes(field(bytes, 2)),
                moves: (moves != UNKNOWN_MOVES).then_some(moves),
            },
            day: i32::from_le_bytes(field(bytes, 14)),
            session: SessionId(u32::from_le_bytes(field(bytes, 18)).into()),
            turn: u32::from_le_bytes(field(bytes, 22)),
        }
    }
}

/// Visits the category's solves that count, in no particular order.
pub fn for_each(db: &Connection, category: i64, mut visit: impl FnMut(Row)) -> Result<()> {
    let mut unpack = |block: i64, bytes: &[u8]| match bytes.as_chunks() {
        (rows, []) => {
            rows.iter().for_each(|row| visit(Row::unpack(block, row)));
            Ok(())
        }
        _ => Err(Error::Damaged),
    };
    let mut statement = db.prepare_cached(
        "SELECT block, packed FROM blocks WHERE category = ? AND block NOT IN stale_blocks
         ORDER BY block",
    )?;
    let mut blocks = statement.query([category])?;
    while let Some(row) = blocks.next()? {
        unpack(row.get(0)?, row.get_ref(1)?.as_blob().map_err(|_| Error::Damaged)?)?;
    }
    for block in stale(db)? {
        unpack(block, &pack(db, block)?.remove(&category).unwrap_or_default())?;
    }
    Ok(())
}

/// How many rows [`for_each`] visits.
pub fn count(db: &Connection, category: i64) -> Result<usize> {
    let mut statement = db.prepare_cached(
        "SELECT ifnull(sum(length(packed)), 0) FROM blocks
         WHERE category = ? AND block NOT IN stale_blocks",
    )?;
    let mut bytes: usize = statement.query_row([category], |row| row.get(0))?;
    for block in stale(db)? {
        bytes += pack(db, block)?.get(&category).map_or(0, Vec::len);
    }
    Ok(bytes / size_of::<Packed>())
}

/// For after changes that the triggers did not see, and that removed no solve.
pub fn mark_all_stale(db: &Connection) -> Result<()> {
    let statement = "INSERT OR IGNORE INTO stale_blocks SELECT DISTINCT id / ? FROM solves";
    db.execute(statement, [IDS_IN_A_BLOCK])?;
    Ok(())
}

pub fn repack_stale(db: &Connection) -> Result<()> {
    let stale = stale(db)?;
    if stale.is_empty() {
        return Ok(());
    }
    db.execute_batch("DELETE FROM blocks WHERE block IN stale_blocks; DELETE FROM stale_blocks")?;
    let mut insert = db.prepare_cached("INSERT INTO blocks VALUES (?, ?, ?)")?;
    for block in stale {
        for (category, packed) in pack(db, block)? {
            insert.execute(params![block, category, packed])?;
        }
    }
    Ok(())
}

fn stale(db: &Connection) -> Result<Vec<i64>> {
    let mut statement = db.prepare_cached("SELECT block FROM stale_blocks")?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// A block's bytes for each of its categories, from the table of solves.
fn pack(db: &Connection, block: i64) -> Result<BTreeMap<i64, Vec<u8>>> {
    let mut statement = db.prepare_cached(
        "SELECT category, id, time_ms, moves, day, session, turn FROM solves
         WHERE id >= ?1 * ?2 AND id < (?1 + 1) * ?2 AND practice = 0",
    )?;
    let mut solves = statement.query([block, IDS_IN_A_BLOCK])?;
    let mut packed = BTreeMap::<i64, Vec<u8>>::new();
    while let Some(solve) = solves.next()? {
        let (category, id, time, moves, day, session, turn) = solve.try_into()?;
        let (day, session, turn): (Option<i32>, Option<i64>, Option<u64>) = (day, session, turn);
        let row = Row {
            id: SolveId(id),
            sample: Sample { time, moves },
            day: day.unwrap_or(i32::MIN),
            session: SessionId(session.unwrap_or(0)),
            turn: turn.unwrap_or(0).try_into().unwrap_or(u32::MAX),
        };
        row.pack(packed.entry(category).or_default());
    }
    Ok(packed)
}
