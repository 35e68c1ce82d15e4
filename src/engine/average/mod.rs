//! Trimmed averages, and the statistics of a run of solves.

use crate::{Millis, ModeRef, tps};

/// How many solves the usual averages span.
pub const SPANS: [usize; 4] = [5, 12, 50, 100];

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

/// The figure by which solves are compared. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Time,
    Moves,
}

impl Measure {
    pub fn of_mode(mode: ModeRef) -> Self {
        if mode.is_timed() { Self::Time } else { Self::Moves }
    }

    /// An unknown move count is worse than any known one.
    pub fn value(self, sample: Sample) -> u64 {
        match self {
            Self::Time => sample.time,
            Self::Moves => sample.moves.unwrap_or(u32::MAX).into(),
        }
    }

    pub fn of_figures(self, figures: Figures) -> f64 {
        match self {
            Self::Time => figures.time as f64,
            Self::Moves => figures.moves.unwrap_or(f64::INFINITY),
        }
    }

    /// Ties go by the other figure.
    fn rank(self, sample: Sample) -> (u64, u64) {
        let other = if self == Self::Time { Self::Moves } else { Self::Time };
        (self.value(sample), other.value(sample))
    }
}

/// What statistics need of a solve. Some programs do not count moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub time: Millis,
    pub moves: Option<u32>,
}

impl Sample {
    pub fn tps(self) -> Option<f64> {
        tps(self.moves?, self.time)
    }
}

/// One solve, or an average of several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub time: Millis,
    pub moves: Option<f64>,
    pub tps: Option<f64>,
}

impl From<Sample> for Figures {
    fn from(sample: Sample) -> Self {
        Self { time: sample.time, moves: sample.moves.map(f64::from), tps: sample.tps() }
    }
}

/// Trims and averages time, moves and TPS, each on its own. It takes three solves, and a figure
/// that one of them lacks has no average.
pub fn average(samples: &[Sample], trim: Trim) -> Option<Figures> {
    if samples.len() < 3 {
        return None;
    }
    let mean = |figure: fn(&Sample) -> Option<f64>| {
        let values = samples.iter().map(figure).collect::<Option<_>>()?;
        Some(trimmed_mean(values, trim.each_end(samples.len())))
    };
    Some(Figures {
        time: mean(|sample| Some(sample.time as f64))? as Millis,
        moves: mean(|sample| sample.moves.map(f64::from)),
        tps: mean(|sample| sample.tps()),
    })
}

/// The average of the last `span` solves, if there are as many.
pub fn latest(samples: &[Sample], span: usize, trim: Trim) -> Option<Figures> {
    average(&samples[samples.len().checked_sub(span)?..], trim)
}

fn trimmed_mean(mut values: Vec<f64>, dropped: usize) -> f64 {
    let kept = values.len() - 2 * dropped;
    values.select_nth_unstable_by(dropped, f64::total_cmp);
    let rest = &mut values[dropped..];
    rest.select_nth_unstable_by(kept, f64::total_cmp);
    rest[..kept].iter().sum::<f64>() / kept as f64
}

/// The trimmed mean of every `span` values in a row; the first is that of `values[..span]`.
pub fn rolling(values: &[u64], span: usize, trim: Trim) -> Vec<f64> {
    if span < 3 || values.len() < span {
        return Vec::new();
    }
    match trim.each_end(span) {
        1 => rolling_without_extremes(values, span),
        dropped => rolling_sorted(values, span, dropped),
    }
}

fn sum(values: &[u64]) -> u128 {
    values.iter().copied().map(u128::from).sum()
}

fn mean_of(total: u128, count: usize) -> f64 {
    u64::try_from(total).unwrap_or(u64::MAX) as f64 / count as f64
}

/// Needs no sorting: a window is only searched when its least or greatest value has left.
fn rolling_without_extremes(values: &[u64], span: usize) -> Vec<f64> {
    let bounds = |window: &[u64]| {
        let widen = |(least, greatest): (u64, u64), &new| (least.min(new), greatest.max(new));
        window.iter().fold((u64::MAX, 0), widen)
    };
    let (mut least, mut greatest) = bounds(&values[..span - 1]);
    let mut total = sum(&values[..span - 1]);
    let means = values.windows(span).map(|window| {
        let (leaving, entering) = (window[0], window[span - 1]);
        (least, greatest) = (least.min(entering), greatest.max(entering));
        total += u128::from(entering);
        let mean = mean_of(total - sum(&[least, greatest]), span - 2);
        total -= u128::from(leaving);
        if leaving != entering && (leaving == least || leaving == greatest) {
            (least, greatest) = bounds(&window[1..]);
        }
        mean
    });
    means.collect()
}

fn rolling_sorted(values: &[u64], span: usize, dropped: usize) -> Vec<f64> {
    let mut sorted = values[..span].to_vec();
    sorted.sort_unstable();
    let mut total = sum(&sorted);
    let mean = |sorted: &[u64], total: u128| {
        let ends = sum(&sorted[..dropped]) + sum(&sorted[span - dropped..]);
        mean_of(total - ends, span - 2 * dropped)
    };
    let mut means = Vec::with_capacity(values.len() - span + 1);
    means.push(mean(&sorted, total));
    for (&leaving, &entering) in values.iter().zip(&values[span..]) {
        replace_sorted(&mut sorted, leaving, entering);
        total = total + u128::from(entering) - u128::from(leaving);
        means.push(mean(&sorted, total));
    }
    means
}

