//! Finds the best of all rolling averages, in one pass and without a branch that data decides.
//!
//! The values are cut into pieces as long as the window, so that every window is the tail of one
//! piece and the head of the next (van Herk, 1992). What an average drops is known for every tail
//! and head, and the two are quick to join.

use super::{Measure, SPANS, Sample, Trim};

/// Enough for the five-percent trim of the longest span.
const MOST_DROPPED: usize = SPANS[SPANS.len() - 1].div_ceil(20);
/// Decades. Larger values count as this, so that no sum overflows.
const LARGEST: u64 = 1 << 41;
/// The value of a DNF, which is more than any sum of others.
const DNF: u64 = 1 << 52;

/// Where the `span` attempts in a row start whose average is best; of equals, the earliest. An
/// average that is a DNF or lacks the figure is never the best. `span` is one of the [`SPANS`].
pub fn best_window(samples: &[Sample], measure: Measure, span: usize, trim: Trim) -> Option<usize> {
    let dropped = trim.each_end(span);
    let search = match dropped {
        1 => search::<1>,
        2..=5 => search::<5>,
        _ => search::<MOST_DROPPED>,
    };
    let value =
        |&sample: &Sample| if sample.dnf { DNF } else { measure.value(sample).min(LARGEST) };
    let mut offset = 0;
    let bests = samples.split(|&sample| !measure.applies_to(sample)).filter_map(|stretch| {
        let first = offset;
        offset += stretch.len() + 1;
        let values: Vec<u64> = stretch.iter().map(value).collect();
        search(&values, span, dropped).map(|(total, start)| (total, first + start))
    });
    bests.min().filter(|&(total, _)| total < DNF).map(|(_, start)| start)
}

/// The least trimmed total of a window, and where that starts.
fn search<const ENDS: usize>(values: &[u64], span: usize, dropped: usize) -> Option<(u64, usize)> {
    let last_start = values.len().checked_sub(span)?;
    let mut tails = vec![Run::<ENDS>::EMPTY; span + 1];
    let mut best = None;
    for first in (0..=last_start).step_by(span) {
        let (piece, rest) = values[first..].split_at(span);
        for (offset, &value) in piece.iter().enumerate().rev() {
            tails[offset] = tails[offset + 1].with(value);
        }
        let mut head = Run::EMPTY;
        for (offset, tail) in tails[..span].iter().enumerate() {
            let total = tail.trimmed_total_with(&head, dropped);
            if best.is_none_or(|(least, _)| total < least) {
                best = Some((total, first + offset));
            }
            let Some(&value) = rest.get(offset) else { break };
            head = head.with(value);
        }
    }
    best
}

/// Some values: their sum, and those at either end, the most extreme first.
#[derive(Clone, Copy)]
struct Run<const ENDS: usize> {
    total: u64,
    least: [u64; ENDS],
    greatest: [u64; ENDS],
}

impl<const ENDS: usize> Run<ENDS> {
    const EMPTY: Self = Self { total: 0, least: [DNF; ENDS], greatest: [0; ENDS] };

    fn with(mut self, value: u64) -> Self {
        self.total += value;
        let (mut low, mut high) = (value, value);
        for (least, greatest) in self.least.iter_mut().zip(&mut self.greatest) {
            (*least, low) = (low.min(*least), low.max(*least));
            (*greatest, high) = (high.max(*greatest), high.min(*greatest));
        }
        self
    }

    /// Of two sorted lists paired in opposite orders, the pairs' winners are the extremes of both.
    fn trimmed_total_with(&self, other: &Self, dropped: usize) -> u64 {
        let ends = (0..dropped).zip((0..dropped).rev()).map(|(own, others)| {
            self.least[own].min(other.least[others])
                + self.greatest[own].max(other.greatest[others])
        });
        self.total + other.total - ends.sum::<u64>()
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
            let (values, dropped) = (&values[..span + windows - 1], trim.each_end(span));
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
