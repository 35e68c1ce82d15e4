//! A row of the table of solves.
//!
//! A bad value costs as little as it can: a detail reads as unknown, a recording as missing, and
//! only a row without a category, a time or its practice flag is passed over.

use std::ops::Deref;

use chrono::{NaiveDate, NaiveTime, Timelike};
use engine::{Device, Marks, Message, Millis, Solve, msg};
use rusqlite::{Params, Row, params};

use crate::categories::Categories;
use crate::{Result, Store, packing};

/// This is some 35 years, which keeps sums of times exact.
const LONGEST_TIME: Millis = 1 << 40;

/// How far a recording may run past its solve's time, which another program may have rounded.
const TIME_TOLERANCE: Millis = 1000;

/// The condition for a row that [`Entry::from_row`] accepts, for queries that read only an index.
pub const IS_READABLE: &str = "typeof(time_ms) = 'integer' AND +time_ms BETWEEN 0 AND 1 << 40";

/// In the order of their numbers in the database.
const DEVICES: [Device; 3] = [Device::Mouse, Device::Keyboard, Device::Touch];

/// Names a solve within one database. It is never used again for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SolveId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub i64);

/// A solve and its place in the history. Lists leave its puzzles out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: SolveId,
    pub solve: Solve,
    pub has_recording: bool,
    /// This is random, and names the solve in every copy of the history.
    pub(crate) uid: i64,
    pub(crate) session: Option<SessionId>,
    /// The order within the session, which no clock can upset.
    pub(crate) turn: i64,
    pub(crate) import: Option<i64>,
}

impl Deref for Entry {
    type Target = Solve;

    fn deref(&self) -> &Solve {
        &self.solve
    }
}

impl Entry {
    pub(crate) fn new(solve: Solve) -> Self {
        Self { solve, uid: rand::random(), ..Self::default() }
    }

    /// Reads `SELECT * FROM solves` of any version, since migrations only append columns.
    pub(crate) fn from_row(row: &Row, categories: &Categories) -> Option<Self> {
        let day = |column| row.get(column).ok().and_then(NaiveDate::from_epoch_days);
        let time_of_day = |second| NaiveTime::from_num_seconds_from_midnight_opt(second, 0);
        let flag = |column| [false, true].get(row.get::<_, usize>(column).ok()?).copied();
        let [paused, peeked, random_missing] =
            [1, 2, 4].map(|bit| row.get(11).unwrap_or(0) & bit > 0);
        let solve = Solve {
            category: categories.get(row.get(2).ok()?)?,
            time: row.get(3).ok().filter(|&time| time <= LONGEST_TIME)?,
            moves: row.get(4).ok().filter(|&moves| moves > 0),
            optimum: row.get(5).ok(),
            day: day(6),
            time_of_day: row.get(7).ok().and_then(time_of_day),
            marks: Marks { practice: flag(10)?, paused, peeked, random_missing },
            dnf: flag(13) == Some(true),
            memo_time: row.get(14).ok().filter(|&time| time <= LONGEST_TIME),
            device: row.get(15).ok().and_then(|number: usize| DEVICES.get(number).copied()),
            picture_name: row.get(16).ok(),
            daily: day(17),
            puzzles: Vec::new(),
        };
        let id = row.get(0).ok()?;
        Some(Self {
            id: SolveId(id),
            solve,
            has_recording: row.get(18).unwrap_or(false),
            uid: row.get(1).unwrap_or(id),
            session: row.get(8).ok().map(SessionId),
            turn: row.get::<_, u32>(9).unwrap_or(0).into(),
            import: row.get(12).ok(),
        })
    }
}

