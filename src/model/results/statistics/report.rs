//! The figures of a category, which are worked out on the history's thread.

use engine::average::{self, Figures, Measure, SPANS, Sample, Score, Trim};
use engine::level::LEVEL_SPAN;
use engine::{Category, TimeFormat};
use gtk::glib;
use store::{Entry, Scope, Selection, Series, SessionSeries, Store};

use super::plot::{Histogram, Timeline};
use crate::i18n::{self, figures};
use crate::model::results::level::LevelReport;

/// One of the few large figures at the top of the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Headline {
    pub name: String,
    pub figure: String,
}

/// The average over one of the [`SPANS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub span: usize,
    pub current: Option<Score>,
    /// This is the best of any session, whatever the scope.
    pub best: Option<Figures>,
}

#[derive(Clone, Debug, Default, PartialEq, glib::Boxed)]
#[boxed_type(name = "QuinzeReport")]
pub struct Report {
    pub scope: Scope,
    pub measure: Measure,
    pub trim: Trim,
    pub format: TimeFormat,
    /// The solves that finished.
    pub count: usize,
    pub dnfs: usize,
    pub headlines: Vec<Headline>,
    pub level: Option<LevelReport>,
    /// Those that the player has reached.
    pub averages: Vec<Trend>,
    pub overall: Option<Score>,
    /// These are the solves that stand out, with their names.
    pub singles: Vec<(String, Entry)>,
    pub timeline: Timeline,
    pub histogram: Histogram,
}

impl Report {
    /// `sessions` holds all attempts of the `selection`.
    pub fn read(
        store: &Store,
        selection: Selection,
        sessions: &[SessionSeries],
        scope: Scope,
        trim: Trim,
        format: TimeFormat,
    ) -> store::Result<Self> {
        let measure = selection.category.mode.ranks_by();
        let current = store.current_session()?;
        let series_of = |id| {
            let session = sessions.iter().find(|each| each.session == Some(id))?;
            Some(&session.series)
        };
        let current_series = current.and_then(series_of);
        let Series { ids, mut samples } = match scope {
            Scope::AllTime => store.series(selection, scope)?,
            Scope::CurrentSession => current_series.cloned().unwrap_or_default(),
            Scope::Session(id) => series_of(id).cloned().unwrap_or_default(),
        };

        let dnfs = average::dnf_count(&samples);
        let mut report = Self {
            scope,
            measure,
            trim,
            format,
            count: samples.len() - dnfs,
            dnfs,
            averages: trends(&samples, sessions, measure, trim),
            overall: average::overall(&samples, trim),
            singles: singles(store, &ids, &samples)?,
            ..Self::default()
        };
        report.headlines = report.headlines(&samples);
        report.level = report.level(selection.category, current_series);

        // Some programs do not count moves, and a chart of moves has no place for their solves.
        samples.retain(|&sample| measure.applies_to(sample));
        report.histogram = Histogram::new(&samples, measure);
        report.timeline = Timeline::new(&samples, measure, trim, report.histogram.end());
        Ok(report)
    }

    /// The best solve, the average that says most of the player's form, and the number of solves.
    fn headlines(&self, samples: &[Sample]) -> Vec<Headline> {
        let mut headlines = Vec::new();
        let mut add = |name, figure| headlines.push(Headline { name, figure });
        let best_by = |measure| {
            let index = average::best_solve(samples, measure)?;
            Some(figures::cell(samples[index].into(), measure, self.format))
        };

        if self.measure == Measure::Time
            && let Some(time) = best_by(Measure::Time)
        {
            add(tr!("Best time"), time);
        }
        let form = self.form();
        if (self.measure == Measure::Moves || form.is_none())
            && let Some(moves) = best_by(Measure::Moves)
        {
            add(tr!("Fewest moves"), moves);
        }
        if let Some((name, score)) = form {
            add(name, figures::score(score, self.measure, self.format));
        }
        add(tr!("Solves"), i18n::count(self.count));
        headlines
    }

    /// The latest average of 12 or else of 5, or before there is one, the average of all.
    fn form(&self) -> Option<(String, Score)> {
        for trend in self.averages.iter().rev() {
            if trend.span <= LEVEL_SPAN
                && let Some(score) = trend.current
            {
                return Some((figures::average_name(trend.span), score));
            }
        }
        Some((tr!("Average without best and worst"), self.overall?))
    }

    fn level(&self, category: Category, current_session: Option<&Series>) -> Option<LevelReport> {
        let trend = self.averages.iter().find(|trend| trend.span == LEVEL_SPAN);
        let best = trend.and_then(|trend| trend.best);
        let attempts = current_session.map(|series| series.ids.len()).unwrap_or_default();
        LevelReport::new(category, best, attempts, self.format)
    }
}

fn trends(
    samples: &[Sample],
    sessions: &[SessionSeries],
    measure: Measure,
    trim: Trim,
) -> Vec<Trend> {
    let mut trends = Vec::new();
    for span in SPANS {
        let current = average::latest(samples, span, trim);
        let best = average::best(sessions, measure, span, trim).map(|best| best.figures);
        if current.is_some() || best.is_some() {
            trends.push(Trend { span, current, best });
        }
    }
    trends
}

fn singles(
    store: &Store,
    ids: &[store::SolveId],
    samples: &[Sample],
) -> store::Result<Vec<(String, Entry)>> {
    let mut singles = Vec::new();
    for single in figures::singles(samples) {
        if let Some(index) = single.index
            && let Some(entry) = store.entry(ids[index])?
        {
            singles.push((single.name, entry));
        }
    }
    // An only attempt is not also the best and the worst.
    if ids.len() == 1 {
        singles.truncate(1);
    }
    Ok(singles)
}
