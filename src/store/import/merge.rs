//! Writes a batch into the history, and takes it back.

use std::collections::HashMap;
use std::path::PathBuf;

use engine::{Marks, Solve, msg};
use rusqlite::OptionalExtension;

use super::batch::Batch;
use super::matching::Matches;
use crate::categories::Categories;
use crate::progress::{self, report_item, step};
use crate::{Entry, Error, Progress, Result, SessionId, Store, connection, recovery, write_file};

/// What an import may fill in of a stored solve. The table of amendments keeps the old values.
const AMENDED: &str =
    "day, second, session, turn, marks, optimum, memo_ms, device, picture_name, daily";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportId(i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub added: usize,
    pub duplicates: usize,
    /// `None` if nothing changed, so that there is nothing to undo.
    pub id: Option<ImportId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undone {
    /// The file's name.
    pub name: String,
    pub removed: usize,
    /// A backup of what was taken back, which is never removed.
    pub kept: Option<PathBuf>,
}

/// The stored session that one of the file's goes into.
struct Target {
    id: SessionId,
    /// How far the stored turns are ahead of the file's, which may lack deleted solves.
    shift: i64,
    /// The file has solves for it, so that it is of no use if they all prove to be elsewhere.
    has_rows: bool,
}

impl Store {
    /// Adds the solves that are new, and fills in what the others lack. If the file is one of those
    /// on offer after a loss, all of them are imported.
    pub fn import(&mut self, batch: Batch, progress: Progress) -> Result<Report> {
        let others = self.offered_with(&batch);
        let report = self.write(|store| store.merge_all(&batch, others.as_deref(), progress))?;
        // If the offer cannot be withdrawn, taking it again adds nothing.
        _ = others.map(|_| self.decline_backup());
        Ok(report)
    }

    /// What [`Store::import`] would report. It changes nothing.
    pub fn dry_run(&self, batch: Batch) -> Result<Report> {
        let _never_committed = self.db.unchecked_transaction()?;
        if let Some(others) = self.offered_with(&batch) {
            return Ok(Report {
                id: None,
                ..self.merge_all(&batch, Some(&others), &mut |_| true)?
            });
        }
        let duplicates = Matches::find(self, &batch, &mut |_| true)?.partners.len();
        Ok(Report { added: batch.count - duplicates, duplicates, id: None })
    }

    /// The other files on offer, if the batch is one of them.
    fn offered_with(&self, batch: &Batch) -> Option<Vec<PathBuf>> {
        let (mut files, own) =
            (recovery::offered_files(self.folder.as_ref()?), batch.path.canonicalize().ok());
        files.remove(files.iter().position(|file| file.canonicalize().ok() == own)?);
        Some(files)
    }

    fn merge_all(
        &self,
        batch: &Batch,
        others: Option<&[PathBuf]>,
        progress: Progress,
    ) -> Result<Report> {
        // An import that changes nothing is noted too, so that its undo cannot reach the one before.
        self.db.execute_batch("DELETE FROM imports WHERE NOT changed")?;
        let import =
            self.db.prepare("INSERT INTO imports (name) VALUES (?)")?.insert([&batch.name])?;
        let open_session = self.open_session()?;
        let mut report = self.merge(batch, import, progress)?;
        for file in others.unwrap_or_default() {
            // A file that yields nothing is passed over, but a full disk fails the import.
            let more = match Batch::of_database(file, &self.registry, progress) {
                Err(Error::Damaged | Error::Other(_) | Error::Refused(_)) => continue,
                other => self.merge(&other?, import, progress)?,
            };
            (report.added, report.id) = (report.added + more.added, report.id.or(more.id));
        }
        open_session.map_or(Ok(()), |id| self.set_open_session(id))?;
        self.db.execute(
            "UPDATE imports SET changed = ? WHERE id = ?",
            (report.id.is_some(), import),
        )?;
        progress::report(progress, 1.0).map(|()| report)
    }

    fn merge(&self, batch: &Batch, import: i64, progress: Progress) -> Result<Report> {
        let matches = Matches::find(self, batch, &mut step(progress, 0.0, 0.2))?;
        let (added, duplicates) = (batch.count - matches.partners.len(), matches.partners.len());
        let mut targets = self.find_sessions(batch, &matches, import)?;

        // Sorting all rows into new indexes is far quicker than filing many of them one by one.
        let stored = self.number("SELECT max(id) FROM solves", [])?.unwrap_or(0) as usize;
        let is_bulk = added > 2000 + stored / 4;
        let indexes = if is_bulk { connection::drop_indexes(&self.db)? } else { Vec::new() };
        let (mut categories, mut changed) = (Categories::of(self)?, added > 0);
        batch.for_each(|mut entry| {
            report_item(&mut step(progress, 0.2, 0.6), entry.id.0 as usize, batch.count)?;
            let partner = matches.partners.get(&entry.id);
            let partner = partner.map_or(Ok(None), |&id| self.find(&categories, id))?;
            if entry.has_recording {
                batch.store.load_puzzles(&mut entry)?;
            }
            entry.session = entry.session.and_then(|uid| targets.get_mut(&uid)).map(|target| {
                if let Some(partner) = partner.iter().find(|each| each.session == Some(target.id)) {
                    target.shift = partner.turn - entry.turn;
                }
                (entry.turn, target.has_rows) = ((entry.turn + target.shift).max(0), true);
                target.id
            });
            let entry = Entry { id: Default::default(), import: Some(import), ..entry };
            match partner {
                Some(partner) => changed |= self.amend(&mut categories, partner, entry)?,
                None => _ = self.put(&mut categories, &entry)?,
            }
            Ok(())
        })?;
        for (done, index) in indexes.iter().enumerate() {
            progress::report(&mut step(progress, 0.6, 1.0), done as f64 / indexes.len() as f64)?;
            self.db.execute_batch(index)?;
        }

        for target in targets.values().filter(|target| target.has_rows || batch.uids.is_empty()) {
            self.db
                .execute(&format!("{DELETE_EMPTY_SESSIONS} AND id = ?"), [import, target.id.0])?;
        }
        changed |= self.number("SELECT id FROM sessions WHERE import = ?", [import])?.is_some();
        Ok(Report { added, duplicates, id: changed.then_some(ImportId(import)) })
    }

    /// A session is found by its uid, or continues the imported one that has its solves, or is new.
    fn find_sessions(
        &self,
        batch: &Batch,
        matches: &Matches,
        import: i64,
    ) -> Result<HashMap<SessionId, Target>> {
        let (known, mut targets) = (self.sessions()?, HashMap::new());
        for session in &batch.sessions {
            let uid = SessionId(session.id.0);
            if targets.contains_key(&uid) {
                continue;
            }
            let same = known.iter().find(|known| known.uid == uid.0);
            let shared = known.iter().find(|known| matches.sessions.get(&uid) == Some(&known.id));
            let continued = shared.filter(|known| known.started.or(session.started).is_none());
            let id = match same.or(continued) {
                Some(known) => known.id,
                None => {
                    self.add_session(uid.0, session.name.as_deref(), session.started, Some(import))?
                }
            };
            if session.current && same.is_none() {
                self.set_open_session(id)?;
            }
            targets.insert(uid, Target { id, shift: 0, has_rows: false });
        }
        Ok(targets)
    }

    /// Gives a stored solve what it lacks and its twin has. Returns whether that was anything.
    fn amend(&self, categories: &mut Categories, old: Entry, twin: Entry) -> Result<bool> {
        let (session, turn) = old.session.or(twin.session).map_or((None, old.turn), |session| {
            (Some(session), if old.session.is_some() { old.turn } else { twin.turn })
        });
        let solve = Solve {
            optimum: old.optimum.or(twin.optimum),
            memo_time: old.memo_time.or(twin.memo_time),
            device: old.device.or(twin.device),
            picture_name: old.picture_name.clone().or(twin.picture_name.clone()),
            daily: old.daily.or(twin.daily),
            day: old.day.or(twin.day),
            time_of_day: old.time_of_day.or(twin.time_of_day),
            marks: Marks {
                paused: old.marks.paused || twin.marks.paused,
                peeked: old.marks.peeked || twin.marks.peeked,
                random_missing: old.marks.random_missing || twin.marks.random_missing,
                ..old.marks
            },
            // A backup also mends a recording that is damaged.
            puzzles: match twin.puzzles.is_empty()
                || old.has_recording && self.load_puzzles(&mut old.clone())?
            {
                true => Vec::new(),
                false => twin.solve.puzzles,
            },
            ..old.solve
        };
        let new = Entry { solve, session, turn, ..old };
        if new != old {
            let keep = format!(
                "INSERT OR IGNORE INTO amendments (import, solve, recorded, {AMENDED})
                 SELECT ?, id, ?, {AMENDED} FROM solves WHERE id = ?"
            );
            self.db.prepare_cached(&keep)?.execute((twin.import, old.has_recording, old.id.0))?;
            self.put(categories, &new)?;
        }
        Ok(new != old)
    }

    /// Takes back the last import, which must be `expected` if that is given. What it removes is
    /// first written to a backup, and if that fails, nothing is removed.
    pub fn undo_import(
        &mut self,
        expected: Option<ImportId>,
        progress: Progress,
    ) -> Result<Option<Undone>> {
        self.write(|store| {
            let query = "SELECT id, name, changed FROM imports WHERE changed OR ? ORDER BY id DESC";
            let last = store.db.query_row(query, [expected.is_none()], |row| row.try_into());
            let Some((id, name, changed)) = last.optional()? else { return Ok(None) };
            match expected {
                Some(ImportId(expected)) if id > expected => {
                    Err(msg!("A later import has to be undone first").into())
                }
                Some(ImportId(expected)) if id < expected => Ok(None),
                _ => {
                    let folder = store.folder.as_deref().filter(|_| changed);
                    let kept = folder.map(|folder| store.keep_import(folder, id, progress));
                    let kept = kept.transpose()?;
                    Ok(Some(Undone { name, kept, removed: store.remove_import(id, progress)? }))
                }
            }
        })
    }

    fn keep_import(
        &self,
        folder: &std::path::Path,
        import: i64,
        progress: Progress,
    ) -> Result<PathBuf> {
        let path = recovery::free_name(&recovery::backup_folder(folder)?, "undone", "json");
        let filter = format!(
            "WHERE import = {import} OR id IN (SELECT solve FROM amendments WHERE import = {import})"
        );
        write_file(&path, |out| self.write_backup(&filter, out, &mut step(progress, 0.0, 0.5)))?;
        Ok(path)
    }

    /// Returns the number of solves removed. A session that has since been played in stays.
    fn remove_import(&self, import: i64, progress: Progress) -> Result<usize> {
        const STRETCH: i64 = 10_000;
        let run = |statement: &str| self.db.execute(statement, [import]);
        run("DELETE FROM recordings WHERE solve IN (SELECT id FROM solves WHERE import = ?1
             UNION ALL SELECT solve FROM amendments WHERE import = ?1 AND NOT recorded)")?;
        let last = self.number("SELECT max(id) FROM solves", [])?.unwrap_or(0);
        let (mut removed, mut from) = (0, 0);
        let next = "SELECT min(id) FROM solves WHERE import = ? AND id >= ?";
        while let Some(start) = self.number(next, [import, from])? {
            progress::report(&mut step(progress, 0.5, 1.0), start as f64 / last as f64)?;
            from = start.saturating_add(STRETCH);
            let delete = "DELETE FROM solves WHERE import = ? AND id BETWEEN ? AND ?";
            removed += self.db.execute(delete, [import, start, from])?;
        }
        run(&format!(
            "UPDATE solves SET ({AMENDED}) =
                (SELECT {AMENDED} FROM amendments WHERE import = ?1 AND solve = id)
             WHERE id IN (SELECT solve FROM amendments WHERE import = ?1)"
        ))?;
        run(DELETE_EMPTY_SESSIONS)?;
        run("DELETE FROM amendments WHERE import = ?")?;
        run("DELETE FROM imports WHERE id = ?")?;
        Ok(removed)
    }
}

const DELETE_EMPTY_SESSIONS: &str = "DELETE FROM sessions
    WHERE import = ? AND NOT EXISTS (SELECT * FROM solves WHERE session = sessions.id)";
