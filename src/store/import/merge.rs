//! Writes a batch into the history.

use rusqlite::{Connection, params};

use super::{Batch, BatchSession, matching};
use crate::entry::Record;
use crate::{Error, Progress, Result, SessionId, Store, blocks, categories, report, sessions};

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
    let is_bulk = added > 2000 + stored.len() / 2;
    let indexes = if is_bulk { drop_indexes_and_triggers(db)? } else { Vec::new() };
    let share = if is_bulk { 0.3 } else { 1.0 };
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
        if !progress(share + (1.0 - share) * done as f64 / indexes.len() as f64) {
            return Err(Error::Cancelled);
        }
        db.execute_batch(index)?;
    }

    if is_bulk {
        blocks::mark_all_stale(db)?;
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
fn drop_indexes_and_triggers(db: &Connection) -> Result<Vec<String>> {
    let query = "SELECT type, name, sql FROM sqlite_schema
                 WHERE type IN ('index', 'trigger') AND tbl_name = 'solves' ORDER BY type";
    let parts: Vec<(String, String, String)> =
        db.prepare(query)?.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
    for (kind, name, _) in &parts {
        db.execute_batch(&format!("DROP {kind} \"{name}\""))?;
    }
    Ok(parts.into_iter().map(|(_, _, sql)| sql).collect())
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
