//! The figures of a category, which are worked out on the history's thread.

use engine::Category;
use engine::average::{self, Figures, Measure, Score, Summary, Trend, Trim};
use gtk::glib;
use solver::analysis::{AverageSplit, Stage, average_splits};
use store::{Entry, Scope, Store};

use super::plot::{Histogram, Timeline};
use crate::figures;

#[derive(Clone, Debug, PartialEq, glib::Boxed)]
#[boxed_type(name = "QuinzeReport", nullable)]
pub struct Report {
    pub measure: Measure,
    /// The solves that finished.
    pub count: usize,
    pub dnfs: usize,
    /// The category has solves outside the scope.
    pub has_others: bool,
    /// Those that the player has reached. Each `best` is that of all time, whatever the scope.
    pub averages: Vec<Trend>,
    pub overall: Option<Score>,
    /// These are the solves that stand out, with their names.
    pub singles: Vec<(String, Option<Entry>)>,
    pub timeline: Timeline,
    pub histogram: Histogram,
}

impl Report {
    pub fn read(
        store: &Store,
        category: Category,
        scope: Scope,
        trim: Trim,
    ) -> store::Result<Self> {
        let measure = Measure::of_mode(category.mode);
        let store::Series { ids, mut samples } = store.series(category, scope)?;
        let summary = Summary::new(&samples, measure, trim);

        let mut averages = summary.trends.to_vec();
        if scope != Scope::AllTime && !ids.is_empty() {
            let all = store.series(category, Scope::AllTime)?.samples;
            for (average, ever) in averages.iter_mut().zip(average::trends(&all, measure, trim)) {
                average.best = ever.best;
            }
        }

        averages.retain(|average| average.current.is_some() || average.best.is_some());
        let dnfs = average::dnf_count(&samples);
        let count = samples.len() - dnfs;

        let mut singles = Vec::new();
        for (_, name, index) in figures::singles(&summary, &samples) {
            singles.push((name, index.map_or(Ok(None), |index| store.entry(ids[index]))?));
        }

        // Some programs do not count moves, and a chart of moves has no place for their solves.
        samples.retain(|&sample| measure.applies_to(sample));
        let histogram = Histogram::new(&samples, measure);
        Ok(Self {
            measure,
            count,
            dnfs,
            has_others: store.counts(category)?.ranked as usize > count,
            averages,
            overall: summary.overall,
            singles,
            timeline: Timeline::new(&samples, measure, trim, histogram.end()),
            histogram,
        })
    }
}

/// The average cost of each stage of a solve.
#[derive(Clone, Debug, Default, glib::Boxed)]
#[boxed_type(name = "QuinzeSplits")]
pub struct Splits {
    pub measure: Measure,
    pub stages: Vec<(Stage, Figures)>,
}

impl Splits {
    /// Averages the latest solves that have their moves: 100, or fewer on large boards.
    pub fn read(store: &Store, category: Category, scope: Scope) -> store::Result<Self> {
        let cells: usize = category.mode.sizes(category.size).iter().map(|size| size.area()).sum();
        let solves = store.recordings(category, scope, (5000 / cells).clamp(12, 100))?;
        let splits = average_splits(category.game_type, solves.iter().rev().map(Vec::as_slice));
        let stages = splits.into_iter().map(|AverageSplit { stage, time, moves, tps, .. }| {
            (stage, Figures { time, moves: Some(moves), tps })
        });
        Ok(Self { measure: Measure::of_mode(category.mode), stages: stages.collect() })
    }

    pub fn is_costliest(&self, figures: Figures) -> bool {
        let cost = |figures| self.measure.of_figures(figures);
        self.stages.iter().all(|&(_, other)| cost(other) <= cost(figures))
    }
}
