//! Reads another copy of the history into a batch: a backup, or a database of any version.

use std::fs::File;
use std::path::Path;

use engine::{Registry, msg};
use rusqlite::Connection;

use super::batch::Batch;
use super::order::Numbers;
use crate::backup::{self, Item};
use crate::categories::Categories;
use crate::progress::report_item;
use crate::{Entry, Error, Progress, Result, Store, connection};

/// Before these versions, a turn only counted the solves of its session.
const FIRST_BACKUP_WITH_TURNS: u64 = 3;
const FIRST_DATABASE_WITH_TURNS: usize = 4;

/// This ends the search through a database that has also lost the count of its solves.
const MOST_IDS_TO_TRY: i64 = 4_000_000;

impl Batch {
    pub(super) fn of_database(
        path: &Path,
        registry: &Registry,
        progress: Progress,
    ) -> Result<Self> {
        let mut batch = Self::new(path, registry)?;
        batch.read_history(connection::open_for_reading(path)?, registry, progress)?;
        Ok(batch)
    }

    pub(super) fn read_backup(
        &mut self,
        path: &Path,
        registry: &Registry,
        progress: Progress,
    ) -> Result<()> {
        let file = File::open(path)?;
        let version = backup::read(&file, registry, progress, |line, item| match item {
            Ok(Item::Session(session)) => {
                self.sessions.push(session);
                Ok(())
            }
            Ok(Item::DrillTry(drill_try)) => {
                self.drill_tries.push(drill_try);
                Ok(())
            }
            Ok(Item::Award(award)) => {
                self.awards.push(award);
                Ok(())
            }
            Ok(Item::Solve(entry)) if self.uids.insert(entry.uid) => self.add(*entry),
            Ok(Item::Solve(_)) => self.skip(line, msg!("An earlier solve has the same id")),
            Err(reason) => self.skip(line, reason),
        })?;
        self.settle_turns(version >= FIRST_BACKUP_WITH_TURNS);
        Ok(())
    }

    /// Adds all that the database still yields, however damaged it is.
    pub(super) fn read_history(
        &mut self,
        db: Connection,
        registry: &Registry,
        progress: Progress,
    ) -> Result<()> {
        let version = connection::version(&db)?;
        if version == 0 {
            return Err(Error::Damaged);
        }

        let source = Store::of_copy(db, registry);
        // Old versions have no tables of stars and drills, and damaged ones should not cost the solves.
        self.awards = source.awards().unwrap_or_default();
        self.drill_tries = source.all_drill_tries().unwrap_or_default();
        match source.file_sessions() {
            Ok((sessions, name_session)) => {
                self.sessions = sessions;
                self.read_solves(&source, name_session, progress)?;
            }
            Err(_) => self.read_solves(&source, |entry| entry.session = None, progress)?,
        }
        self.settle_turns(version >= FIRST_DATABASE_WITH_TURNS);
        Ok(())
    }

    fn settle_turns(&mut self, has_own_turns: bool) {
        self.is_history = true;
        self.has_own_turns = has_own_turns;
        if !has_own_turns {
            self.give_turns(Numbers::Counted);
        }
    }

    /// A solve's id stands for its line. After a damaged page, each following id is tried in turn,
    /// until one lies beyond the damage.
    fn read_solves(
        &mut self,
        source: &Store,
        name_session: impl Fn(&mut Entry),
        progress: Progress,
    ) -> Result<()> {
        let categories = Categories::of_damaged(source)?;
        let last = source.number("SELECT seq FROM sqlite_sequence WHERE name = 'solves'", []);
        let last = last.ok().flatten().unwrap_or(i64::MAX).clamp(0, MOST_IDS_TO_TRY);
        let mut statement = source.db.prepare("SELECT * FROM solves WHERE id >= ? ORDER BY id")?;

        let mut next: i64 = 1;
        let mut is_damage_reported = false;
        loop {
            let mut rows = statement.query([next])?;
            loop {
                report_item(progress, next as usize, last as usize)?;
                let row = match rows.next() {
                    Ok(Some(row)) => row,
                    Ok(None) => return Ok(()),
                    Err(_) => break,
                };
                let id: i64 = row.get(0)?;
                next = next.max(id).saturating_add(1);
                is_damage_reported = false;

                let Some(mut entry) = Entry::from_row(row, &categories) else {
                    self.skip(id as u64, msg!("The solve is damaged, or of an unknown kind"))?;
                    continue;
                };
                // Through a damaged page, SQLite can go round in a circle.
                if !self.uids.insert(entry.uid) {
                    break;
                }
                if !source.load_puzzles(&mut entry).unwrap_or(false) {
                    self.skip(id as u64, msg!("The replay of this solve is damaged"))?;
                }
                name_session(&mut entry);
                self.add(entry)?;
            }

            if !is_damage_reported {
                self.skip(next as u64, msg!("A part of the database is damaged from here on"))?;
                is_damage_reported = true;
            }
            if next >= last {
                return Ok(());
            }
            next += 1;
        }
    }
}
