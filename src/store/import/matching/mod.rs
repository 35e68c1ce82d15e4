//! Finds which of a file's solves the history has already. Each stored solve matches at most one.
//!
//! A uid or a moment names one solve. Without either, equal figures prove nothing, because a fast
//! player's solves are often equal by chance. Such rows are judged together, by whole days or as
//! runs, and match only where far more of them are equal than chance explains. In doubt both solves
//! are kept: a double can be seen and undone, and a dropped solve cannot.

mod chance;
mod days;
mod moments;
mod pairing;
mod runs;

use std::collections::{BTreeSet, HashSet};

use chrono::NaiveDate;

use super::batch::Batch;
use super::row::{Row, group_by};
use crate::categories::Categories;
use crate::progress::{report, report_item, step};
use crate::{Entry, Progress, Result, SolveId, Store};
use chance::Chance;
pub use moments::is_penalised;
pub use pairing::Pairing;

/// The same moment may lie this many days off in another time zone.
const DAYS_ACROSS_ZONES: i32 = 2;

/// The surest matches are made first, so that a vague row cannot take the partner of another.
pub fn find<'a>(store: &Store, batch: &'a Batch, progress: Progress) -> Result<Pairing<'a>> {
    let mut pairing = Pairing::new(&batch.rows);
    if store.is_empty()? {
        return Ok(pairing);
    }

    let categories = Categories::of(store)?;
    let found = match_uids(store, &categories, batch, &mut pairing, &mut step(progress, 0.0, 0.5))?;
    load_candidates(store, &categories, batch, &found, &mut pairing, progress)?;
    if pairing.free_stored().next().is_none() {
        return Ok(pairing);
    }

    let chance = Chance::new(pairing.file, &pairing.stored);
    moments::find(&mut pairing, &chance);
    report(progress, 0.7)?;
    days::find_dated(&mut pairing, &chance);
    runs::find(&mut pairing, &chance, &mut |_| progress(0.8))?;
    days::find_undated(&mut pairing, &chance);
    Ok(pairing)
}

/// Returns the ids of the stored solves that were found.
fn match_uids(
    store: &Store,
    categories: &Categories,
    batch: &Batch,
    pairing: &mut Pairing,
    progress: Progress,
) -> Result<HashSet<SolveId>> {
    let mut found = HashSet::new();
    for (at, row) in batch.rows.iter().enumerate() {
        report_item(progress, at, batch.rows.len())?;
        if !batch.uids.contains(&row.uid) {
            continue;
        }
        if let Some(id) = store.id_of_uid(row.uid)?
            && let Some(twin) = store.find(categories, id)?
        {
            let place = pairing.add_stored(Row::new(&twin, row.category));
            pairing.accept([(at, place)]);
            found.insert(id);
        }
    }
    Ok(found)
}

/// Loads the stored solves that the remaining rows could be. For dated rows, those are the undated
/// solves and the solves of their days, so a short file is quick however long the history is.
fn load_candidates(
    store: &Store,
    categories: &Categories,
    batch: &Batch,
    found: &HashSet<SolveId>,
    pairing: &mut Pairing,
    progress: Progress,
) -> Result<()> {
    let free = group_by(pairing.free_rows(), |at| batch.rows[at].category);
    for indexes in free {
        let number = batch.rows[indexes[0]].category;
        let Some(id) = batch.categories.get(number).and_then(|category| categories.id(category))
        else {
            continue;
        };
        let mut add = |entry: Entry| {
            report_item(&mut |_| progress(0.6), pairing.stored.len(), 0)?;
            if !found.contains(&entry.id) {
                pairing.add_stored(Row::new(&entry, number));
            }
            Ok(())
        };

        let in_category = "WHERE category = ? AND practice IN (0, 1)";
        let Some(days) = days_around(indexes.iter().map(|&at| &batch.rows[at])) else {
            store.for_each(categories, in_category, [id], &mut add)?;
            continue;
        };
        let on_day = format!("{in_category} AND day IS ?");
        for day in days.into_iter().map(Some).chain([None]) {
            store.for_each(categories, &on_day, (id, day), &mut add)?;
        }
    }
    Ok(())
}

/// The days on which the rows' solves may be stored, or `None` if that could be any day.
fn days_around<'a>(rows: impl Iterator<Item = &'a Row>) -> Option<BTreeSet<i32>> {
    let mut days = BTreeSet::new();
    for row in rows {
        let day = row.day.as_ref().map(NaiveDate::to_epoch_days)?;
        let reach = if row.time_of_day.is_some() { DAYS_ACROSS_ZONES } else { 0 };
        days.extend(day - reach..=day + reach);
    }
    Some(days)
}
