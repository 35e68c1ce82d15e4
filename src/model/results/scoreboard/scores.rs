//! The current and the best averages of a run of attempts, each with how it compares.

use std::cmp::Ordering;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use engine::Category;
use engine::average::{self, Figures, Measure, SPANS, Sample, Score, Trim};
use gtk::glib;
use store::{Scope, Selection, Series, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It is better than it was one attempt ago.
    Better,
    Worse,
    /// It is the best of all time.
    Record,
}

/// Names one of the averages. A single solve is the average with a span of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    /// Otherwise it is the current one.
    pub is_best: bool,
    pub span: usize,
    pub measure: Measure,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Average {
    pub pick: Pick,
    /// The indexes of its attempts in the series.
    pub attempts: Range<usize>,
    pub score: Score,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Default, glib::Boxed)]
#[boxed_type(name = "QuinzeScores")]
pub struct Scores {
    pub category: Category,
    pub series: Arc<Series>,
    /// They are in the order of their spans.
    pub averages: Vec<Average>,
    /// The last attempt is the solve that was played last on this computer.
    ends_with_latest: bool,
    trim: Trim,
}

impl Scores {
    pub fn read(
        store: &Store,
        selection: Selection,
        scope: Scope,
        trim: Trim,
    ) -> store::Result<Self> {
        let series = store.series(selection, scope)?;
        let last = series.ids.last().copied();
        let mut earlier = Vec::new();
        if scope != Scope::AllTime && last.is_some() {
            let Series { ids, samples } = store.series(selection, Scope::AllTime)?;
            let others = iter::zip(ids, samples).filter(|&(id, _)| Some(id) != last);
            earlier.extend(others.map(|(_, sample)| sample));
        }
        let mut scores = Self {
            category: selection.category,
            series: Arc::new(series),
            averages: Vec::new(),
            ends_with_latest: last.is_some() && last == store.latest_solve(selection)?,
            trim,
        };
        for span in scores.spans() {
            for &measure in scores.measures() {
                scores.add_averages(span, measure, &earlier);
            }
        }
        Ok(scores)
    }

    /// The spans for which there are enough attempts.
    pub fn spans(&self) -> Vec<usize> {
        iter::once(1).chain(SPANS).filter(|&span| span <= self.series.ids.len()).collect()
    }

    /// Without a clock, time and TPS mean nothing.
    pub fn measures(&self) -> &'static [Measure] {
        if self.category.mode.is_timed() { &Measure::ALL } else { &[Measure::Moves] }
    }

    pub fn average(&self, pick: Pick) -> Option<&Average> {
        self.averages.iter().find(|average| average.pick == pick)
    }

    /// For each of the average's attempts, whether it is dropped.
    pub fn dropped(&self, average: &Average) -> Vec<bool> {
        match &self.series.samples[average.attempts.clone()] {
            [_] => vec![false],
            samples => average::dropped(samples, average.pick.measure, self.trim),
        }
    }

    /// The averages, by the figure that the mode ranks by, that a solve played since `before` has
    /// made the best of all time.
    pub fn new_records(&self, before: &Self) -> Vec<&Average> {
        let has_grown = self.category == before.category
            && self.series.ids.last() > before.series.ids.last()
            && self.series.ids.len() > before.series.ids.len();
        let is_new_record = |&&Average { pick, mark, .. }: &&Average| {
            let is_ranked = pick.measure == self.category.mode.ranks_by();
            mark == Some(Mark::Record) && is_ranked && !pick.is_best && pick.span > 1
        };
        let records = self.averages.iter().filter(is_new_record);
        if has_grown && self.ends_with_latest { records.collect() } else { Vec::new() }
    }

    /// `earlier` is the whole history without the last attempt. A record beats or holds an old one,
    /// so a first average is none.
    fn add_averages(&mut self, span: usize, measure: Measure, earlier: &[Sample]) {
        let (samples, trim) = (&self.series.samples, self.trim);
        let cost =
            |score: Score| score.figures().map_or(f64::INFINITY, |it| measure.of_figures(it));
        let record = best(earlier, measure, span, trim).map(|(_, old)| measure.of_figures(old));
        let best = best(samples, measure, span, trim);
        let start = samples.len() - span;
        let mut add = |is_best, start, score, mark| {
            let pick = Pick { is_best, span, measure };
            self.averages.push(Average { pick, attempts: start..start + span, score, mark });
        };
        if let Some(score) = latest(samples, span, trim) {
            let is_record = best.is_some_and(|(best_start, _)| best_start == start)
                && record.is_some_and(|record| cost(score) < record);
            let previous = latest(&samples[..samples.len() - 1], span, trim);
            let is_known = samples[start..].iter().all(|&sample| measure.applies_to(sample));
            let mark =
                match previous.filter(|_| is_known).map(|old| cost(score).total_cmp(&cost(old))) {
                    _ if is_record => Some(Mark::Record),
                    Some(Ordering::Less) => Some(Mark::Better),
                    Some(Ordering::Greater) => Some(Mark::Worse),
                    Some(Ordering::Equal) | None => None,
                };
            add(false, start, score, mark);
        }
        if let Some((start, figures)) = best {
            let is_record = record.is_some_and(|record| measure.of_figures(figures) <= record);
            add(true, start, Score::Finished(figures), is_record.then_some(Mark::Record));
        }
    }
}

fn latest(samples: &[Sample], span: usize, trim: Trim) -> Option<Score> {
    match span {
        1 => samples.last().map(|&sample| sample.into()),
        _ => average::latest(samples, span, trim),
    }
}

fn best(samples: &[Sample], measure: Measure, span: usize, trim: Trim) -> Option<(usize, Figures)> {
    match span {
        1 => average::extremes(samples, measure).map(|(best, _)| (best, samples[best].into())),
        _ => average::best(samples, measure, span, trim),
    }
}
