//! Writes a batch into the history, and takes it back.

use engine::msg;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Batch, BatchSession, matching};
use crate::entry::Record;
use crate::{Error, Progress, Result, SessionId, Store, categories, report, sessions};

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
}

impl Store {
    /// Adds the solves that are new, and fills in what the others lack: day, session or recording.
    pub fn import(&mut self, batch: Batch, progress: Progress) -> Result<Report> {
        self.write(|db| merge(db, batch, progress))
    }

    /// What [`Store::import`] would report. It writes nothing.
    pub fn dry_run(&self, mut batch: Batch) -> Result<Report> {
        // No stored category has a negative id.
        renumber_categories(&mut batch, |c| Ok(categories::find(&self.db, c)?.unwrap_or(-1)))?;
        let stored = stored_records(&self.db, &mut |_| true)?;
        let partners = matching::pair(&batch.records, &stored, batch.is_backup);
        let duplicates = partners.iter().flatten().count();
        Ok(Report { added: partners.len() - duplicates, duplicates, id: None })
    }

    /// Takes back the last import that changed anything, which must be `expected` if that is given.
    pub fn undo_import(
        &mut self,
        expected: Option<ImportId>,
        progress: Progress,
    ) -> Result<Option<Undone>> {
        self.write(|db| {
            let query = "SELECT id, name FROM imports ORDER BY id DESC LIMIT 1";
            let last: Option<(i64, String)> =
                db.query_row(query, [], |row| row.try_into()).optional()?;
            match (last, expected) {
                (Some((id, _)), Some(ImportId(expected))) if id > expected => {
                    Err(msg!("A later import has to be undone first").into())
                }
                (Some((id, name)), _) if expected.is_none_or(|expected| expected.0 == id) => {
                    Ok(Some(Undone { name, removed: undo(db, id, progress)? }))
                }
                _ => Ok(None),
            }
        })
    }
}

fn merge(db: &Connection, mut batch: Batch, progress: Progress) -> Result<Report> {
    renumber_categories(&mut batch, |category| categories::find_or_add(db, category))?;
    let stored = stored_records(db, progress)?;
    let partners = matching::pair(&batch.records, &stored, batch.is_backup);
    let partners: Vec<_> = partners.iter().map(|index| Some(&stored[(*index)?])).collect();
    let duplicates = partners.iter().flatten().count();
    let added = partners.len() - duplicates;

    db.execute("INSERT INTO imports (name) VALUES (?)", [&batch.name])?;
    let import = db.last_insert_rowid();
    let changes_before = db.total_changes();
    let session_ids = find_sessions(db, &batch, &stored, &partners, import)?;

    // Sorting all rows into a new index is far quicker than filing many of them one by one.
    let indexes = if added > 2000 + stored.len() / 2 { drop_indexes(db)? } else { Vec::new() };
    let share = if indexes.is_empty() { 1.0 } else { 0.5 };
    let mut insert = Record::inserter(db)?;
    for (index, (mut record, partner)) in batch.records.into_iter().zip(&partners).enumerate() {
        report(&mut |done| progress(done * share), index, partners.len())?;
        let seat =
            |(session, turn): (SessionId, i64)| Some((session_ids[session.0 as usize]?, turn));
        record.seat = record.seat.and_then(seat);
        record.import = Some(import);
        match partner {
            Some(stored) => amend(db, stored, &record)?,
            None => _ = insert(&record)?,
        }
    }
    for (done, index) in indexes.iter().enumerate() {
        if !progress(share + share * done as f64 / indexes.len() as f64) {
            return Err(Error::Cancelled);
        }
        db.execute_batch(index)?;
    }

    let changed = db.total_changes() > changes_before;
    if !changed {
        db.execute("DELETE FROM imports WHERE id = ?", [import])?;
    }
    let restored = "UPDATE state SET offered_backup = NULL WHERE offered_backup = ?";
    db.execute(restored, [&batch.name])?;
    Ok(Report { added, duplicates, id: changed.then_some(ImportId(import)) })
}

fn renumber_categories(
    batch: &mut Batch,
    id_of: impl FnMut(engine::Category) -> Result<i64>,
) -> Result<()> {
    let ids: Vec<i64> = batch.categories.iter().copied().map(id_of).collect::<Result<_>>()?;
    batch.records.iter_mut().for_each(|record| record.category = ids[record.category as usize]);
    Ok(())
}

/// Those in a session come first, so that a session file finds its own solves again.
fn stored_records(db: &Connection, progress: Progress) -> Result<Vec<Record>> {
    let mut stored = Vec::new();
    Record::for_each(db, "ORDER BY id", [], |record| {
        stored.push(Record { packed: None, ..record });
        report(&mut |_| progress(0.0), stored.len(), 1)
    })?;
    stored.sort_by_key(|record| record.seat.is_none());
    Ok(stored)
}

