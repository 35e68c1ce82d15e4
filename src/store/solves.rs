//! Adding, loading and deleting single solves.

use chrono::{NaiveDateTime, Timelike};
use engine::{Category, Recording, Registry, Solve};
use rusqlite::{OptionalExtension, params};

use crate::entry::{Record, day_number};
use crate::{Entry, Error, Result, SolveId, Store, categories, packing, sessions};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredSolve {
    pub category: Category,
    pub entry: Entry,
    /// Empty for a solve that was imported without its moves.
    pub puzzles: Vec<Recording>,
}

impl From<StoredSolve> for Solve {
    fn from(StoredSolve { category, entry, puzzles }: StoredSolve) -> Self {
        let recorded = || puzzles.iter().map(|puzzle| puzzle.moves().len() as u32).sum();
        let moves = Some(entry.moves.unwrap_or_else(recorded));
        Self { category, time: entry.time, moves, marks: entry.marks, puzzles, ..Self::default() }
    }
}

/// What it takes to bring a solve back.
#[derive(Clone, Debug)]
pub struct Deleted(Record);

impl Store {
    /// Adds a solve to the current session. `finished` is the local date and time.
    pub fn add(&mut self, solve: &Solve, finished: NaiveDateTime) -> Result<SolveId> {
        self.write(|db| {
            let session = match sessions::open(db)? {
                Some(session) => session,
                None => sessions::start(db, finished.date())?,
            };
            let id = Record::inserter(db)?(&Record {
                entry: Entry {
                    time: solve.time,
                    moves: solve.moves,
                    day: Some(finished.date()),
                    time_of_day: Some(finished.time()),
                    marks: solve.marks,
                    ..Entry::default()
                },
                uid: rand::random(),
                category: categories::find_or_add(db, solve.category)?,
                seat: Some((session, sessions::next_turn(db, session)?)),
                import: None,
                packed: packing::pack(&solve.puzzles),
            })?;
            db.execute("UPDATE state SET latest_solve = ?", [id.0])?;
            Ok(id)
        })
    }

    /// Whether this very solve has been added.
    pub(crate) fn holds(&self, solve: &Solve, finished: NaiveDateTime) -> Result<bool> {
        let mut statement = self.db.prepare(
            "SELECT * FROM solves WHERE (category, practice, time_ms, day, second) = (?, ?, ?, ?, ?)",
        )?;
        Ok(statement.exists(params![
            categories::find(&self.db, solve.category)?,
            solve.marks.practice,
            solve.time,
            day_number(finished.date()),
            finished.num_seconds_from_midnight(),
        ])?)
    }

    /// The solve that was played last on this computer, if it is in `category`.
    pub fn latest_solve(&self, category: Category) -> Result<Option<SolveId>> {
        let query =
            "SELECT id FROM solves WHERE id = (SELECT latest_solve FROM state) AND category = ?";
        let category = categories::find(&self.db, category)?;
        Ok(self.db.query_row(query, [category], |row| row.get(0)).optional()?.map(SolveId))
    }

    pub fn entry(&self, id: SolveId) -> Result<Option<Entry>> {
        Ok(Record::find(&self.db, id)?.map(|record| record.entry))
    }

    pub fn solve(&self, id: SolveId, registry: &Registry) -> Result<Option<StoredSolve>> {
        let Some(record) = Record::find(&self.db, id)? else {
            return Ok(None);
        };
        let stored = categories::all(&self.db)?.remove(&record.category).ok_or(Error::Damaged)?;
        let category = stored.resolve(registry)?;
        Ok(Some(StoredSolve { category, entry: record.entry, puzzles: record.puzzles()? }))
    }

    /// Notes the length of the shortest solution, over all the solve's puzzles.
    pub fn set_optimum(&mut self, id: SolveId, optimum: u32) -> Result<()> {
        self.write(|db| {
            db.execute("UPDATE solves SET optimum = ? WHERE id = ?", params![optimum, id.0])?;
            Ok(())
        })
    }

    /// `None` if the solve was gone already.
    pub fn delete(&mut self, id: SolveId) -> Result<Option<Deleted>> {
        self.write(|db| {
            let record = Record::find(db, id)?;
            db.execute("DELETE FROM solves WHERE id = ?", [id.0])?;
            db.execute("DELETE FROM recordings WHERE solve = ?", [id.0])?;
            Ok(record.map(Deleted))
        })
    }

    /// Puts a solve back in its old place. If its session is gone by now, it joins none.
    pub fn restore(&mut self, Deleted(record): &Deleted) -> Result<()> {
        self.write(|db| {
            let is_back = db.prepare("SELECT * FROM solves WHERE uid = ?")?.exists([record.uid])?;
            if !is_back {
                let sessions = sessions::all(db)?;
                let seat = record.seat.filter(|seat| sessions.iter().any(|s| s.id == seat.0));
                Record::inserter(db)?(&Record { seat, ..record.clone() })?;
            }
            Ok(())
        })
    }
}

impl Record {
    pub fn puzzles(&self) -> Result<Vec<Recording>> {
        packing::unpack(self.packed.as_deref().unwrap_or_default()).ok_or(Error::Damaged)
    }
}
