//! All that the Statistics page shows, worked out on the reader's thread.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use engine::Category;
use engine::average::{self, Figures, Measure, SPANS, Summary, Trim};
use gtk::prelude::SettingsExt;
use gtk::subclass::prelude::ObjectSubclassIsExt;
use solver::analysis::{AverageSplit, average_splits};
use store::{Entry, Scope, Session, SessionId, Store};

use super::History;
use super::plot::{Histogram, Timeline};
use crate::figures;
use crate::model::Preferences;

pub fn trim(preferences: &Preferences) -> Trim {
    if preferences.string("average-trim") == "five-percent" { Trim::FivePercent } else { Trim::One }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Average {
    pub span: usize,
    pub current: Option<Figures>,
    /// Of all time, whatever the scope.
    pub best_ever: Option<Figures>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    /// Oldest first.
    pub sessions: Vec<Session>,
    pub current_session: Option<SessionId>,
    pub measure: Measure,
    pub count: usize,
    /// Whether the category has solves outside the scope.
    pub has_others: bool,
    pub averages: [Average; SPANS.len()],
    pub overall: Option<Figures>,
    /// The solves that stand out, by name.
    pub singles: Vec<(String, Option<Entry>)>,
    pub timeline: Timeline,
    pub histogram: Histogram,
}

impl Statistics {
    fn of(store: &Store, category: Category, scope: Scope, trim: Trim) -> store::Result<Self> {
        let measure = Measure::of_mode(category.mode);
        let series = store.series(category, scope, None)?;
        let count = series.samples.len();
        let summary = Summary::new(&series.samples, measure, trim);

        let has_others = scope != Scope::AllTime && store.ranks_more_than(category, count)?;
        let mut best_ever = summary.trends.each_ref().map(|trend| trend.best);
        if count > 0 && has_others {
            let all = store.series(category, Scope::AllTime, None)?.samples;
            for (best, trend) in best_ever.iter_mut().zip(average::trends(&all, measure, trim)) {
                let score = |figures: &Figures| measure.of_figures(*figures);
                *best = best
                    .iter()
                    .chain(&trend.best)
                    .copied()
                    .min_by(|a, b| score(a).total_cmp(&score(b)));
            }
        }

        let single = |(_, name, index): figures::Single| {
            Ok((name, index.map(|index| store.entry(series.ids[index])).transpose()?.flatten()))
        };
        let singles = figures::singles(&summary, &series.samples).into_iter().map(single);
        let values: Vec<u64> = series.samples.iter().map(|&sample| measure.value(sample)).collect();
        let histogram = Histogram::new(&values, measure);
        Ok(Self {
            sessions: store.sessions()?,
            current_session: store.current_session()?,
            measure,
            count,
            has_others,
            averages: std::array::from_fn(|index| {
                let trend = &summary.trends[index];
                Average { span: trend.span, current: trend.current, best_ever: best_ever[index] }
            }),
            overall: summary.overall,
            singles: singles.collect::<store::Result<_>>()?,
            timeline: Timeline::new(&values, &summary.trends, histogram.end()),
            histogram,
        })
    }
}

/// All that statistics depend on; the last is the history's revision.
type Inputs = (Category, Scope, Trim, u64);

/// The latest results. They are small, however many solves they took to work out.
#[derive(Clone, Default)]
pub struct Memo(Arc<Mutex<VecDeque<(Inputs, Statistics)>>>);

impl Memo {
    const CAPACITY: usize = 16;

    fn recall_or_work_out(&self, store: &Store, inputs: Inputs) -> store::Result<Statistics> {
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = results.iter().find(|(other, _)| *other == inputs) {
            return Ok(found.clone());
        }
        let (category, scope, trim, _) = inputs;
        let found = Statistics::of(store, category, scope, trim)?;
        results.push_front((inputs, found.clone()));
        results.truncate(Self::CAPACITY);
        Ok(found)
    }
}

impl History {
    /// Starts at once, and is remembered until the history changes.
    pub fn statistics(
        &self,
        category: Category,
        scope: Scope,
        trim: Trim,
    ) -> impl Future<Output = store::Result<Statistics>> + use<> {
        let (memo, inputs) = (self.imp().memo.clone(), (category, scope, trim, self.revision()));
        self.read(move |store| memo.recall_or_work_out(store, inputs))
    }
}

/// Averaged over the latest solves that have their moves: 100, or fewer on large boards.
pub fn splits(store: &Store, category: Category, scope: Scope) -> store::Result<Vec<AverageSplit>> {
    let cells: usize = category.mode.sizes(category.size).iter().map(|size| size.area()).sum();
    let solves = store.recordings(category, scope, (5000 / cells).clamp(12, 100) as u32)?;
    Ok(average_splits(category.game_type, solves.iter().rev().map(Vec::as_slice)))
}
