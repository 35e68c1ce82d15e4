//! Adding, loading and deleting single solves.

use engine::{Solve, msg};

use crate::categories::Categories;
use crate::{Entry, Result, SolveId, Store};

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
            let start = || store.open_new_session(entry.day.unwrap_or_default());
            let session = store.open_session()?.map_or_else(start, Ok)?;
            let query = "SELECT max(turn) FROM solves WHERE session = ? AND turn < 1 << 32";
            let turn = store.number(query, [session.0])?.unwrap_or(0) + 1;
            let entry = Entry { session: Some(session), turn, ..entry.clone() };
            let id = store.put(&mut Categories::of(store)?, &entry)?;
            store.db.execute("UPDATE state SET latest_solve = ?", [id.0])?;
            Ok(id)
        })
    }

    pub(crate) fn id_of_uid(&self, uid: i64) -> Result<Option<SolveId>> {
        Ok(self.number("SELECT id FROM solves WHERE uid = ?", [uid])?.map(SolveId))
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
        self.write(|store| Ok(store.db.execute(statement, (optimum, id.0)).map(drop)?))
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
            if store.id_of_uid(entry.uid)?.is_none() {
                // The id is taken only if the history has been replaced since.
                let id = store.entry(entry.id)?.map_or(entry.id, |_| SolveId::default());
                let sessions = store.sessions()?;
                let session = entry.session.filter(|&id| sessions.iter().any(|each| each.id == id));
                store.put(&mut Categories::of(store)?, &Entry { id, session, ..entry.clone() })?;
            }
            Ok(())
        })
    }
}
