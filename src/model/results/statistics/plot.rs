//! The data of the two charts, thinned to what a screen can show.

use engine::average::{self, Measure, Sample, Trim};

/// A chart is under 600 pixels wide, so more dots would show nothing more.
const MOST_DOTS: usize = 600;
const MOST_POINTS_IN_A_LINE: usize = 250;

/// A solve's index, and a time or a move count.
pub type Point = (usize, f64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    pub count: usize,
    pub solves: Vec<Point>,
    /// Up to two rolling averages, by span: those that suit the number of solves.
    pub averages: Vec<(usize, Vec<Point>)>,
    /// The indexes of the attempts that did not finish.
    pub dnfs: Vec<usize>,
    pub bests: Vec<Point>,
    pub number_of_bests: usize,
    /// The least value, and the greatest that is no outlier.
    pub range: (u64, u64),
}

impl Timeline {
    pub fn new(samples: &[Sample], measure: Measure, trim: Trim, outliers_from: u64) -> Self {
        let count = samples.len();
        let (dnfs, solves): (Vec<_>, Vec<_>) = (0..count).partition(|&index| samples[index].dnf);
        let point = |index: usize| (index, measure.value(samples[index]) as f64);
        let spans: &[usize] = match count {
            ..200 => &[5, 12],
            200..2000 => &[12, 100],
            _ => &[100],
        };
        let line = |&span: &usize| {
            let point = |start: usize| {
                let figures = average::average(&samples[start..start + span], trim)?.figures()?;
                Some((start + span - 1, measure.of_figures(figures)))
            };
            let starts = thinned(samples.len() - span + 1, MOST_POINTS_IN_A_LINE);
            (span, starts.filter_map(point).collect())
        };
        let drawn = spans.iter().filter(|&&span| span < samples.len());
        let bests = average::personal_bests(samples, measure);
        let values = solves.iter().map(|&index| measure.value(samples[index]));
        let usual = values.filter(|&value| value < outliers_from);
        Self {
            count,
            solves: thinned(solves.len(), MOST_DOTS).map(|i| point(solves[i])).collect(),
            dnfs: thinned(dnfs.len(), MOST_POINTS_IN_A_LINE).map(|i| dnfs[i]).collect(),
            averages: drawn.map(line).collect(),
            bests: thinned(bests.len(), MOST_POINTS_IN_A_LINE).map(|i| point(bests[i].0)).collect(),
            number_of_bests: bests.len(),
            range: (bests.last().map_or(0, |&(_, best)| best), usual.max().unwrap_or(0)),
        }
    }
}

/// Up to `most` evenly spread indexes below `count`, the first and the last among them.
fn thinned(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let kept = count.min(most);
    (0..kept).map(move |step| step * (count - 1) / (kept - 1).max(1))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    pub start: u64,
    pub width: u64,
    pub counts: Vec<usize>,
    /// Solves so slow that they would squeeze all others into one bar.
    pub outliers: usize,
}

impl Histogram {
    pub fn new(attempts: &[Sample], measure: Measure) -> Self {
        let samples: &Vec<_> = &attempts.iter().copied().filter(|sample| !sample.dnf).collect();
        let values = measure.values(samples);
        let Some(least) = values.clone().min() else {
            return Self::default();
        };
        let limit = outlier_limit(samples, measure);
        let greatest = values.clone().filter(|&value| value <= limit).max().unwrap_or(least);
        let bars = (2 * samples.len().isqrt()).clamp(5, 30) as u64;
        let width = round_step((greatest - least) / bars + 1, measure);
        let start = least / width * width;
        let mut counts = vec![0; ((greatest - start) / width + 1) as usize];
        let mut outliers = 0;
        for value in values {
            *counts.get_mut(((value - start) / width) as usize).unwrap_or(&mut outliers) += 1;
        }
        Self { start, width, counts, outliers }
    }

