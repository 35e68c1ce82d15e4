//! Writes a batch into the history.

use std::path::PathBuf;

use super::batch::Batch;
use super::matching::{self, Pairing};
use super::placing::{self, Place};
use crate::categories::Categories;
use crate::progress::{self, report_item, step};
use crate::{Entry, Error, Progress, Result, SolveId, Store, connection, recovery};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportId(pub(super) i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub added: usize,
    pub duplicates: usize,
    /// `None` if nothing changed, so that there is nothing to undo.
    pub id: Option<ImportId>,
}

impl Store {
    /// Adds the solves that are new, and fills in what the others lack. If the file is one of those
    /// on offer after a loss, all of them are imported.
    pub fn import(&mut self, batch: Batch, progress: Progress) -> Result<Report> {
        let Some(others) = self.offered_with(&batch) else {
            return self.write(|store| store.merge_all(&batch, &[], progress));
        };
        let report = self.write(|store| store.merge_all(&batch, &others, progress))?;
        // If the offer cannot be withdrawn, taking it again adds nothing.
        _ = self.decline_backup();
        Ok(report)
    }

    /// What [`Store::import`] would report. It changes nothing.
    pub fn dry_run(&self, batch: Batch) -> Result<Report> {
        let _never_committed = self.db.unchecked_transaction()?;
        if let Some(others) = self.offered_with(&batch) {
            let report = self.merge_all(&batch, &others, &mut |_| true)?;
            return Ok(Report { id: None, ..report });
        }
        let duplicates = matching::find(self, &batch, &mut |_| true)?.count();
        Ok(Report { added: batch.rows.len() - duplicates, duplicates, id: None })
    }

    /// The other files on offer, if the batch is one of them.
    fn offered_with(&self, batch: &Batch) -> Option<Vec<PathBuf>> {
        let mut files = recovery::offered_files(self.folder.as_ref()?);
        let own = batch.path.canonicalize().ok();
        let place = files.iter().position(|file| file.canonicalize().ok() == own)?;
        files.remove(place);
        Some(files)
    }

    fn merge_all(&self, batch: &Batch, others: &[PathBuf], progress: Progress) -> Result<Report> {
        // An import that changes nothing is noted too, so that its undo cannot reach the one before.
        self.db.execute_batch("DELETE FROM imports WHERE NOT changed")?;
        let mut insert = self.db.prepare("INSERT INTO imports (name) VALUES (?)")?;
        let import = insert.insert([&batch.name])?;
        let open_session = self.open_session()?;

        let mut report = self.merge(batch, import, progress)?;
        for file in others {
            // A file that yields nothing is passed over, but a full disk fails the import.
            let more = match Batch::of_database(file, &self.registry, progress) {
                Err(Error::Damaged | Error::Other(_) | Error::Refused(_)) => continue,
                other => self.merge(&other?, import, progress)?,
            };
            report.added += more.added;
            report.id = report.id.or(more.id);
        }

        // A backup's open session is taken over only by a history that has none.
        if let Some(id) = open_session {
            self.set_open_session(id)?;
        }
        let update = "UPDATE imports SET changed = ? WHERE id = ?";
        self.db.execute(update, (report.id.is_some(), import))?;
        progress::report(progress, 1.0)?;
        Ok(report)
    }

    fn merge(&self, batch: &Batch, import: i64, progress: Progress) -> Result<Report> {
        let pairing = matching::find(self, batch, &mut step(progress, 0.0, 0.2))?;
        let placing = placing::place(self, batch, &pairing, import)?;
        let duplicates = pairing.count();
        let added = batch.rows.len() - duplicates;

        // Sorting all rows into new indexes is far quicker than filing many of them one by one.
        let stored = self.number("SELECT max(id) FROM solves", [])?.unwrap_or(0) as usize;
        let is_bulk = added + placing.moved.len() > 2000 + stored / 4;
        let indexes = if is_bulk { connection::drop_indexes(&self.db)? } else { Vec::new() };

        let places = &placing.places;
        let is_amended =
            self.write_rows(batch, &pairing, places, import, &mut step(progress, 0.2, 0.5))?;
        for (done, &(id, place)) in placing.moved.iter().enumerate() {
            report_item(&mut step(progress, 0.5, 0.6), done, placing.moved.len())?;
            self.move_solve(id, place, import)?;
        }
        for &session in &placing.emptied {
            self.remove_joined_session(session, import)?;
        }
        for (done, index) in indexes.iter().enumerate() {
            progress::report(&mut step(progress, 0.6, 1.0), done as f64 / indexes.len() as f64)?;
            self.db.execute_batch(index)?;
        }

        let new_session = self.number("SELECT id FROM sessions WHERE import = ?", [import])?;
        let has_new_stars = self.import_awards(&batch.awards, import)?;
        let has_new_tries = self.import_drill_tries(&batch.drill_tries, import)?;
        let changed = added > 0
            || has_new_tries
            || has_new_stars
            || is_amended
            || !placing.moved.is_empty()
            || new_session.is_some();
        Ok(Report { added, duplicates, id: changed.then_some(ImportId(import)) })
    }

    /// Adds the new solves and amends the others. Returns whether any was amended.
    fn write_rows(
        &self,
        batch: &Batch,
        pairing: &Pairing,
        places: &[Place],
        import: i64,
        progress: Progress,
    ) -> Result<bool> {
        let mut categories = Categories::of(self)?;
        let mut is_amended = false;
        for (at, row) in batch.rows.iter().enumerate() {
            report_item(progress, at, batch.rows.len())?;
            let entry = batch.whole_entry(row)?;
            if let Some(stored) = pairing.partner(at) {
                // Another program's file makes its uids from Unix time. They name the solve in every time
                // zone, so they are worth taking.
                let takes_uid = !batch.is_history && batch.uids.contains(&row.uid);
                let uid = if takes_uid { row.uid } else { stored.uid };
                let twin = Entry { id: stored.id, uid, ..entry };
                is_amended |= self.amend(&mut categories, twin, import)?;
            } else {
                let Place { session, turn } = places[at];
                let id = SolveId::default();
                let entry = Entry { id, session, turn, import: Some(import), ..entry };
                self.put(&mut categories, &entry)?;
            }
        }
        Ok(is_amended)
    }
}