/// The stored session for each of the batch's. A new one is added unless it would stay empty
/// because all its solves are in other sessions.
fn find_sessions(
    db: &Connection,
    batch: &Batch,
    stored: &[Record],
    partners: &[Option<&Record>],
    import: i64,
) -> Result<Vec<Option<SessionId>>> {
    let known = sessions::all(db)?;
    let mut is_needed = vec![None; batch.sessions.len()];
    for (record, partner) in batch.records.iter().zip(partners) {
        if let Some((session, _)) = record.seat {
            *is_needed[session.0 as usize].get_or_insert(false) |=
                partner.is_none_or(|partner| partner.seat.is_none());
        }
    }
    let continued = continued_session(stored, partners)
        .filter(|&id| !batch.is_backup && known.iter().any(|s| s.id == id && s.started.is_none()));
    let find = |(session, is_needed): (&BatchSession, Option<bool>)| {
        let same = known.iter().find(|known| known.uid == session.uid).map(|known| known.id);
        if same.or(continued).is_some() || !is_needed.unwrap_or(batch.is_backup) {
            return Ok(same.or(continued));
        }
        let BatchSession { uid, name, started, is_current } = session;
        let id = sessions::add(db, *uid, name.as_deref(), *started, Some(import))?;
        if *is_current && sessions::open(db)?.is_none() {
            sessions::make_current(db, id)?;
        }
        Ok(Some(id))
    };
    batch.sessions.iter().zip(is_needed).map(find).collect()
}

/// The session whose solves are all in the file, which thus is a later export of it.
fn continued_session(stored: &[Record], partners: &[Option<&Record>]) -> Option<SessionId> {
    let (session, _) = (*partners.first()?)?.seat?;
    let is_member = |record: &&Record| record.seat.is_some_and(|seat| seat.0 == session);
    let in_file = partners.iter().flatten().copied().filter(is_member).count();
    (in_file == stored.iter().filter(is_member).count()).then_some(session)
}

/// Returns the statements that create them again.
fn drop_indexes(db: &Connection) -> Result<Vec<String>> {
    let query = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = 'solves'";
    let indexes: Vec<(String, String)> =
        db.prepare(query)?.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
    for (name, _) in &indexes {
        db.execute_batch(&format!("DROP INDEX \"{name}\""))?;
    }
    Ok(indexes.into_iter().map(|(_, sql)| sql).collect())
}

/// Gives a stored solve what it lacks and its twin has.
fn amend(db: &Connection, stored: &Record, twin: &Record) -> Result<()> {
    let (old, new) = (&stored.entry, &twin.entry);
    let day = old.day_number().or(new.day_number());
    let second = old.second().or(new.second());
    let seat = stored.seat.or(twin.seat);
    let marks = old.mark_bits() | new.mark_bits();
    let optimum = old.optimum.or(new.optimum);
    let before = (old.day_number(), old.second(), stored.seat, old.mark_bits(), old.optimum);
    let gains_recording = !old.has_recording && twin.packed.is_some();
    if (day, second, seat, marks, optimum) == before && !gains_recording {
        return Ok(());
    }
    db.prepare_cached(
        "INSERT INTO amendments
         SELECT ?, id, day, second, session, turn, marks, optimum, ? FROM solves WHERE id = ?",
    )?
    .execute(params![twin.import, old.has_recording, old.id.0])?;
    let (session, turn) = seat.map(|(session, turn)| (session.0, turn)).unzip();
    db.prepare_cached(
        "UPDATE solves SET (day, second, session, turn, marks, optimum) = (?, ?, ?, ?, ?, ?)
         WHERE id = ?",
    )?
    .execute(params![day, second, session, turn, marks, optimum, old.id.0])?;
    twin.attach_recording(db, old.id)
}

/// Returns the number of solves removed. A session that has since been played in stays.
fn undo(db: &Connection, import: i64, progress: Progress) -> Result<usize> {
    let run = |statement| db.execute(statement, [import]);
    run("DELETE FROM recordings WHERE solve IN (
            SELECT id FROM solves WHERE import = ?1
            UNION ALL SELECT solve FROM amendments WHERE import = ?1 AND NOT recorded)")?;
    let removed = remove_solves(db, import, progress)?;
    run("UPDATE solves SET (day, second, session, turn, marks, optimum) =
            (old.day, old.second, old.session, old.turn, old.marks, old.optimum)
         FROM amendments AS old WHERE old.import = ? AND old.solve = solves.id")?;
    run("DELETE FROM sessions
         WHERE import = ? AND NOT EXISTS (SELECT * FROM solves WHERE session = sessions.id)")?;
    run("DELETE FROM amendments WHERE import = ?")?;
    run("DELETE FROM imports WHERE id = ?")?;
    db.execute_batch(
        "UPDATE state SET session = NULL WHERE session NOT IN (SELECT id FROM sessions)",
    )?;
    Ok(removed)
}

/// A stretch of ids at a time, with a report between them.
fn remove_solves(db: &Connection, import: i64, progress: Progress) -> Result<usize> {
    const STRETCH: i64 = 10_000;
    let query = "SELECT ifnull(min(id), 1), ifnull(max(id), 0) FROM solves WHERE import = ?";
    let (first, last): (i64, i64) = db.query_row(query, [import], |row| row.try_into())?;
    let mut delete = db.prepare("DELETE FROM solves WHERE import = ? AND id >= ? AND id < ?")?;
    let mut removed = 0;
    for start in (first..=last).step_by(STRETCH as usize) {
        if !progress((start - first) as f64 / (last - first + 1) as f64) {
            return Err(Error::Cancelled);
        }
        removed += delete.execute([import, start, start + STRETCH])?;
    }
    Ok(removed)
}
