//! Reads and writes the rows of the table of solves.
//!
//! A bad value costs as little as it can: a detail reads as unknown, a recording as missing, and
//! only a row without a category, a time or its practice flag is passed over.

use chrono::{NaiveDate, NaiveTime, Timelike};
use engine::{Device, Marks, Millis, Solve};
use rusqlite::types::FromSql;
use rusqlite::{Params, Row, params};

use crate::categories::Categories;
use crate::entry::{LONGEST_TIME, check};
use crate::{Entry, Result, SessionId, SolveId, Store, packing, turn};

/// In the order of their numbers in the database.
const DEVICES: [Device; 3] = [Device::Mouse, Device::Keyboard, Device::Touch];

/// The bits of the column `marks`.
const PAUSED: u8 = 1;
const PEEKED: u8 = 2;
const RANDOM_MISSING: u8 = 4;

/// The columns of the table of solves, in its order. Migrations only ever append to it.
#[derive(Clone, Copy)]
enum Column {
    Id,
    Uid,
    Category,
    Time,
    Moves,
    Optimum,
    Day,
    Second,
    Session,
    Turn,
    Practice,
    Marks,
    Import,
    Dnf,
    MemoTime,
    Device,
    PictureName,
    Daily,
}

impl Column {
    /// Gives `None` for a null, a value of the wrong kind, or a column that an old version lacks.
    fn read<T: FromSql>(self, row: &Row) -> Option<T> {
        T::column_result(row.get_ref(self as usize).ok()?).ok()
    }

    fn read_flag(self, row: &Row) -> Option<bool> {
        match self.read(row)? {
            0 => Some(false),
            1 => Some(true),
            _ => None,
        }
    }

    fn read_time(self, row: &Row) -> Option<Millis> {
        self.read(row).filter(|&time| time <= LONGEST_TIME)
    }

    fn read_day(self, row: &Row) -> Option<NaiveDate> {
        NaiveDate::from_epoch_days(self.read(row)?)
    }
}

impl Entry {
    /// Reads a row of `SELECT * FROM solves`, of any version.
    pub(crate) fn from_row(row: &Row, categories: &Categories) -> Option<Self> {
        let time_of_day = |second| NaiveTime::from_num_seconds_from_midnight_opt(second, 0);
        let device = |number: usize| DEVICES.get(number).copied();
        let marks: u8 = Column::Marks.read(row).unwrap_or(0);
        let solve = Solve {
            category: categories.get(Column::Category.read(row)?)?,
            time: Column::Time.read_time(row)?,
            moves: Column::Moves.read(row).filter(|&moves| moves > 0),
            optimum: Column::Optimum.read(row),
            day: Column::Day.read_day(row),
            time_of_day: Column::Second.read(row).and_then(time_of_day),
            marks: Marks {
                practice: Column::Practice.read_flag(row)?,
                paused: marks & PAUSED != 0,
                peeked: marks & PEEKED != 0,
                random_missing: marks & RANDOM_MISSING != 0,
            },
            dnf: Column::Dnf.read_flag(row).unwrap_or(false),
            memo_time: Column::MemoTime.read_time(row),
            device: Column::Device.read(row).and_then(device),
            picture_name: Column::PictureName.read(row),
            daily: Column::Daily.read_day(row),
            puzzles: Vec::new(),
        };

        let id = Column::Id.read(row)?;
        Some(Self {
            id: SolveId(id),
            solve,
            has_recording: false,
            uid: Column::Uid.read(row).unwrap_or(id),
            session: Column::Session.read(row).map(SessionId),
            turn: turn::within_limits(Column::Turn.read(row).unwrap_or(0)),
            import: Column::Import.read(row),
        })
    }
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
        let has_recording = statement.column_count() - 1;
        let mut rows = statement.query(params)?;

        let mut unreadable = 0;
        while let Some(row) = rows.next()? {
            match Entry::from_row(row, categories) {
                Some(entry) => visit(Entry { has_recording: row.get(has_recording)?, ..entry })?,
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
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        let marks = bit(entry.marks.paused, PAUSED)
            | bit(entry.marks.peeked, PEEKED)
            | bit(entry.marks.random_missing, RANDOM_MISSING);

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
            entry.turn,
            entry.marks.practice,
            marks,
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
