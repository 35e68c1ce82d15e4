//! The data of the two charts, thinned to what a screen can show.

use engine::average::{self, Measure, Sample, Score, Trim};

/// A chart is under 700 pixels wide, so more dots would show nothing more.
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
    /// Values from `outliers_from` on do not stretch the scale.
    pub fn new(samples: &[Sample], measure: Measure, trim: Trim, outliers_from: u64) -> Self {
        let (dnfs, solves): (Vec<usize>, Vec<usize>) =
            (0..samples.len()).partition(|&index| samples[index].dnf);
        let bests = average::improvements(samples, measure);

        let value = |&index: &usize| measure.value(samples[index]);
        let points = |indexes: &[usize], most| -> Vec<Point> {
            thinned(indexes, most).map(|index| (*index, value(index) as f64)).collect()
        };
        let least = bests.last().map(value).unwrap_or(0);
        let greatest = solves.iter().map(value).filter(|&value| value < outliers_from).max();

        Self {
            count: samples.len(),
            solves: points(&solves, MOST_DOTS),
            averages: rolling_averages(samples, measure, trim),
            dnfs: thinned(&dnfs, MOST_POINTS_IN_A_LINE).copied().collect(),
            bests: points(&bests, MOST_POINTS_IN_A_LINE),
            number_of_bests: bests.len(),
            range: (least, greatest.unwrap_or(0)),
        }
    }
}

fn rolling_averages(samples: &[Sample], measure: Measure, trim: Trim) -> Vec<(usize, Vec<Point>)> {
    let spans: &[usize] = match samples.len() {
        ..200 => &[5, 12],
        200..2000 => &[12, 100],
        _ => &[100],
    };

    let mut lines = Vec::new();
    // A line needs two points, and so one attempt more than its span.
    for &span in spans.iter().filter(|&&span| span < samples.len()) {
        let mut points = Vec::new();
        for start in spread(samples.len() - span + 1, MOST_POINTS_IN_A_LINE) {
            let score = average::average(&samples[start..start + span], trim);
            if let Some(Score::Finished(figures)) = score {
                points.push((start + span - 1, measure.of_figures(figures)));
            }
        }
        lines.push((span, points));
    }
    lines
}

/// Up to `most` of the `items`, evenly picked.
fn thinned<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    spread(items.len(), most).map(|index| &items[index])
}

/// Up to `most` evenly spread indexes below `count`, the first and the last among them.
fn spread(count: usize, most: usize) -> impl Iterator<Item = usize> {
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
        let solves = attempts.iter().filter(|sample| !sample.dnf);
        let values: Vec<u64> = solves.map(|&sample| measure.value(sample)).collect();
        let Some(&least) = values.iter().min() else {
            return Self::default();
        };
        let limit = outlier_limit(&values);
        let greatest =
            values.iter().copied().filter(|&value| value <= limit).max().unwrap_or(least);

        let bars = (2 * values.len().isqrt()).clamp(5, 30) as u64;
        let width = round_step((greatest - least) / bars + 1, measure);
        let start = least / width * width;

        let mut counts = vec![0; ((greatest - start) / width + 1) as usize];
        let mut outliers = 0;
        for value in values {
            match counts.get_mut(((value - start) / width) as usize) {
                Some(count) => *count += 1,
                None => outliers += 1,
            }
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

/// A value is an outlier if it lies far above the middle half of all values: by three times the
/// width of that half, which is Tukey's outer fence. An even pick of the values is enough to tell.
fn outlier_limit(values: &[u64]) -> u64 {
    let mut picked: Vec<u64> = thinned(values, MOST_DOTS).copied().collect();
    picked.sort_unstable();
    let lower_quartile = picked[picked.len() / 4];
    let upper_quartile = picked[picked.len() * 3 / 4];
    upper_quartile.saturating_add((upper_quartile - lower_quartile).saturating_mul(3))
}

/// The first round step, such as 2 s, 15 s or 50 moves, that is at least `least`.
pub fn round_step(least: u64, measure: Measure) -> u64 {
    const SECONDS: [u64; 13] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
    match measure {
        Measure::Moves | Measure::Tps => decimal_step(least, 1),
        Measure::Time if least <= 1000 => decimal_step(least, 100),
        Measure::Time => {
            let mut steps = SECONDS.iter().map(|seconds| seconds * 1000);
            steps.find(|&step| step >= least).unwrap_or_else(|| decimal_step(least, 3_600_000))
        }
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on times `unit` that is at least `least`.
fn decimal_step(least: u64, unit: u64) -> u64 {
    let powers = std::iter::successors(Some(unit), |power| power.checked_mul(10));
    let mut steps = powers.flat_map(|power| [1, 2, 5].map(|digit| power.saturating_mul(digit)));
    steps.find(|&step| step >= least).unwrap_or(least)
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
        assert_eq!(timeline.solves, [(0, 5000.0), (2, 4000.0)]);
        assert_eq!(timeline.dnfs, [1]);
        assert_eq!(timeline.bests, timeline.solves);
        assert_eq!(timeline.range, (4000, 5000));
        assert_eq!(Histogram::new(&samples, Measure::Time).counts.iter().sum::<usize>(), 2);
    }

    #[test]
    fn equal_values_make_one_bar() {
        let histogram =
            Histogram::new(&[Sample { moves: Some(9), ..Sample::default() }; 3], Measure::Moves);
        assert_eq!(histogram.counts, [3]);
        assert_eq!(histogram.end(), 10);
    }

    #[test]
    fn thinning_keeps_the_latest_solve_and_the_best() {
        let samples = timed((1..=10_000).rev());
        let timeline = Timeline::new(&samples, Measure::Time, Trim::One, u64::MAX);
        let (span, line) = &timeline.averages[0];
        assert_eq!(*span, 100);
        assert_eq!(line.first(), Some(&(99, 9950.0)));
        assert_eq!(line.last(), Some(&(9999, 50.0)));
        assert_eq!(timeline.solves.len(), MOST_DOTS);
        assert_eq!(timeline.number_of_bests, 10_000);
        assert_eq!(timeline.solves.last(), Some(&(9999, 1.0)));
        assert_eq!(timeline.bests.last(), Some(&(9999, 1.0)));
    }
}
