//! Current and best averages, each with its attempts and with how it compares.

use std::cmp::Ordering;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use engine::Category;
use engine::average::{self, Figures, Measure, SPANS, Score, Trim};
use gtk::glib;
use store::{BEST_SPANS, Selection, Series, SessionSeries, SolveId, Store};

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
    pub attempts: Arc<Series>,
    pub score: Score,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Default, glib::Boxed)]
#[boxed_type(name = "QuinzeScores")]
pub struct Scores {
    pub category: Category,
    /// The attempts of the current session. The scores of all time have none.
    pub session: Arc<Series>,
    /// The plain mean of the session's solves.
    pub mean: Option<Figures>,
    /// They are in the order of their spans.
    pub averages: Vec<Average>,
    /// It is sorted.
    paused: Arc<Vec<SolveId>>,
    trim: Trim,
}

impl Scores {
    pub fn of_session(store: &Store, category: Category, trim: Trim) -> store::Result<Self> {
        let mut scores = Self::empty(store, category, trim)?;
        let Some(current) = store.current_session()? else { return Ok(scores) };

        // A record has to beat all that came before the last attempt, in any session.
        let mut earlier = store.series_by_session(category)?;
        let Some(own) = earlier.iter_mut().find(|each| each.session == Some(current)) else {
            return Ok(scores);
        };
        scores.session = Arc::new(own.series.clone());
        scores.mean = average::mean(&own.series.samples);
        own.series.samples.pop();

        for span in iter::once(1).chain(SPANS) {
            if span <= scores.session.ids.len() {
                for &measure in scores.measures() {
                    scores.add_session_averages(span, measure, &earlier);
                }
            }
        }
        Ok(scores)
    }

    pub fn of_all_time(store: &Store, selection: Selection, trim: Trim) -> store::Result<Self> {
        let mut scores = Self::empty(store, selection.category, trim)?;
        let sessions = store.series_by_session(selection)?;
        for span in BEST_SPANS {
            for &measure in scores.measures() {
                let Some(best) = average::best(&sessions, measure, span, trim) else { continue };
                scores.averages.push(Average {
                    pick: Pick { is_best: true, span, measure },
                    attempts: part(&sessions[best.session].series, best.start..best.start + span),
                    score: Score::Finished(best.figures),
                    mark: None,
                });
            }
        }
        Ok(scores)
    }

    fn empty(store: &Store, category: Category, trim: Trim) -> store::Result<Self> {
        let paused = Arc::new(store.paused_solves(category)?);
        Ok(Self { category, paused, trim, ..Self::default() })
    }

    /// Without a clock, time and TPS mean nothing.
    pub fn measures(&self) -> &'static [Measure] {
        if self.category.mode.is_timed() { &Measure::ALL } else { &[Measure::Moves] }
    }

    pub fn average(&self, pick: Pick) -> Option<&Average> {
        self.averages.iter().find(|average| average.pick == pick)
    }

    /// The best averages or else the current ones, by the figure that the mode ranks by.
    pub fn picks(&self, is_best: bool) -> Vec<Pick> {
        let measure = self.category.mode.ranks_by();
        let picks = self.averages.iter().map(|average| average.pick);
        picks.filter(|pick| pick.is_best == is_best && pick.measure == measure).collect()
    }

    /// For each of the average's attempts, whether it is dropped.
    pub fn dropped(&self, average: &Average) -> Vec<bool> {
        average::dropped(&average.attempts.samples, average.pick.measure, self.trim)
    }

    pub fn was_paused(&self, id: SolveId) -> bool {
        self.paused.binary_search(&id).is_ok()
    }

    /// Adds the session's current and best average. A record beats or holds one of the `earlier`
    /// averages, so a first average is none.
    fn add_session_averages(&mut self, span: usize, measure: Measure, earlier: &[SessionSeries]) {
        let session = self.session.clone();
        let count = session.ids.len();
        let record = average::best(earlier, measure, span, self.trim)
            .map(|best| measure.of_figures(best.figures));

        if let Some(score) = average::latest(&session.samples, span, self.trim) {
            let is_record = record.is_some_and(|record| measure.of_score(score) < record);
            self.averages.push(Average {
                pick: Pick { is_best: false, span, measure },
                attempts: part(&session, count - span..count),
                score,
                mark: if is_record { Some(Mark::Record) } else { self.trend(score, span, measure) },
            });
        }

        if let Some(best) = average::best(&[&session.samples], measure, span, self.trim) {
            let is_record = record.is_some_and(|record| measure.of_figures(best.figures) <= record);
            self.averages.push(Average {
                pick: Pick { is_best: true, span, measure },
                attempts: part(&session, best.start..best.start + span),
                score: Score::Finished(best.figures),
                mark: if is_record { Some(Mark::Record) } else { None },
            });
        }
    }

    /// Compares the current average with what it was one attempt ago.
    fn trend(&self, current: Score, span: usize, measure: Measure) -> Option<Mark> {
        let samples = &self.session.samples;
        if !samples[samples.len() - span..].iter().all(|&sample| measure.applies_to(sample)) {
            return None;
        }

        let previous = average::latest(&samples[..samples.len() - 1], span, self.trim)?;
        match measure.of_score(current).total_cmp(&measure.of_score(previous)) {
            Ordering::Less => Some(Mark::Better),
            Ordering::Greater => Some(Mark::Worse),
            Ordering::Equal => None,
        }
    }
}

fn part(series: &Series, range: Range<usize>) -> Arc<Series> {
    let ids = series.ids[range.clone()].to_vec();
    let samples = series.samples[range].to_vec();
    Arc::new(Series { ids, samples })
}
