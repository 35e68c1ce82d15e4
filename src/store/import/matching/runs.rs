//! Matches undated solves by their order.
//!
//! Such solves are followed through the other side, which is laid out in the order of play. They
//! match as a run: a stretch of solves whose equals also lie one after another.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::chance::{Chance, enough_after};
use super::pairing::{Pair, Pairing};
use crate::import::row::{Figures, Row, group_by};
use crate::progress::report_item;
use crate::{Progress, Result, SessionId};

/// What it costs a run, in surprise, to pass over a solve that has no equal in the right place.
const COST_OF_GAP: f64 = 3.0;

/// A run is given up once it has fallen this far below its best.
const LONGEST_FALL: f64 = 15.0;

/// These bound the work among very many equal solves.
const MOST_STARTS: usize = 1000;
const FEW_STARTS: usize = 10;
const TRIAL_LENGTH: usize = 50;

/// Solves that are equal more often than this, such as times in whole seconds, would pass for the
/// start of a run almost anywhere.
const COMMONPLACE: f64 = 0.05;

pub fn find(pairing: &mut Pairing, chance: &Chance, progress: Progress) -> Result<()> {
    let undated = |rows: &[Row], mut indexes: Vec<usize>| {
        indexes.retain(|&at| rows[at].day.is_none());
        sequences(rows, indexes)
    };

    let in_file = undated(pairing.file, pairing.free_rows().collect());
    match_continued_sessions(pairing, &in_file);

    let in_file = undated(pairing.file, pairing.free_rows().collect());
    if !in_file.is_empty() {
        let mut timeline = Timeline::new(&pairing.stored, pairing.comparable_stored(), chance);
        let known = pairing.file_sessions_with_pairs();
        let pairs = timeline.take_runs(pairing.file, &in_file, &known, progress)?;
        pairing.accept(pairs);
    }

    let in_history = undated(&pairing.stored, pairing.comparable_stored());
    if !in_history.is_empty() {
        let dated = pairing.free_rows().filter(|&at| pairing.file[at].day.is_some());
        let mut timeline = Timeline::new(pairing.file, dated.collect(), chance);
        let known = pairing.stored_sessions_with_pairs();
        let pairs = timeline.take_runs(&pairing.stored, &in_history, &known, progress)?;
        pairing.accept(pairs.into_iter().map(|(stored, row)| (row, stored)));
    }
    Ok(())
}

/// The solves of each session, and those without one, in the order of play.
fn sequences(rows: &[Row], mut indexes: Vec<usize>) -> Vec<Vec<usize>> {
    indexes.sort_by_key(|&at| rows[at].turn);
    group_by(indexes, |at| rows[at].session)
}

/// A file that begins with the whole of a stored session is that session, however short it is.
fn match_continued_sessions(pairing: &mut Pairing, in_file: &[Vec<usize>]) {
    if in_file.is_empty() {
        return;
    }
    let mut sessions = sequences(&pairing.stored, pairing.comparable_stored());
    sessions.retain(|solves| pairing.stored[solves[0]].session.is_some());
    sessions.sort_by_key(Vec::len);

    for rows in in_file {
        let is_equal = |(&at, &other): (&usize, &usize)| {
            pairing.file[at].figures() == pairing.stored[other].figures()
        };
        let longest = sessions.iter().rposition(|solves| {
            solves.len() <= rows.len() && rows.iter().zip(solves).all(is_equal)
        });
        if let Some(place) = longest {
            pairing.accept(rows.iter().copied().zip(sessions.remove(place)));
        }
    }
}

/// Solves in the order of play, as a list of slots. A slot is one solve, or all solves of a day if
/// their order within it is unknown.
struct Timeline<'a> {
    chance: &'a Chance,
    slot_sizes: Vec<usize>,
    /// The solves that no run has taken, by their figures.
    free: HashMap<Figures, BTreeSet<Place>>,
}

/// A slot, and the index of a solve in it.
type Place = (usize, usize);

#[derive(Default)]
struct Run {
    surprise: f64,
    /// Each solve of the run, with the place of its equal.
    steps: Vec<(usize, Place)>,
    /// How many solves the run covers, with its gaps.
    length: usize,
}

impl<'a> Timeline<'a> {
    fn new(rows: &[Row], indexes: Vec<usize>, chance: &'a Chance) -> Self {
        // A records file may be sorted by time, so its order within a day says nothing.
        let is_unordered =
            |row: &Row| row.session.is_none() && row.day.is_some() && row.time_of_day.is_none();
        let share_slot = |&one: &usize, &other: &usize| {
            is_unordered(&rows[one])
                && is_unordered(&rows[other])
                && rows[one].day == rows[other].day
        };

        let mut timeline = Self { chance, slot_sizes: Vec::new(), free: HashMap::new() };
        for sequence in sequences(rows, indexes) {
            for solves in sequence.chunk_by(share_slot) {
                let slot = timeline.slot_sizes.len();
                timeline.slot_sizes.push(solves.len());
                for &at in solves {
                    timeline.free.entry(rows[at].figures()).or_default().insert((slot, at));
                }
            }
        }
        timeline
    }

