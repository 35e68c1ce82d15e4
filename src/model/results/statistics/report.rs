//! The figures of a category, which are worked out on the history's thread.

use engine::average::{self, Measure, Score, Summary, Trend, Trim};
use gtk::glib;
use store::{Entry, Scope, Selection, Store};

use super::plot::{Histogram, Timeline};
use crate::i18n::figures;

#[derive(Clone, Debug, PartialEq, glib::Boxed)]
#[boxed_type(name = "QuinzeReport", nullable)]
pub struct Report {
    pub measure: Measure,
    /// The solves that finished.
    pub count: usize,
    pub dnfs: usize,
    /// Those that the player has reached. Each `best` is that of all time, whatever the scope.
    pub averages: Vec<Trend>,
    pub overall: Option<Score>,
    /// These are the solves that stand out, with their names.
    pub singles: Vec<(String, Entry)>,
    pub timeline: Timeline,
    pub histogram: Histogram,
}

impl Report {
    pub fn read(
        store: &Store,
        selection: Selection,
        scope: Scope,
        trim: Trim,
    ) -> store::Result<Self> {
        let measure = Measure::of_mode(selection.category.mode);
        let store::Series { ids, mut samples } = store.series(selection, scope)?;
        let all = match scope {
            Scope::AllTime => None,
            _ if ids.is_empty() => None,
            _ => Some(store.series(selection, Scope::AllTime)?.samples),
        };
        let summary =
            Summary::with_bests_of(&samples, all.as_ref().unwrap_or(&samples), measure, trim);
        let mut averages = summary.trends.to_vec();
        averages.retain(|average| average.current.is_some() || average.best.is_some());
        let dnfs = average::dnf_count(&samples);
        let count = samples.len() - dnfs;

        let mut singles = Vec::new();
        // An only attempt is not also the best and the worst.
        let wanted = if ids.len() == 1 { 1 } else { usize::MAX };
        for (_, name, index) in figures::singles(&summary, &samples).into_iter().take(wanted) {
            let entry = index.map_or(Ok(None), |index| store.entry(ids[index]))?;
            singles.extend(entry.map(|entry| (name, entry)));
        }

        // Some programs do not count moves, and a chart of moves has no place for their solves.
        samples.retain(|&sample| measure.applies_to(sample));
        let histogram = Histogram::new(&samples, measure);
        Ok(Self {
            measure,
            count,
            dnfs,
            averages,
            overall: summary.overall,
            singles,
            timeline: Timeline::new(&samples, measure, trim, histogram.end()),
            histogram,
        })
    }
}
