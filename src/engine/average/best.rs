//! The best solves and the best averages among many attempts.

use super::window::best_window;
use super::{Figures, Measure, Sample, Trim, latest};

/// A best average, and where its attempts are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Best {
    /// The index of its session among those that were searched.
    pub session: usize,
    /// The index of its first attempt in that session.
    pub start: usize,
    pub figures: Figures,
}

/// Finds the best average of `span` attempts in a row within one of the `sessions`. Of equal
/// averages it takes the first. A span of 1 finds the best single solve.
pub fn best(
    sessions: &[impl AsRef<[Sample]>],
    measure: Measure,
    span: usize,
    trim: Trim,
) -> Option<Best> {
    let mut candidates = Vec::new();
    for (session, samples) in sessions.iter().enumerate() {
        if let Some((start, figures)) = best_of_session(samples.as_ref(), measure, span, trim) {
            candidates.push(Best { session, start, figures });
        }
    }
    let cost = |best: &Best| measure.of_figures(best.figures);
    candidates.into_iter().min_by(|one, other| cost(one).total_cmp(&cost(other)))
}

fn best_of_session(
    samples: &[Sample],
    measure: Measure,
    span: usize,
    trim: Trim,
) -> Option<(usize, Figures)> {
    let start = match span {
        1 => best_solve(samples, measure)?,
        _ => best_window(samples, measure, span, trim)?,
    };
    let score = latest(&samples[..start + span], span, trim)?;
    Some((start, score.figures()?))
}

/// The index of the best solve that finished. Of equal solves it is the earliest.
pub fn best_solve(samples: &[Sample], measure: Measure) -> Option<usize> {
    ranked(samples, measure).min_by_key(|&index| measure.rank(samples[index]))
}

/// The index of the worst solve that finished. Of equal solves it is the earliest.
pub fn worst_solve(samples: &[Sample], measure: Measure) -> Option<usize> {
    ranked(samples, measure).rev().max_by_key(|&index| measure.rank(samples[index]))
}

/// The indexes of the solves that each beat all before them.
pub fn improvements(samples: &[Sample], measure: Measure) -> Vec<usize> {
    let mut indexes = Vec::new();
    let mut best_so_far = u64::MAX;
    for index in ranked(samples, measure) {
        let value = measure.value(samples[index]);
        if value < best_so_far {
            best_so_far = value;
            indexes.push(index);
        }
    }
    indexes
}

/// The indexes of the solves that finished and have the figure.
fn ranked(samples: &[Sample], measure: Measure) -> impl DoubleEndedIterator<Item = usize> {
    (0..samples.len())
        .filter(move |&index| !samples[index].dnf && measure.applies_to(samples[index]))
}