    /// Pairs the indexes in `sequences` with those of the timeline, wherever they form runs. The
    /// `known` sessions have solves that were matched before.
    fn take_runs(
        &mut self,
        rows: &[Row],
        sequences: &[Vec<usize>],
        known: &HashSet<SessionId>,
        progress: Progress,
    ) -> Result<Vec<Pair>> {
        let solve_count: usize = sequences.iter().map(Vec::len).sum();
        let enough = enough_after(solve_count.saturating_mul(self.slot_sizes.len()));

        let mut pairs = Vec::new();
        for sequence in sequences {
            let is_known = rows[sequence[0]].session.is_some_and(|id| known.contains(&id));
            let mut rest = sequence.as_slice();
            while !rest.is_empty() {
                report_item(progress, rest.len(), 0)?;
                let run = self.best_run(rows, rest);
                // One equal solve among others that match nothing is a coincidence.
                let is_long_enough = run.steps.len() > 1 || sequence.len() == 1 || is_known;
                if run.surprise < enough || !is_long_enough {
                    rest = &rest[1..];
                    continue;
                }

                rest = &rest[run.length..];
                for (at, place) in run.steps {
                    self.free.entry(rows[at].figures()).or_default().remove(&place);
                    pairs.push((at, place.1));
                }
            }
        }
        Ok(pairs)
    }

    /// The most surprising run that starts with the first of `solves`.
    fn best_run(&self, rows: &[Row], solves: &[usize]) -> Run {
        let opening = &solves[..solves.len().min(TRIAL_LENGTH)];

        let mut best = None;
        let mut most_surprise = 0.0;
        for start in self.starts(rows, solves) {
            let surprise = self.follow(rows, opening, start).surprise;
            if surprise > most_surprise {
                best = Some(start);
                most_surprise = surprise;
            }
        }
        best.map(|start| self.follow(rows, solves, start)).unwrap_or_default()
    }

    /// The equals of the first of `solves` that are worth following.
    fn starts(&self, rows: &[Row], solves: &[usize]) -> Vec<Place> {
        let first = &rows[solves[0]];
        let Some(equals) = self.free.get(&first.figures()) else { return Vec::new() };
        if equals.len() <= FEW_STARTS || self.chance.among(1, first) > COMMONPLACE {
            return equals.iter().take(FEW_STARTS).copied().collect();
        }

        // Of many, only those count that have an equal of the next solve close behind them.
        let next = solves.get(1).and_then(|&at| self.free.get(&rows[at].figures()));
        let Some(next) = next else { return Vec::new() };
        let is_followed =
            |&(slot, _): &Place| next.range((slot, 0)..(slot + 4, 0)).next().is_some();
        equals.iter().take(MOST_STARTS).copied().filter(is_followed).collect()
    }

    /// Pairs the first of `solves` with `start`, and each further one with its nearest equal from
    /// there on. The run ends where it was most surprising.
    fn follow(&self, rows: &[Row], solves: &[usize], start: Place) -> Run {
        let mut surprise = self.surprise_in(start.0, &rows[solves[0]]);
        let mut run = Run { surprise, steps: vec![(solves[0], start)], length: 1 };
        let mut kept_steps = 1;
        let mut used = HashSet::from([start]);
        let mut slot = start.0;

        for (done, &at) in solves.iter().enumerate().skip(1) {
            match self.next_step(&rows[at], slot, &used) {
                Some((place, gain)) if gain > -COST_OF_GAP => {
                    surprise += gain;
                    slot = place.0;
                    used.insert(place);
                    run.steps.push((at, place));
                }
                _ => surprise -= COST_OF_GAP,
            }

            if surprise > run.surprise {
                run.surprise = surprise;
                run.length = done + 1;
                kept_steps = run.steps.len();
            } else if surprise < run.surprise - LONGEST_FALL {
                break;
            }
        }
        run.steps.truncate(kept_steps);
        run
    }

    /// The first equal of `row` in the slot `from` or later, and how surprising it is there.
    fn next_step(&self, row: &Row, from: usize, used: &HashSet<Place>) -> Option<(Place, f64)> {
        let later = self.free.get(&row.figures())?.range((from, 0)..);
        let &place = later.take(MOST_STARTS).find(|place| !used.contains(place))?;

        // The further a run jumps, the more slots had their chance to hold an equal.
        let jump = (place.0 - from).max(1) as f64;
        Some((place, self.surprise_in(place.0, row) - 3.0 * jump.ln()))
    }

    fn surprise_in(&self, slot: usize, row: &Row) -> f64 {
        -self.chance.among(self.slot_sizes[slot], row).ln()
    }
}
