//! Trimmed averages, and the statistics of a run of attempts.

mod best;

pub use best::best_window;

use crate::{Millis, Mode, tps};

/// How many attempts the usual averages span.
pub const SPANS: [usize; 8] = [5, 12, 25, 50, 100, 250, 500, 1000];

/// TPS is compared in millionths, counted down from this so that less is better.
const TPS_CEILING: u64 = 1 << 40;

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

/// The figure by which solves are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Time,
    Moves,
    Tps,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Time, Self::Moves, Self::Tps];

    pub fn of_mode(mode: Mode) -> Self {
        mode.ranks_by()
    }

    /// Less is better, and a figure that is unknown is worse than any known one.
    pub fn value(self, sample: Sample) -> u64 {
        match self {
            Self::Time => sample.time,
            Self::Moves => sample.moves.unwrap_or(u32::MAX).into(),
            Self::Tps => TPS_CEILING.saturating_sub((sample.tps().unwrap_or(0.0) * 1e6) as u64),
        }
    }

    pub fn values(self, samples: &[Sample]) -> impl Iterator<Item = u64> + Clone {
        samples.iter().map(move |&sample| self.value(sample))
    }

    /// Less is better here too, so TPS is negative.
    pub fn of_figures(self, figures: Figures) -> f64 {
        let known = match self {
            Self::Time => Some(figures.time as f64),
            Self::Moves => figures.moves,
            Self::Tps => figures.tps.map(|tps| -tps),
        };
        known.unwrap_or(f64::INFINITY)
    }

    /// Whether the attempt has a place in an order by this measure. A DNF's place is the last.
    pub fn applies_to(self, sample: Sample) -> bool {
        match self {
            Self::Time => true,
            Self::Moves => sample.dnf || sample.moves.is_some(),
            Self::Tps => sample.dnf || (sample.moves.is_some() && sample.time > sample.memo),
        }
    }

    /// Ties go by time, or else by moves.
    fn rank(self, sample: Sample) -> (u64, u64) {
        let other = if self == Self::Time { Self::Moves } else { Self::Time };
        (self.value(sample), other.value(sample))
    }
}

/// What statistics need of an attempt. Some programs do not count moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub time: Millis,
    /// The part of `time` that went on memorising, which TPS leaves out.
    pub memo: Millis,
    pub moves: Option<u32>,
    pub dnf: bool,
}

impl Sample {
    pub fn tps(self) -> Option<f64> {
        tps(self.moves?, self.time.saturating_sub(self.memo))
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

/// What an attempt, or an average of several, came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Finished(Figures),
    Dnf,
}

impl Score {
    pub fn figures(self) -> Option<Figures> {
        match self {
            Self::Finished(figures) => Some(figures),
            Self::Dnf => None,
        }
    }
}

impl From<Sample> for Score {
    fn from(sample: Sample) -> Self {
        if sample.dnf { Self::Dnf } else { Self::Finished(sample.into()) }
    }
}

/// Trims and averages time, moves and TPS, each on its own. It takes three attempts, and a figure
/// that one of the solves lacks has no average. A DNF is the worst value of each figure; with more
/// of them than are dropped, the average is a DNF.
pub fn average(samples: &[Sample], trim: Trim) -> Option<Score> {
    if samples.len() < 3 {
        return None;
    }
    let best = trim.each_end(samples.len());
    let Some(worst) = best.checked_sub(dnf_count(samples)) else { return Some(Score::Dnf) };
    let finished = || samples.iter().filter(|sample| !sample.dnf);
    let times = finished().map(|sample| Some(sample.time as f64));
    Some(Score::Finished(Figures {
        time: trimmed_mean(times, best, worst)? as Millis,
        moves: trimmed_mean(finished().map(|sample| sample.moves.map(f64::from)), best, worst),
        tps: trimmed_mean(finished().map(|sample| sample.tps()), worst, best),
    }))
}

/// The average of the last `span` attempts, if there are as many.
pub fn latest(samples: &[Sample], span: usize, trim: Trim) -> Option<Score> {
    average(&samples[samples.len().checked_sub(span)?..], trim)
}

/// The best average of `span` attempts in a row, and the index of the first of them.
pub fn best(
    samples: &[Sample],
    measure: Measure,
    span: usize,
    trim: Trim,
) -> Option<(usize, Figures)> {
    let start = best_window(samples, measure, span, trim)?;
    Some((start, average(&samples[start..start + span], trim)?.figures()?))
}

/// For each of the attempts, whether their average of `measure` drops it.
pub fn dropped(samples: &[Sample], measure: Measure, trim: Trim) -> Vec<bool> {
    let mut order: Vec<usize> = (0..samples.len()).collect();
    order.sort_by_key(|&index| (samples[index].dnf, measure.value(samples[index])));
    let mut dropped = vec![false; samples.len()];
    for (&best, &worst) in order.iter().zip(order.iter().rev()).take(trim.each_end(order.len())) {
        (dropped[best], dropped[worst]) = (true, true);
    }
    dropped
}

pub fn dnf_count(samples: &[Sample]) -> usize {
    samples.iter().filter(|sample| sample.dnf).count()
}

/// The mean without the `low` least values and the `high` greatest.
fn trimmed_mean(values: impl Iterator<Item = Option<f64>>, low: usize, high: usize) -> Option<f64> {
    // No figure is negative, so its bits sort as it does, and much faster.
    let mut values: Vec<u64> = values.map(|value| Some(value?.to_bits())).collect::<Option<_>>()?;
    let kept = values.len() - low - high;
    values.select_nth_unstable(low);
    let rest = &mut values[low..];
    rest.select_nth_unstable(kept - 1);
    Some(rest[..kept].iter().copied().map(f64::from_bits).sum::<f64>() / kept as f64)
}

/// The average over one of the [`SPANS`], through time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub span: usize,
    pub current: Option<Score>,
    pub best: Option<Figures>,
}

