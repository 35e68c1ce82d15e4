//! Finds the best of all rolling averages in one pass.
//!
//! The values are cut into pieces as long as the window, so that every window is the tail of one
//! piece and the head of the next (van Herk, 1992). What an average drops is known for every tail
//! and head, and the two are quick to join.

use super::{Measure, SPANS, Sample, Trim};

/// This is what the five-percent trim drops at each end of the longest span.
const MOST_DROPPED: usize = SPANS[SPANS.len() - 1].div_ceil(20);
/// As a time, this is decades. Larger values count as this, so that no sum overflows.
const LARGEST: u64 = 1 << 41;
/// A DNF counts as this, which is more than any sum of other values.
const DNF: u64 = 1 << 52;

/// Some values in a row. The better window is the lesser, and of two equal ones the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    trimmed_total: u64,
    start: usize,
}

/// Returns the index of the first of the `span` attempts in a row whose average is best. An
/// average that is a DNF or lacks the figure is never the best. `span` is one of the [`SPANS`].
pub fn best_window(samples: &[Sample], measure: Measure, span: usize, trim: Trim) -> Option<usize> {
    let dropped = trim.each_end(span);
    // Arrays of a fixed length keep the inner loop free of allocations.
    let search = match dropped {
        1 => search::<1>,
        2..=5 => search::<5>,
        _ => search::<MOST_DROPPED>,
    };

    let mut candidates = Vec::new();
    let mut offset = 0;
    for stretch in samples.split(|&sample| !measure.applies_to(sample)) {
        let values: Vec<u64> = stretch.iter().map(|&sample| value(sample, measure)).collect();
        if let Some(window) = search(&values, span, dropped)
            && window.trimmed_total < DNF
        {
            candidates.push(Window { start: offset + window.start, ..window });
        }
        offset += stretch.len() + 1;
    }

    let best = candidates.into_iter().min()?;
    Some(best.start)
}

fn value(sample: Sample, measure: Measure) -> u64 {
    if sample.dnf { DNF } else { measure.value(sample).min(LARGEST) }
}

fn search<const ENDS: usize>(values: &[u64], span: usize, dropped: usize) -> Option<Window> {
    let last_start = values.len().checked_sub(span)?;
    let mut tails = vec![Run::<ENDS>::EMPTY; span + 1];
    let mut best = Window { trimmed_total: u64::MAX, start: 0 };

    for first in (0..=last_start).step_by(span) {
        let (piece, rest) = values[first..].split_at(span);
        for (offset, &value) in piece.iter().enumerate().rev() {
            tails[offset] = tails[offset + 1].with(value);
        }

        let mut head = Run::EMPTY;
        for (offset, tail) in tails[..span].iter().enumerate() {
            let trimmed_total = tail.trimmed_total_with(&head, dropped);
            if trimmed_total < best.trimmed_total {
                best = Window { trimmed_total, start: first + offset };
            }
            let Some(&value) = rest.get(offset) else { break };
            head = head.with(value);
        }
    }
    Some(best)
}

/// The sum of some values, with the least and the greatest of them, the most extreme first.
#[derive(Clone, Copy)]
struct Run<const ENDS: usize> {
    total: u64,
    least: [u64; ENDS],
    greatest: [u64; ENDS],
}

impl<const ENDS: usize> Run<ENDS> {
    const EMPTY: Self = Self { total: 0, least: [DNF; ENDS], greatest: [0; ENDS] };

    /// Sorts `value` into both lists. At each place the more extreme value stays, and the other
    /// moves on.
    fn with(mut self, value: u64) -> Self {
        self.total += value;

        let mut moving = value;
        for least in &mut self.least {
            let staying = moving.min(*least);
            moving = moving.max(*least);
            *least = staying;
        }

        let mut moving = value;
        for greatest in &mut self.greatest {
            let staying = moving.max(*greatest);
            moving = moving.min(*greatest);
            *greatest = staying;
        }
        self
    }

    /// When two sorted lists are paired in opposite orders, the more extreme values of the pairs
    /// are the extremes of both lists together.
    fn trimmed_total_with(&self, other: &Self, dropped: usize) -> u64 {
        let mut total = self.total + other.total;
        for own in 0..dropped {
            let others = dropped - 1 - own;
            total -= self.least[own].min(other.least[others]);
            total -= self.greatest[own].max(other.greatest[others]);
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn best_time(times: &[u64], span: usize, trim: Trim) -> Option<usize> {
        let sample = |&time| Sample { time, dnf: time == DNF, ..Sample::default() };
        let samples: Vec<_> = times.iter().map(sample).collect();
        best_window(&samples, Measure::Time, span, trim)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(15), ..Default::default() })]

        #[test]
        fn it_agrees_with_sorting_each_window(
            values in prop::collection::vec(prop_oneof![45 => 0..40u64, 4 => 0..LARGEST, 1 => Just(DNF)], 1200),
            windows in 0..200usize,
            span in prop::sample::select(&SPANS),
            trim in prop::sample::select(&[Trim::One, Trim::FivePercent]),
        ) {
            let values = &values[..span + windows - 1];
            let dropped = trim.each_end(span);
            let totals = values.windows(span).map(|window| {
                let mut sorted = window.to_vec();
                sorted.sort();
                sorted[dropped..span - dropped].iter().sum::<u64>()
            });
            let best = totals.zip(0..).filter(|&(total, _)| total < DNF).min().map(|(_, start)| start);
            prop_assert_eq!(best_time(values, span, trim), best);
        }
    }

    #[test]
    fn a_window_with_an_unknown_figure_is_passed_over() {
        let counts = [[Some(1); 4].as_slice(), &[None], &[Some(9); 5]].concat();
        let sample = |moves| Sample { time: 1000, moves, ..Sample::default() };
        let samples: Vec<_> = counts.into_iter().map(sample).collect();
        let starts = Measure::ALL.map(|measure| best_window(&samples, measure, 5, Trim::One));
        assert_eq!(starts, [Some(0), Some(5), Some(5)]);
    }

    #[test]
    fn absurd_values_do_not_overflow() {
        let values = [[u64::MAX; 100], [1; 100]].concat();
        assert_eq!(best_time(&values, 100, Trim::One), Some(99));
    }
}
