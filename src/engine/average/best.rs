//! Finds the best of all rolling averages, in one pass and without a branch that data decides.
//!
//! The values are cut into pieces as long as the window, so that every window is the tail of one
//! piece and the head of the next (van Herk, 1992). What an average drops is known for every tail
//! and head, and the two are quick to join.

use super::{Measure, SPANS, Sample, Trim};

/// Enough for the five-percent trim of the longest span.
const MOST_DROPPED: usize = SPANS[SPANS.len() - 1].div_ceil(20);
/// Thousands of years. Larger values count as this, so that no sum overflows.
const LARGEST: u64 = 1 << 48;

/// Where the `span` solves in a row start whose trimmed mean is least; of equals, the earliest.
/// `span` is one of the [`SPANS`].
pub fn best_window(samples: &[Sample], measure: Measure, span: usize, trim: Trim) -> Option<usize> {
    match trim.each_end(span) {
        1 => search::<1>(samples, measure, span, 1),
        dropped => search::<MOST_DROPPED>(samples, measure, span, dropped),
    }
}

fn search<const ENDS: usize>(
    samples: &[Sample],
    measure: Measure,
    span: usize,
    dropped: usize,
) -> Option<usize> {
    let mut tails = vec![Run::<ENDS>::EMPTY; span + 1];
    let mut best = None;
    for first in (0..=samples.len().checked_sub(span)?).step_by(span) {
        let (piece, rest) = samples[first..].split_at(span);
        for (offset, &sample) in piece.iter().enumerate().rev() {
            tails[offset] = tails[offset + 1].with(measure.value(sample));
        }
        let mut head = Run::EMPTY;
        for (offset, tail) in tails[..span].iter().enumerate() {
            let total = tail.trimmed_total_with(&head, dropped);
            if best.is_none_or(|(least, _)| total < least) {
                best = Some((total, first + offset));
            }
            let Some(&sample) = rest.get(offset) else { break };
            head = head.with(measure.value(sample));
        }
    }
    best.map(|(_, start)| start)
}

/// Some values: their sum, and those at either end, the most extreme first.
#[derive(Clone, Copy)]
struct Run<const ENDS: usize> {
    total: u64,
    least: [u64; ENDS],
    greatest: [u64; ENDS],
}

impl<const ENDS: usize> Run<ENDS> {
    const EMPTY: Self = Self { total: 0, least: [LARGEST; ENDS], greatest: [0; ENDS] };

    fn with(mut self, value: u64) -> Self {
        let value = value.min(LARGEST);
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
        let samples: Vec<_> = times.iter().map(|&time| Sample { time, moves: None }).collect();
        best_window(&samples, Measure::Time, span, trim)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), ..Default::default() })]

        #[test]
        fn it_agrees_with_sorting_each_window(
            values in prop::collection::vec(prop_oneof![9 => 0..40u64, 1 => 0..LARGEST], 0..330),
            span in prop::sample::select(&SPANS),
            trim in prop::sample::select(&[Trim::One, Trim::FivePercent]),
        ) {
            let dropped = trim.each_end(span);
            let totals = values.windows(span).map(|window| {
                let mut sorted = window.to_vec();
                sorted.sort();
                sorted[dropped..span - dropped].iter().sum::<u64>()
            });
            let best = totals.zip(0..).min().map(|(_, start)| start);
            prop_assert_eq!(best_time(&values, span, trim), best);
        }
    }

    #[test]
    fn absurd_values_do_not_overflow() {
        let values = [[u64::MAX; 100], [1; 100]].concat();
        assert_eq!(best_time(&values, 100, Trim::One), Some(99));
    }
}
