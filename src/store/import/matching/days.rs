//! Matches solves of which only the day is known, by comparing whole days.
//!
//! A records file holds every solve that its device made. So where a file and the history share a
//! source, one side's day contains the other's, and where they do not, only a few solves are equal.

use std::cmp::Reverse;
use std::collections::HashMap;

use chrono::NaiveDate;

use super::chance::{Chance, Evidence};
use super::pairing::{Pair, Pairing};
use crate::import::row::{Figures, Kind, Row, group_by};

type DayKey = (Kind, Option<NaiveDate>);

/// The file's free rows, by day.
type FileDays = HashMap<DayKey, FileDay>;

#[derive(Default)]
struct FileDay {
    rows: Vec<usize>,
    by_figures: HashMap<Figures, Vec<usize>>,
}

/// What came of comparing one day of the file with the same day of the history.
struct Comparison {
    pairs: Vec<Pair>,
    evidence: Evidence,
    is_identical: bool,
}

pub fn find_dated(pairing: &mut Pairing, chance: &Chance) {
    let has_only_day = |row: &Row| row.day.is_some() && row.time_of_day.is_none();
    let has_moment = |row: &Row| row.moment().is_some();
    find(pairing, chance, has_only_day, |row| row.day.is_some());
    find(pairing, chance, has_moment, has_only_day);
}

/// Treats all undated solves as those of one day.
pub fn find_undated(pairing: &mut Pairing, chance: &Chance) {
    let is_undated = |row: &Row| row.day.is_none();
    find(pairing, chance, is_undated, is_undated);
}

fn find(
    pairing: &mut Pairing,
    chance: &Chance,
    picks_row: impl Fn(&Row) -> bool,
    picks_stored: impl Fn(&Row) -> bool,
) {
    let mut file = FileDays::new();
    for at in pairing.free_rows().filter(|&at| picks_row(&pairing.file[at])) {
        file.entry(day_key(&pairing.file[at])).or_default().add(at, &pairing.file[at]);
    }
    let candidates = |pairing: &Pairing| -> Vec<usize> {
        let mut picked = pairing.comparable_stored();
        picked.retain(|&at| picks_stored(&pairing.stored[at]));
        picked
    };

    // The history as a whole may hold solves of other devices on the same day, which a row could
    // equal by chance. Against it, only a day that contains the other is believed.
    let days = compare_days(pairing, chance, &file, candidates(pairing));
    if is_same_source(&days, 1) {
        for day in days.into_iter().filter(|day| day.evidence.is_complete()) {
            accept(pairing, &mut file, day.pairs);
        }
    }

    let mut imports = group_by(candidates(pairing), |at| pairing.stored[at].import);
    imports.sort_by_key(|solves| Reverse(solves.len()));
    let import_count = imports.len();
    for solves in imports {
        let days = compare_days(pairing, chance, &file, solves);
        let is_same_source = is_same_source(&days, import_count);
        let tries = import_count * days.len();
        for Comparison { pairs, evidence, .. } in days {
            if (is_same_source && evidence.is_complete()) || evidence.is_convincing(tries) {
                accept(pairing, &mut file, pairs);
            }
        }
    }
}

fn day_key(row: &Row) -> DayKey {
    (row.kind(), row.day)
}

impl FileDay {
    fn add(&mut self, at: usize, row: &Row) {
        self.rows.push(at);
        self.by_figures.entry(row.figures()).or_default().push(at);
    }
}

/// Takes the pairs of one day, and leaves the file with that day's other rows.
fn accept(pairing: &mut Pairing, file: &mut FileDays, pairs: Vec<Pair>) {
    let Some(&(first, _)) = pairs.first() else { return };
    pairing.accept(pairs);

    let key = day_key(&pairing.file[first]);
    for at in file.remove(&key).unwrap_or_default().rows {
        if pairing.partner(at).is_none() {
            file.entry(key).or_default().add(at, &pairing.file[at]);
        }
    }
}

/// Whether the days, taken together, are too much alike to come from different devices.
fn is_same_source(days: &[Comparison], tries: usize) -> bool {
    let mut total = Evidence::default();
    for day in days {
        total.add(day.evidence);
    }
    total.is_convincing(tries) || days.iter().all(|day| day.is_identical)
}

/// Compares each day that both the file and these stored solves have.
fn compare_days(
    pairing: &Pairing,
    chance: &Chance,
    file: &FileDays,
    stored: Vec<usize>,
) -> Vec<Comparison> {
    let mut comparisons = Vec::new();
    for solves in group_by(stored, |at| day_key(&pairing.stored[at])) {
        if let Some(day) = file.get(&day_key(&pairing.stored[solves[0]])) {
            comparisons.push(compare_day(pairing, chance, day, &solves));
        }
    }
    comparisons
}

fn compare_day(pairing: &Pairing, chance: &Chance, day: &FileDay, stored: &[usize]) -> Comparison {
    let mut pairs = Vec::new();
    let mut used: HashMap<Figures, usize> = HashMap::new();
    for &other in stored {
        let figures = pairing.stored[other].figures();
        let Some(equals) = day.by_figures.get(&figures) else { continue };
        let used = used.entry(figures).or_default();
        if let Some(&at) = equals.get(*used) {
            pairs.push((at, other));
            *used += 1;
        }
    }

    // The question is whether the smaller side lies within the larger.
    let expected = if day.rows.len() <= stored.len() {
        day.rows.iter().map(|&at| chance.among(stored.len(), &pairing.file[at])).sum()
    } else {
        stored.iter().map(|&at| chance.among(day.rows.len(), &pairing.stored[at])).sum()
    };
    let solves = day.rows.len().min(stored.len());
    let evidence = Evidence { solves, matches: pairs.len(), expected };
    let is_identical = evidence.is_complete() && day.rows.len() == stored.len();
    Comparison { pairs, evidence, is_identical }
}