    /// Where the bar with this index begins.
    pub fn edge(&self, index: usize) -> u64 {
        self.start + self.width * index as u64
    }

    pub fn end(&self) -> u64 {
        self.edge(self.counts.len())
    }

    /// The index of the tallest bar.
    pub fn peak(&self) -> usize {
        (0..self.counts.len()).rev().max_by_key(|&index| self.counts[index]).unwrap_or(0)
    }
}

/// Tukey's outer fence, judged from a sample.
fn outlier_limit(samples: &[Sample], measure: Measure) -> u64 {
    let mut sample: Vec<u64> =
        thinned(samples.len(), MOST_DOTS).map(|index| measure.value(samples[index])).collect();
    sample.sort_unstable();
    let (lower, upper) = (sample[sample.len() / 4], sample[sample.len() * 3 / 4]);
    upper.saturating_add((upper - lower).saturating_mul(3))
}

/// The first round step, such as 2 s, 15 s or 50 moves, that is at least `least`.
pub fn round_step(least: u64, measure: Measure) -> u64 {
    const SECONDS: [u64; 13] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
    let decimal = |unit: u64| {
        let powers = std::iter::successors(Some(unit), |power| power.checked_mul(10));
        let mut steps = powers.flat_map(|power| [1, 2, 5].map(|digit| power.saturating_mul(digit)));
        steps.find(|&step| step >= least).unwrap_or(least)
    };
    match measure {
        Measure::Moves | Measure::Tps => decimal(1),
        Measure::Time if least <= 1000 => decimal(100),
        Measure::Time => {
            let mut steps = SECONDS.iter().map(|seconds| seconds * 1000);
            steps.find(|&step| step >= least).unwrap_or_else(|| decimal(3_600_000))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(times: impl IntoIterator<Item = u64>) -> Vec<Sample> {
        times.into_iter().map(|time| Sample { time, ..Sample::default() }).collect()
    }

    #[test]
    fn one_slow_solve_does_not_squeeze_the_histogram() {
        let values = [10_100, 10_900, 11_000, 11_500, 11_900, 12_000, 13_999, 600_000];
        let expected =
            Histogram { start: 10_000, width: 1000, counts: vec![2, 3, 1, 1], outliers: 1 };
        assert_eq!(Histogram::new(&timed(values), Measure::Time), expected);
    }

    #[test]
    fn a_dnf_has_a_mark_of_its_own_and_no_bar() {
        let mut samples = timed([5000, 100, 4000]);
        samples[1].dnf = true;
        let timeline = Timeline::new(&samples, Measure::Time, Trim::One, u64::MAX);
        assert_eq!((&timeline.solves, &timeline.dnfs), (&vec![(0, 5000.0), (2, 4000.0)], &vec![1]));
        assert_eq!((timeline.bests, timeline.range), (timeline.solves, (4000, 5000)));
        assert_eq!(Histogram::new(&samples, Measure::Time).counts.iter().sum::<usize>(), 2);
    }

    #[test]
    fn equal_values_make_one_bar() {
        let histogram =
            Histogram::new(&[Sample { moves: Some(9), ..Sample::default() }; 3], Measure::Moves);
        assert_eq!((histogram.counts.as_slice(), histogram.end()), (&[3][..], 10));
    }

    #[test]
    fn thinning_keeps_the_latest_solve_and_the_best() {
        let samples = timed((1..=10_000).rev());
        let timeline = Timeline::new(&samples, Measure::Time, Trim::One, u64::MAX);
        let (span, line) = &timeline.averages[0];
        assert_eq!((*span, line[0], line.last()), (100, (99, 9950.0), Some(&(9999, 50.0))));
        assert_eq!((timeline.solves.len(), timeline.number_of_bests), (MOST_DOTS, 10_000));
        assert_eq!([timeline.solves.last(), timeline.bests.last()], [Some(&(9999, 1.0)); 2]);
    }
}
