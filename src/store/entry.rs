//! A row of the table of solves.

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};
use engine::average::Sample;
use engine::{Marks, Millis};
use rusqlite::{Connection, Row, params};

use crate::{Result, SessionId};

/// Names a solve within one database. It is never used again for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SolveId(pub i64);

/// A solve, without its category and its recordings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: SolveId,
    pub time: Millis,
    pub moves: Option<u32>,
    /// The length of the shortest solution, once it is known.
    pub optimum: Option<u32>,
    pub day: Option<NaiveDate>,
    pub time_of_day: Option<NaiveTime>,
    pub marks: Marks,
    pub has_recording: bool,
}

impl Entry {
    pub(crate) const COLUMNS: &str = "id, time_ms, moves, optimum, day, second, practice, marks, \
        EXISTS (SELECT * FROM recordings WHERE solve = solves.id)";

    pub(crate) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let bits: u8 = row.get(7)?;
        let time_of_day = |second| NaiveTime::from_num_seconds_from_midnight_opt(second, 0);
        Ok(Self {
            id: SolveId(row.get(0)?),
            time: row.get(1)?,
            moves: row.get(2)?,
            optimum: row.get(3)?,
            day: row.get::<_, Option<i32>>(4)?.and_then(day_from_number),
            time_of_day: row.get::<_, Option<u32>>(5)?.and_then(time_of_day),
            marks: Marks {
                practice: row.get(6)?,
                paused: bits & 1 != 0,
                peeked: bits & 2 != 0,
                random_missing: bits & 4 != 0,
            },
            has_recording: row.get(8)?,
        })
    }

    pub fn sample(&self) -> Sample {
        Sample { time: self.time, moves: self.moves }
    }

    pub(crate) fn mark_bits(&self) -> u8 {
        let Marks { paused, peeked, random_missing, practice: _ } = self.marks;
        u8::from(paused) | u8::from(peeked) << 1 | u8::from(random_missing) << 2
    }

    pub(crate) fn day_number(&self) -> Option<i32> {
        self.day.map(day_number)
    }

    pub(crate) fn second(&self) -> Option<u32> {
        self.time_of_day.map(|time| time.num_seconds_from_midnight())
    }
}

const DAYS_BEFORE_1970: i32 = 719_163;

pub(crate) fn day_number(day: NaiveDate) -> i32 {
    day.num_days_from_ce() - DAYS_BEFORE_1970
}

pub(crate) fn day_from_number(number: i32) -> Option<NaiveDate> {
    NaiveDate::from_num_days_from_ce_opt(number.checked_add(DAYS_BEFORE_1970)?)
}

/// All that is stored of a solve.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// An id of 0 asks for a new one.
    pub entry: Entry,
    pub uid: i64,
    pub category: i64,
    /// The session, and the turn in it.
    pub seat: Option<(SessionId, i64)>,
    pub import: Option<i64>,
    pub packed: Option<Vec<u8>>,
}

impl Record {
    /// Visits the solves that `condition` picks, in the order that it gives.
    pub fn for_each(
        db: &Connection,
        condition: &str,
        parameters: impl rusqlite::Params,
        mut visit: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let mut statement = db.prepare_cached(&format!(
            "SELECT {}, uid, category, session, turn, import, packed
             FROM solves LEFT JOIN recordings ON solve = id {condition}",
            Entry::COLUMNS
        ))?;
        let mut rows = statement.query(parameters)?;
        while let Some(row) = rows.next()? {
            visit(Self {
                entry: Entry::from_row(row)?,
                uid: row.get(9)?,
                category: row.get(10)?,
                seat: row.get::<_, Option<i64>>(11)?.map(SessionId).zip(row.get(12)?),
                import: row.get(13)?,
                packed: row.get(14)?,
            })?;
        }
        Ok(())
    }

    pub fn find(db: &Connection, id: SolveId) -> Result<Option<Self>> {
        let mut found = None;
        Self::for_each(db, "WHERE id = ?", [id.0], |record| {
            found = Some(record);
            Ok(())
        })?;
        Ok(found)
    }

    /// A function that inserts one record after another.
    pub fn inserter(db: &Connection) -> Result<impl FnMut(&Self) -> Result<SolveId>> {
        let mut statement = db.prepare_cached(
            "INSERT INTO solves (id, uid, category, time_ms, moves, optimum, day, second, session,
                turn, practice, marks, import)
             VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        Ok(move |record: &Self| {
            let entry = &record.entry;
            let id = SolveId(statement.insert(params![
                entry.id.0,
                record.uid,
                record.category,
                entry.time,
                entry.moves,
                entry.optimum,
                entry.day_number(),
                entry.second(),
                record.seat.map(|(session, _)| session.0),
                record.seat.map(|(_, turn)| turn),
                entry.marks.practice,
                entry.mark_bits(),
                record.import,
            ])?);
            record.attach_recording(db, id)?;
            Ok(id)
        })
    }

    /// Gives this record's recording to a solve, unless that has one.
    pub fn attach_recording(&self, db: &Connection, solve: SolveId) -> Result<()> {
        if let Some(packed) = &self.packed {
            db.prepare_cached("INSERT OR IGNORE INTO recordings VALUES (?, ?)")?
                .execute(params![solve.0, packed])?;
        }
        Ok(())
    }
}
