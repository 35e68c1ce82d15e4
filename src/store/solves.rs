//! Adding, loading and deleting single solves.

use engine::{Solve, msg};

use crate::categories::Categories;
use crate::turn::{self, Turn};
use crate::{Entry, Result, SessionId, SolveId, Store};

/// What it takes to bring a solve back.
#[derive(Clone, Debug)]
pub struct Deleted(Entry);

impl Store {
    /// Adds a solve to the current session.
    pub fn add(&mut self, solve: &Solve) -> Result<SolveId> {
        self.add_once(&Entry::new(solve.clone()))
    }

    /// Adds a solve to the current session, unless it has been added before.
    pub(crate) fn add_once(&mut self, entry: &Entry) -> Result<SolveId> {
        self.write(|store| {
            if let Some(id) = store.id_of_uid(entry.uid)? {
                return Ok(id);
            }
            let session = match store.open_session()? {
                Some(session) => session,
                None => store.open_new_session(entry.day.unwrap_or_default())?,
            };
            let turn = store.next_turn(session, entry)?;
            let entry = Entry { session: Some(session), turn, ..entry.clone() };
            let id = store.put(&mut Categories::of(store)?, &entry)?;
            store.db.execute("UPDATE state SET latest_solve = ?", [id.0])?;
            Ok(id)
        })
    }

    /// Whatever the clock says, a new solve follows all others of its session and of its day.
    fn next_turn(&self, session: SessionId, solve: &Solve) -> Result<Turn> {
        // Listing all categories lets SQLite go straight to the end of each in the index.
        let last_turn = |column: &str, value: Option<i64>| -> Result<Option<Turn>> {
            let query = format!(
                "SELECT max(turn) FROM solves WHERE {column} = ? AND turn < 1 << 52
                 AND category IN (SELECT id FROM categories) AND practice IN (0, 1)"
            );
            self.number(&query, [value])
        };
        let in_session = last_turn("session", Some(session.0))?;
        let on_day = last_turn("day", solve.day.map(|day| day.to_epoch_days().into()))?;

        let own = turn::of_moment(solve.day.unwrap_or_default(), solve.time_of_day);
        Ok(turn::after(in_session.max(on_day), own))
    }

    pub(crate) fn id_of_uid(&self, uid: i64) -> Result<Option<SolveId>> {
        Ok(self.number("SELECT id FROM solves WHERE uid = ?", [uid])?.map(SolveId))
    }

    /// Whether any solve but this one was finished.
    pub fn has_finished_other_than(&self, id: SolveId) -> Result<bool> {
        let query = "SELECT id FROM solves WHERE NOT dnf AND id != ? LIMIT 1";
        Ok(self.number(query, [id.0])?.is_some())
    }

    pub fn entry(&self, id: SolveId) -> Result<Option<Entry>> {
        self.find(&Categories::of(self)?, id)
    }

    /// A solve with its puzzles, for a replay.
    pub fn solve(&self, id: SolveId) -> Result<Option<Solve>> {
        let Some(mut entry) = self.entry(id)? else { return Ok(None) };
        if !self.load_puzzles(&mut entry)? {
            return Err(msg!("The replay of this solve is damaged").into());
        }
        Ok(Some(entry.solve))
    }

    /// Notes the length of the shortest solution, over all the solve's puzzles.
    pub fn set_optimum(&mut self, id: SolveId, optimum: u32) -> Result<()> {
        let statement = "UPDATE solves SET optimum = ? WHERE id = ?";
        self.write(|store| {
            store.db.execute(statement, (optimum, id.0))?;
            Ok(())
        })
    }

    /// Gives `None` if the solve was gone already.
    pub fn delete(&mut self, id: SolveId) -> Result<Option<Deleted>> {
        self.write(|store| {
            let Some(mut entry) = store.entry(id)? else { return Ok(None) };
            store.load_puzzles(&mut entry)?;
            store.db.execute("DELETE FROM solves WHERE id = ?", [id.0])?;
            store.db.execute("DELETE FROM recordings WHERE solve = ?", [id.0])?;
            Ok(Some(Deleted(entry)))
        })
    }

    /// Puts a solve back in its old place. If its session is gone by now, it joins none.
    pub fn restore(&mut self, Deleted(entry): &Deleted) -> Result<()> {
        self.write(|store| {
            if store.id_of_uid(entry.uid)?.is_some() {
                return Ok(());
            }

            let mut entry = entry.clone();
            // Another solve has its id only if the history has been replaced since.
            if store.entry(entry.id)?.is_some() {
                entry.id = SolveId::default();
            }
            if !store.sessions()?.iter().any(|session| Some(session.id) == entry.session) {
                entry.session = None;
            }
            store.put(&mut Categories::of(store)?, &entry)?;
            Ok(())
        })
    }
}
