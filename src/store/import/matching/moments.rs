//! Matches solves that both have a time of day.
//!
//! Two solves with the same moment and the same time are one. A spreadsheet may have cut the seconds
//! off a moment, and another time zone may have shifted it. Either would happen to many rows at
//! once, so it is believed only if it fits the rows as a whole.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use engine::Millis;

use super::chance::{Chance, Evidence};
use super::pairing::{Pair, Pairing};
use crate::import::row::Row;

/// What csTimer adds to a time as a penalty.
const PENALTY: Millis = 2000;

/// Time zones differ by multiples of a quarter of an hour, and by 26 hours at most.
const ZONE_STEP: i64 = 15 * 60;
const WIDEST_SHIFT: i64 = 26 * 60 * 60;

/// About how many differences there are between the time zones in use.
const POSSIBLE_SHIFTS: usize = 100;

/// Summer time gives a file two shifts, and a journey two more.
const MOST_SHIFTS: usize = 4;

/// This bounds the work among very many solves that claim one minute, or one time.
const MOST_CANDIDATES: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    Seconds,
    /// One of the two moments has lost its seconds.
    Minutes,
}

/// How well two results agree, from the best down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    Exact,
    InHundredths,
    ButForPenalty,
}

pub fn find(pairing: &mut Pairing, chance: &Chance) {
    let (pairs, _) = compare(pairing, chance, 0, Precision::Seconds);
    pairing.accept(pairs);

    let (pairs, evidence) = compare(pairing, chance, 0, Precision::Minutes);
    let fits_most = 2 * evidence.matches >= evidence.solves;
    if fits_most || pairs.len() as f64 >= 10.0 * evidence.expected {
        pairing.accept(pairs);
    }

    for shift in likely_shifts(pairing) {
        for precision in [Precision::Seconds, Precision::Minutes] {
            let (pairs, evidence) = compare(pairing, chance, shift, precision);
            if evidence.matches > 1 && evidence.is_convincing(POSSIBLE_SHIFTS) {
                pairing.accept(pairs);
            }
        }
    }
}

/// The pairs that there would be if the stored moments lay `shift` seconds after the file's.
fn compare(
    pairing: &Pairing,
    chance: &Chance,
    shift: i64,
    precision: Precision,
) -> (Vec<Pair>, Evidence) {
    let mut stored: Vec<(i64, i64, usize)> = (pairing.free_stored())
        .filter_map(|at| Some((pairing.stored[at].category, pairing.stored[at].moment()?, at)))
        .collect();
    stored.sort_unstable();

    let mut offers = Vec::new();
    let mut rows_met = 0;
    let mut stored_met = HashSet::new();
    let mut expected = 0.0;
    for at in pairing.free_rows() {
        let row = &pairing.file[at];
        let Some(moment) = row.moment() else { continue };
        let (first, last) = window(moment + shift, precision);
        let start = stored.partition_point(|&other| other < (row.category, first, 0));
        let end = stored.partition_point(|&other| other < (row.category, last + 1, 0));
        let candidates = &stored[start..end.min(start + MOST_CANDIDATES)];
        if candidates.is_empty() {
            continue;
        }

        rows_met += 1;
        expected += chance.among(candidates.len(), row);
        for &(_, _, other) in candidates {
            stored_met.insert(other);
            if let Some(agreement) = agreement(row, &pairing.stored[other]) {
                offers.push((agreement, at, other));
            }
        }
    }

    let mut evidence = Evidence { solves: rows_met.min(stored_met.len()), matches: 0, expected };
    let mut pairs = Vec::new();
    let mut rows_paired = HashSet::new();
    offers.sort_unstable();
    for (agreement, at, other) in offers {
        if rows_paired.contains(&at) || !stored_met.remove(&other) {
            continue;
        }
        rows_paired.insert(at);
        pairs.push((at, other));
        // A penalty fits too easily to speak for the rest, but it does not speak against them.
        match agreement {
            Agreement::ButForPenalty => evidence.solves -= 1,
            _ => evidence.matches += 1,
        }
    }
    (pairs, evidence)
}

/// The first and the last second at which a solve with this moment may be stored.
fn window(moment: i64, precision: Precision) -> (i64, i64) {
    let minute = start_of_minute(moment);
    match precision {
        Precision::Seconds => (moment, moment),
        Precision::Minutes if moment == minute => (minute, minute + 59),
        Precision::Minutes => (minute, minute),
    }
}

fn start_of_minute(moment: i64) -> i64 {
    moment - moment.rem_euclid(60)
}

fn agreement(one: &Row, other: &Row) -> Option<Agreement> {
    let has_both_counts = one.moves.is_some() && other.moves.is_some();
    if one.practice != other.practice || (has_both_counts && one.moves != other.moves) {
        return None;
    }

    let is_same_time = agree_in_hundredths(one.time, other.time);
    if is_same_time && one.dnf == other.dnf {
        let is_exact = one.time == other.time;
        return Some(if is_exact { Agreement::Exact } else { Agreement::InHundredths });
    }

    // Only csTimer gives penalties, and it counts no moves. A DNF may be written without its time.
    let lacks_time = |row: &Row| row.dnf && row.time == 0;
    let is_penalty = is_same_time
        || is_penalised(one.time, other.time)
        || is_penalised(other.time, one.time)
        || lacks_time(one)
        || lacks_time(other);
    if is_penalty && !has_both_counts { Some(Agreement::ButForPenalty) } else { None }
}

/// Whether the time `later` is the time `first` with a penalty.
pub fn is_penalised(first: Millis, later: Millis) -> bool {
    agree_in_hundredths(first + PENALTY, later)
}

/// Either time may be the other, cut or rounded to hundredths.
fn agree_in_hundredths(one: Millis, other: Millis) -> bool {
    let is_shortened =
        |short: Millis, full: Millis| short == full / 10 * 10 || short == (full + 5) / 10 * 10;
    one == other || is_shortened(one, other) || is_shortened(other, one)
}

/// The differences of time zone at which the most rows would meet a solve with their time.
fn likely_shifts(pairing: &Pairing) -> Vec<i64> {
    let key = |row: &Row| Some((row.category, row.time / 10, row.moment()?));
    let mut stored: Vec<_> =
        pairing.free_stored().filter_map(|at| key(&pairing.stored[at])).collect();
    stored.sort_unstable();

    let mut votes: BTreeMap<i64, usize> = BTreeMap::new();
    let keys = pairing.free_rows().filter_map(|at| key(&pairing.file[at]));
    for (category, time, moment) in keys {
        let start =
            stored.partition_point(|&other| other < (category, time, moment - WIDEST_SHIFT));
        let end = stored.partition_point(|&other| other < (category, time, moment + WIDEST_SHIFT));
        for &(_, _, other) in stored[start..end].iter().take(MOST_CANDIDATES) {
            let shift = start_of_minute(other) - start_of_minute(moment);
            let may_be_cut = other % 60 == 0 || moment % 60 == 0;
            if shift != 0 && shift % ZONE_STEP == 0 && (other == moment + shift || may_be_cut) {
                *votes.entry(shift).or_default() += 1;
            }
        }
    }

    let mut shifts: Vec<i64> = votes.keys().copied().collect();
    shifts.sort_by_key(|shift| Reverse(votes[shift]));
    shifts.truncate(MOST_SHIFTS);
    shifts
}