/// Single solves are given by their index in the samples; of equals, the earliest.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub trends: [Trend; SPANS.len()],
    /// The average of the attempts that finished.
    pub overall: Option<Score>,
    pub best_time: Option<usize>,
    pub worst_time: Option<usize>,
    pub best_moves: Option<usize>,
    pub worst_moves: Option<usize>,
}

impl Summary {
    /// `samples` are in the order of play. `measure` decides which average was the best.
    pub fn new(samples: &[Sample], measure: Measure, trim: Trim) -> Self {
        Self::with_bests_of(samples, samples, measure, trim)
    }

    /// Like [`Summary::new`], but the best averages are those of `all`.
    pub fn with_bests_of(samples: &[Sample], all: &[Sample], measure: Measure, trim: Trim) -> Self {
        let trends = SPANS.map(|span| Trend {
            span,
            current: latest(samples, span, trim),
            best: best(all, measure, span, trim).map(|(_, figures)| figures),
        });
        let (best_time, worst_time) = extremes(samples, Measure::Time).unzip();
        let (best_moves, worst_moves) = extremes(samples, Measure::Moves).unzip();
        let finished: Vec<Sample> = samples.iter().copied().filter(|sample| !sample.dnf).collect();
        let overall = average(&finished, trim);
        Self { trends, overall, best_time, worst_time, best_moves, worst_moves }
    }
}

/// The indexes of the best and of the worst solve that finished.
pub fn extremes(samples: &[Sample], measure: Measure) -> Option<(usize, usize)> {
    let mut ranked = (samples.iter().copied().enumerate())
        .filter(|&(_, sample)| !sample.dnf && measure.applies_to(sample))
        .map(|(index, sample)| (measure.rank(sample), index));
    let first = ranked.next()?;
    let (mut best, mut worst) = (first, first);
    for (rank, index) in ranked {
        if rank < best.0 {
            best = (rank, index);
        } else if rank > worst.0 {
            worst = (rank, index);
        }
    }
    Some((best.1, worst.1))
}

/// Each solve that beat all before it: its index and its value.
pub fn personal_bests(samples: &[Sample], measure: Measure) -> Vec<(usize, u64)> {
    let mut bests: Vec<(usize, u64)> = Vec::new();
    for (index, &sample) in samples.iter().enumerate().filter(|(_, sample)| !sample.dnf) {
        let value = measure.value(sample);
        if bests.last().is_none_or(|&(_, best)| value < best) {
            bests.push((index, value));
        }
    }
    bests
}

#[cfg(test)]
mod tests {
    use super::*;

    const DNF: Millis = 0;

    fn samples(solves: &[(Millis, u32)]) -> Vec<Sample> {
        let sample =
            |&(time, moves)| Sample { time, moves: Some(moves), memo: 0, dnf: time == DNF };
        solves.iter().map(sample).collect()
    }