/// Shifts only the values that lie between the two.
fn replace_sorted(sorted: &mut [u64], old: u64, new: u64) {
    let from = sorted.partition_point(|&value| value < old);
    let to = sorted.partition_point(|&value| value < new);
    if to > from {
        sorted.copy_within(from + 1..to, from);
        sorted[to - 1] = new;
    } else {
        sorted.copy_within(to..from, to + 1);
        sorted[to] = new;
    }
}

/// The average over one of the [`SPANS`], through time.
#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    pub span: usize,
    pub current: Option<Figures>,
    pub best: Option<Figures>,
    /// See [`rolling`].
    pub means: Vec<f64>,
}

/// `samples` are in the order of play. `measure` decides which average was the best.
pub fn trends(samples: &[Sample], measure: Measure, trim: Trim) -> [Trend; SPANS.len()] {
    let values: Vec<u64> = samples.iter().map(|&sample| measure.value(sample)).collect();
    let trend = |span| {
        let means = rolling(&values, span, trim);
        let least = means.iter().copied().fold(f64::INFINITY, f64::min);
        let best = means.iter().position(|&mean| mean == least);
        let best = best.and_then(|start| average(&samples[start..start + span], trim));
        Trend { span, current: latest(samples, span, trim), best, means }
    };
    SPANS.map(trend)
}

/// Single solves are given by their index in the samples; of equals, the earliest.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub trends: [Trend; SPANS.len()],
    pub overall: Option<Figures>,
    pub best_time: Option<usize>,
    pub worst_time: Option<usize>,
    pub best_moves: Option<usize>,
    pub worst_moves: Option<usize>,
}

impl Summary {
    /// See [`trends`].
    pub fn new(samples: &[Sample], measure: Measure, trim: Trim) -> Self {
        let (best_time, worst_time) = extremes(samples, Measure::Time);
        let (best_moves, worst_moves) = extremes(samples, Measure::Moves);
        let (trends, overall) = (trends(samples, measure, trim), average(samples, trim));
        Self { trends, overall, best_time, worst_time, best_moves, worst_moves }
    }
}

fn extremes(samples: &[Sample], measure: Measure) -> (Option<usize>, Option<usize>) {
    let known = (0..samples.len())
        .filter(|&index| measure == Measure::Time || samples[index].moves.is_some());
    let rank = |&index: &usize| measure.rank(samples[index]);
    (known.clone().min_by_key(rank), known.rev().max_by_key(rank))
}

/// The index of each value that beat all before it.
pub fn personal_bests(values: &[u64]) -> Vec<usize> {
    let mut bests: Vec<usize> = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        if bests.last().is_none_or(|&best| value < values[best]) {
            bests.push(index);
        }
    }
    bests
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn samples(solves: &[(Millis, u32)]) -> Vec<Sample> {
        solves.iter().map(|&(time, moves)| Sample { time, moves: Some(moves) }).collect()
    }

    #[test]
    fn each_figure_is_trimmed_on_its_own() {
        let five = samples(&[(25011, 105), (23454, 117), (21520, 103), (19854, 89), (20011, 98)]);
        let figures = average(&five, Trim::One).unwrap();
        assert_eq!((figures.time, figures.moves), (21661, Some(102.0)));
        assert_eq!(format!("{:.3}", figures.tps.unwrap()), "4.722");
        assert_eq!(average(&five[..2], Trim::One), None);
        assert_eq!(latest(&five, 12, Trim::One), None);
    }

    #[test]
    fn the_two_trims_differ_on_outliers() {
        let hundred = samples(&[vec![(10_000, 50); 94], vec![(100_000, 50); 6]].concat());
        assert_eq!(average(&hundred, Trim::One).unwrap().time, 14_591);
        assert_eq!(average(&hundred, Trim::FivePercent).unwrap().time, 11_000);
    }

    #[test]
    fn a_missing_move_count_leaves_only_the_time() {
        let mut three = samples(&[(1000, 10), (2000, 20), (3000, 30)]);
        three[2].moves = None;
        let summary = Summary::new(&three, Measure::Time, Trim::One);
        assert_eq!(summary.overall, Some(Figures { time: 2000, moves: None, tps: None }));
        assert_eq!((summary.worst_time, summary.worst_moves), (Some(2), Some(1)));
    }

    #[test]
    fn the_best_average_goes_by_the_measure() {
        let run = samples(&[[(1000, 90); 5], [(9000, 10); 5], [(5000, 50); 5]].concat());
        let best = |measure| Summary::new(&run, measure, Trim::One).trends[0].best.unwrap().time;
        assert_eq!((best(Measure::Time), best(Measure::Moves)), (1000, 9000));
    }

    #[test]
    fn a_tie_is_no_personal_best() {
        assert_eq!(personal_bests(&[5, 6, 5, 3, 3, 4, 1]), [0, 3, 6]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), ..Default::default() })]

        #[test]
        fn rolling_agrees_with_sorting_each_window(
            values in prop::collection::vec(0..40u64, 0..130),
            span in 3..70usize,
            trim in prop::sample::select(&[Trim::One, Trim::FivePercent]),
        ) {
            let dropped = trim.each_end(span);
            let plain = values.windows(span).map(|window| {
                let mut sorted = window.to_vec();
                sorted.sort();
                let kept = &sorted[dropped..span - dropped];
                kept.iter().sum::<u64>() as f64 / kept.len() as f64
            });
            prop_assert_eq!(rolling(&values, span, trim), plain.collect::<Vec<_>>());
        }
    }
}
