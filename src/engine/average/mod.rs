//! Trimmed averages, and the statistics of a run of solves.

mod best;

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
        mode.ranks_by()
    }

    /// An unknown move count is worse than any known one.
    pub fn value(self, sample: Sample) -> u64 {
        match self {
            Self::Time => sample.time,
            Self::Moves => sample.moves.unwrap_or(u32::MAX).into(),
        }
    }

    pub fn values(self, samples: &[Sample]) -> impl Iterator<Item = u64> + Clone {
        samples.iter().map(move |&sample| self.value(sample))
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
    let dropped = trim.each_end(samples.len());
    Some(Figures {
        time: trimmed_mean(samples, dropped, |sample| Some(sample.time as f64))? as Millis,
        moves: trimmed_mean(samples, dropped, |sample| sample.moves.map(f64::from)),
        tps: trimmed_mean(samples, dropped, Sample::tps),
    })
}

/// The average of the last `span` solves, if there are as many.
pub fn latest(samples: &[Sample], span: usize, trim: Trim) -> Option<Figures> {
    average(&samples[samples.len().checked_sub(span)?..], trim)
}

fn trimmed_mean(
    samples: &[Sample],
    dropped: usize,
    figure: impl Fn(Sample) -> Option<f64>,
) -> Option<f64> {
    let kept = samples.len() - 2 * dropped;
    if dropped == 1 {
        let (mut sum, mut least, mut greatest) = (0.0, f64::INFINITY, 0.0_f64);
        for &sample in samples {
            let value = figure(sample)?;
            (sum, least, greatest) = (sum + value, least.min(value), greatest.max(value));
        }
        return Some((sum - least - greatest) / kept as f64);
    }
    let mut values = Vec::with_capacity(samples.len());
    for &sample in samples {
        // No figure is negative, so its bits sort as it does, and much faster.
        values.push(figure(sample)?.to_bits());
    }
    values.select_nth_unstable(dropped - 1);
    let rest = &mut values[dropped..];
    rest.select_nth_unstable(rest.len() - dropped);
    Some(rest[..kept].iter().copied().map(f64::from_bits).sum::<f64>() / kept as f64)
}

/// The average over one of the [`SPANS`], through time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub span: usize,
    pub current: Option<Figures>,
    pub best: Option<Figures>,
}

/// `samples` are in the order of play. `measure` decides which average was the best.
pub fn trends(samples: &[Sample], measure: Measure, trim: Trim) -> [Trend; SPANS.len()] {
    let trend = |span| {
        let best = best::best_window(samples, measure, span, trim);
        let best = best.and_then(|start| average(&samples[start..start + span], trim));
        Trend { span, current: latest(samples, span, trim), best }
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
    let is_known = |sample: &Sample| measure == Measure::Time || sample.moves.is_some();
    let mut known = (samples.iter().enumerate().filter(|(_, sample)| is_known(sample)))
        .map(|(index, &sample)| (measure.rank(sample), index));
    let Some(first) = known.next() else { return (None, None) };
    let (mut best, mut worst) = (first, first);
    for (rank, index) in known {
        if rank < best.0 {
            best = (rank, index);
        } else if rank > worst.0 {
            worst = (rank, index);
        }
    }
    (Some(best.1), Some(worst.1))
}

/// Each value that beat all before it, with its index.
pub fn personal_bests(values: impl Iterator<Item = u64>) -> Vec<(usize, u64)> {
    let mut bests: Vec<(usize, u64)> = Vec::new();
    for (index, value) in values.enumerate() {
        if bests.last().is_none_or(|&(_, best)| value < best) {
            bests.push((index, value));
        }
    }
    bests
}

#[cfg(test)]
mod tests {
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
        assert_eq!(personal_bests([5, 6, 5, 3, 3, 4, 1].into_iter()), [(0, 5), (3, 3), (6, 1)]);
    }
}
