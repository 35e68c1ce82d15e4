//! Averages as speed solvers reckon them: without the best and the worst value.

mod best;
mod figures;
#[cfg(test)]
mod tests;
mod window;

pub use best::{Best, best, best_solve, improvements, worst_solve};
pub use figures::{Figures, Measure, Sample, Score, tps};

use crate::Millis;

/// How many attempts the usual averages span.
pub const SPANS: [usize; 8] = [5, 12, 25, 50, 100, 250, 500, 1000];

/// Of fewer attempts, nothing would be left once the best and the worst are dropped.
const FEWEST_ATTEMPTS: usize = 3;

/// How many values an average drops at each end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trim {
    #[default]
    One,
    /// Rounded up, as csTimer does.
    FivePercent,
}

impl Trim {
    fn each_end(self, count: usize) -> usize {
        match self {
            Self::One => 1,
            Self::FivePercent => count.div_ceil(20),
        }
    }
}

/// Trims and averages time, moves and TPS, each on its own. It takes three attempts, and a figure
/// that one of the solves lacks has no average. A DNF is the worst value of each figure; with more
/// of them than are dropped, the average is a DNF.
pub fn average(samples: &[Sample], trim: Trim) -> Option<Score> {
    if samples.len() < FEWEST_ATTEMPTS {
        return None;
    }

    let best = trim.each_end(samples.len());
    let Some(worst) = best.checked_sub(dnf_count(samples)) else {
        return Some(Score::Dnf);
    };

    let finished = || samples.iter().filter(|sample| !sample.dnf);
    let times = finished().map(|sample| Some(sample.time as f64));
    let moves = finished().map(|sample| sample.moves.map(f64::from));
    let speeds = finished().map(|sample| sample.tps());
    Some(Score::Finished(Figures {
        time: trimmed_mean(times, best, worst)? as Millis,
        moves: trimmed_mean(moves, best, worst),
        // The best TPS is the greatest, so the two ends change places.
        tps: trimmed_mean(speeds, worst, best),
    }))
}

/// The average of the last `span` attempts, if there are as many. A span of 1 is the last attempt.
pub fn latest(samples: &[Sample], span: usize, trim: Trim) -> Option<Score> {
    let start = samples.len().checked_sub(span)?;
    match samples[start..] {
        [only] => Some(only.into()),
        ref several => average(several, trim),
    }
}

/// The average of a whole session, which leaves its DNFs out.
pub fn overall(samples: &[Sample], trim: Trim) -> Option<Score> {
    let finished: Vec<Sample> = samples.iter().copied().filter(|sample| !sample.dnf).collect();
    average(&finished, trim)
}

/// The plain mean of the solves that finished, with nothing dropped.
pub fn mean(samples: &[Sample]) -> Option<Figures> {
    let finished = || samples.iter().filter(|sample| !sample.dnf);
    let times = finished().map(|sample| Some(sample.time as f64));
    Some(Figures {
        time: trimmed_mean(times, 0, 0)? as Millis,
        moves: trimmed_mean(finished().map(|sample| sample.moves.map(f64::from)), 0, 0),
        tps: trimmed_mean(finished().map(|sample| sample.tps()), 0, 0),
    })
}

/// For each of the attempts, whether their average of `measure` drops it.
pub fn dropped(samples: &[Sample], measure: Measure, trim: Trim) -> Vec<bool> {
    let mut dropped = vec![false; samples.len()];
    if samples.len() < FEWEST_ATTEMPTS {
        return dropped;
    }

    let mut order: Vec<usize> = (0..samples.len()).collect();
    order.sort_by_key(|&index| (samples[index].dnf, measure.value(samples[index])));
    for place in 0..trim.each_end(samples.len()) {
        dropped[order[place]] = true;
        dropped[order[order.len() - 1 - place]] = true;
    }
    dropped
}

pub fn dnf_count(samples: &[Sample]) -> usize {
    samples.iter().filter(|sample| sample.dnf).count()
}

/// The mean without the `low` least values and the `high` greatest. There is none if a value is
/// unknown.
fn trimmed_mean(values: impl Iterator<Item = Option<f64>>, low: usize, high: usize) -> Option<f64> {
    // No figure is negative, so its bits sort as it does, and much faster.
    let mut values: Vec<u64> = values.map(|value| Some(value?.to_bits())).collect::<Option<_>>()?;
    if values.len() <= low + high {
        return None;
    }

    let kept = values.len() - low - high;
    values.select_nth_unstable(low);
    let rest = &mut values[low..];
    rest.select_nth_unstable(kept - 1);

    let sum: f64 = rest[..kept].iter().copied().map(f64::from_bits).sum();
    Some(sum / kept as f64)
}