    fn seconds(times: &[Millis]) -> Vec<Sample> {
        samples(&times.iter().map(|time| (time * 1000, 60)).collect::<Vec<_>>())
    }

    fn figures(samples: &[Sample], trim: Trim) -> Figures {
        average(samples, trim).unwrap().figures().unwrap()
    }

    #[test]
    fn a_dnf_is_the_worst_value_of_every_figure() {
        let run = samples(&[(1000, 10), (2000, 40), (3000, 90), (4000, 160), (DNF, 1)]);
        let expected = Figures { time: 3000, moves: Some(290.0 / 3.0), tps: Some(20.0) };
        assert_eq!(figures(&run, Trim::One), expected);
        assert_eq!(dropped(&run, Measure::Time, Trim::One), [true, false, false, false, true]);
        assert_eq!(dropped(&run, Measure::Tps, Trim::One), [false, false, false, true, true]);
        let run = seconds(&[15, 18, 21, 24, 27, DNF]);
        assert_eq!(figures(&run[1..], Trim::One).time, 24_000);
    }

    #[test]
    fn too_many_dnfs_make_a_dnf_which_is_never_the_best() {
        let run = seconds(&[10, 11, 12, DNF, DNF, 14, 15]);
        assert!(run.windows(5).all(|five| average(five, Trim::One) == Some(Score::Dnf)));
        let summary = Summary::new(&run, Measure::Time, Trim::One);
        assert_eq!(summary.trends[0], Trend { span: 5, current: Some(Score::Dnf), best: None });
        assert_eq!(summary.overall.and_then(Score::figures).unwrap().time, 12_333);
        assert_eq!((summary.best_time, summary.worst_time), (Some(0), Some(6)));

        let fifty = seconds(&[[DNF; 3].as_slice(), &[10; 47]].concat());
        assert_eq!(average(&fifty, Trim::One), Some(Score::Dnf));
        assert_eq!(figures(&fifty, Trim::FivePercent).time, 10_000);
    }

    #[test]
    fn tps_leaves_the_memo_time_out() {
        let sample = Sample { time: 30_000, memo: 20_000, moves: Some(50), dnf: false };
        assert_eq!(sample.tps(), Some(5.0));
    }

    #[test]
    fn each_figure_is_trimmed_on_its_own() {
        let five = samples(&[(25011, 105), (23454, 117), (21520, 103), (19854, 89), (20011, 98)]);
        let figures = figures(&five, Trim::One);
        assert_eq!((figures.time, figures.moves), (21661, Some(102.0)));
        assert_eq!(format!("{:.3}", figures.tps.unwrap()), "4.722");
        assert_eq!(average(&five[..2], Trim::One), None);
        assert_eq!(latest(&five, 12, Trim::One), None);
    }

    #[test]
    fn the_two_trims_differ_on_outliers() {
        let hundred = samples(&[vec![(10_000, 50); 94], vec![(100_000, 50); 6]].concat());
        assert_eq!(figures(&hundred, Trim::One).time, 14_591);
        assert_eq!(figures(&hundred, Trim::FivePercent).time, 11_000);
    }

    #[test]
    fn a_missing_move_count_leaves_only_the_time() {
        let mut three = samples(&[(1000, 10), (2000, 20), (3000, 30)]);
        three[2].moves = None;
        let summary = Summary::new(&three, Measure::Time, Trim::One);
        assert_eq!(
            summary.overall.and_then(Score::figures),
            Some(Figures { time: 2000, moves: None, tps: None })
        );
        assert_eq!((summary.worst_time, summary.worst_moves), (Some(2), Some(1)));
    }

    #[test]
    fn the_best_average_goes_by_the_measure() {
        let run = samples(&[[(1000, 90); 5], [(9000, 10); 5], [(5000, 50); 5]].concat());
        let best = |measure| Summary::new(&run, measure, Trim::One).trends[0].best.unwrap().time;
        assert_eq!(Measure::ALL.map(best), [1000, 9000, 1000]);
    }

    #[test]
    fn neither_a_tie_nor_a_dnf_is_a_personal_best() {
        let bests = personal_bests(&seconds(&[5, DNF, 5, 3, 3, 4, 1]), Measure::Time);
        assert_eq!(bests, [(0, 5000), (3, 3000), (6, 1000)]);
    }
}