/// Refuses what no game could have given. All that is read from the database passes.
pub fn check(solve: &Solve) -> Result<(), Message> {
    if solve.time.max(solve.memo_time.unwrap_or(0)) > LONGEST_TIME {
        return Err(msg!("The solve’s time is impossibly long"));
    }
    if solve.moves == Some(0) && !solve.dnf {
        return Err(msg!("“{text}” is not valid in the column “{name}”", text = 0, name = "moves"));
    }
    let Some(end) = solve.puzzles.iter().map(|puzzle| puzzle.end_time()).max() else {
        return Ok(());
    };
    let recorded: usize = solve.puzzles.iter().map(|puzzle| puzzle.moves().len()).sum();
    // The replay of an unfinished run may lack its last puzzle.
    let fits = |moves| recorded == moves || (solve.dnf && recorded < moves);
    let miscounts = solve.moves.is_some_and(|moves| !fits(moves as usize));
    if miscounts || end > solve.time + TIME_TOLERANCE {
        return Err(msg!("The solve’s moves or time do not fit its replay"));
    }
    let mut sizes = solve.category.mode.sizes(solve.category.size);
    if solve.dnf {
        sizes.truncate(solve.puzzles.len());
    }
    if !solve.puzzles.iter().map(|puzzle| puzzle.start().size()).eq(sizes) {
        return Err(msg!("The solve’s puzzles do not fit its size and mode"));
    }
    Ok(())
}

impl Store {
    /// Visits the solves that `clauses` pick, and returns how many of them were unreadable.
    pub(crate) fn for_each(
        &self,
        categories: &Categories,
        clauses: &str,
        params: impl Params,
        mut visit: impl FnMut(Entry) -> Result<()>,
    ) -> Result<usize> {
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT *, EXISTS (SELECT * FROM recordings WHERE solve = id) FROM solves {clauses}"
        ))?;
        let (mut rows, mut unreadable) = (statement.query(params)?, 0);
        while let Some(row) = rows.next()? {
            match Entry::from_row(row, categories) {
                Some(entry) => visit(entry)?,
                None => unreadable += 1,
            }
        }
        Ok(unreadable)
    }

    pub(crate) fn find(&self, categories: &Categories, id: SolveId) -> Result<Option<Entry>> {
        let mut found = None;
        self.for_each(categories, "WHERE id = ?", [id.0], |entry| {
            found = Some(entry);
            Ok(())
        })?;
        Ok(found)
    }

    /// Fills in the entry's puzzles. Returns false if it has a recording that is damaged.
    pub(crate) fn load_puzzles(&self, entry: &mut Entry) -> Result<bool> {
        let mut query = self.db.prepare_cached("SELECT packed FROM recordings WHERE solve = ?")?;
        let mut rows = query.query([entry.id.0])?;
        let Some(row) = rows.next()? else { return Ok(true) };
        let puzzles = row.get_ref(0)?.as_blob().ok().and_then(packing::unpack);
        entry.solve.puzzles = puzzles.unwrap_or_default();
        if check(entry).is_err() {
            entry.solve.puzzles.clear();
        }
        Ok(!entry.puzzles.is_empty())
    }

    /// Writes the entry over the one with its id, or under a new id if that is 0.
    pub(crate) fn put(&self, categories: &mut Categories, entry: &Entry) -> Result<SolveId> {
        let Marks { practice, paused, peeked, random_missing } = entry.marks;
        let mut statement = self.db.prepare_cached(
            "REPLACE INTO solves VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let id = statement.insert(params![
            entry.id.0,
            entry.uid,
            categories.find_or_add(self, entry.category)?,
            entry.time,
            entry.moves,
            entry.optimum,
            entry.day.map(|day| day.to_epoch_days()),
            entry.time_of_day.map(|time| time.num_seconds_from_midnight()),
            entry.session.map(|session| session.0),
            entry.session.map(|_| entry.turn),
            practice,
            u8::from(paused) | u8::from(peeked) << 1 | u8::from(random_missing) << 2,
            entry.import,
            entry.dnf,
            entry.memo_time,
            DEVICES.iter().position(|&device| Some(device) == entry.device),
            entry.picture_name,
            entry.daily.map(|day| day.to_epoch_days()),
        ])?;
        if let Some(packed) = packing::pack(&entry.puzzles) {
            self.db
                .prepare_cached("REPLACE INTO recordings VALUES (?, ?)")?
                .execute((id, packed))?;
        }
        Ok(SolveId(id))
    }
}
