//! All that the Statistics page shows, worked out on the reader's thread.

use engine::Category;
use engine::average::{self, Figures, Measure, SPANS, Summary, Trim};
use gtk::prelude::SettingsExt;
use solver::analysis::{AverageSplit, average_splits};
use store::{Entry, Scope, Session, SessionId, Store};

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
    pub(super) fn of(
        store: &Store,
        category: Category,
        scope: Scope,
        trim: Trim,
    ) -> store::Result<Self> {
        let measure = Measure::of_mode(category.mode);
        let series = store.series(category, scope)?;
        let count = series.samples.len();
        let summary = Summary::new(&series.samples, measure, trim);

        let has_others = store.counts(category)?.ranked as usize > count;
        let mut best_ever = summary.trends.each_ref().map(|trend| trend.best);
        if count > 0 && has_others {
            let all = store.series(category, Scope::AllTime)?.samples;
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
        let histogram = Histogram::new(&series.samples, measure);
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
            timeline: Timeline::new(&series.samples, measure, trim, histogram.end()),
            histogram,
        })
    }
}

/// Averaged over the latest solves that have their moves: 100, or fewer on large boards.
pub fn splits(store: &Store, category: Category, scope: Scope) -> store::Result<Vec<AverageSplit>> {
    let cells: usize = category.mode.sizes(category.size).iter().map(|size| size.area()).sum();
    let solves = store.recordings(category, scope, (5000 / cells).clamp(12, 100))?;
    Ok(average_splits(category.game_type, solves.iter().rev().map(Vec::as_slice)))
}
