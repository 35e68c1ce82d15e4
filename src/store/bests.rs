//! Personal bests. A best average lies within one session.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use engine::average::{self, Figures, SPANS, Sample, Score, Trim};
use engine::level::{LEVEL_SPAN, Ladder, Level};
use engine::{Category, Device};

use crate::categories::Categories;
use crate::queries::selected;
use crate::turn::{ORDER_OF_PLAY, Turn};
use crate::{Counts, Entry, Result, Selection, Series, SessionId, SolveId, Store};

/// The averages that a table of personal bests has.
pub const BEST_SPANS: [usize; 4] = [5, LEVEL_SPAN, 50, 100];

/// One session's attempts in one category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SessionSeries {
    /// The solves that belong to no session are one series among themselves.
    pub session: Option<SessionId>,
    pub series: Series,
}

impl AsRef<[Sample]> for SessionSeries {
    fn as_ref(&self) -> &[Sample] {
        &self.series.samples
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestAverage {
    pub span: usize,
    pub figures: Figures,
    /// The day of its last attempt.
    pub day: Option<NaiveDate>,
}

/// The bests of one category, by the figure that its mode ranks by.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonalBests {
    pub category: Category,
    pub counts: Counts,
    /// There is none if all solves were practice.
    pub single: Option<Entry>,
    /// Those of the [`BEST_SPANS`] that have been reached.
    pub averages: Vec<BestAverage>,
}

impl PersonalBests {
    pub fn average(&self, span: usize) -> Option<BestAverage> {
        self.averages.iter().copied().find(|average| average.span == span)
    }

    pub fn level(&self) -> Option<Level> {
        let average = self.average(LEVEL_SPAN)?;
        Some(Ladder::of(self.category)?.level(average.figures.time))
    }
}

/// What a solve has achieved together with those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Milestones {
    /// The averages that it has made the best of all time, with their spans. A first average has
    /// nothing to beat, and is not among them.
    pub best_averages: Vec<(usize, Figures)>,
    /// The level that it has taken the player up to.
    pub level: Option<Level>,
}

/// A row of a series, with what tells its place in its session.
struct Attempt {
    turn: Turn,
    id: SolveId,
    sample: Sample,
}

impl Store {
    /// The attempts that count, session by session, each in the order of play.
    pub fn series_by_session(&self, selection: impl Into<Selection>) -> Result<Vec<SessionSeries>> {
        let mut by_session: BTreeMap<Option<SessionId>, Vec<Attempt>> = BTreeMap::new();
        self.for_each_attempt(selection.into(), |session, attempt| {
            by_session.entry(session).or_default().push(attempt);
        })?;

        let mut sessions = Vec::new();
        for (session, mut attempts) in by_session {
            // A session keeps its order even if the computer's date was set back during it.
            if session.is_some() {
                attempts.sort_by_key(|attempt| attempt.turn);
            }
            let ids = attempts.iter().map(|attempt| attempt.id).collect();
            let samples = attempts.iter().map(|attempt| attempt.sample).collect();
            sessions.push(SessionSeries { session, series: Series { ids, samples } });
        }
        Ok(sessions)
    }

    /// Visits the attempts that count, day by day. One index holds all that this reads.
    fn for_each_attempt(
        &self,
        selection: Selection,
        mut visit: impl FnMut(Option<SessionId>, Attempt),
    ) -> Result<()> {
        let selected = selected(selection.device);
        let memo = if selection.category.mode.has_memo() { "memo_ms" } else { "0" };
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT session, turn, id, time_ms, {memo}, moves, dnf IS 1
             FROM solves INDEXED BY solves_by_day
             WHERE {selected} AND practice = 0 ORDER BY day, {ORDER_OF_PLAY}"
        ))?;

        let mut rows = statement.query([self.category_id(selection.category)?])?;
        while let Some(row) = rows.next()? {
            let session: Option<i64> = row.get(0).unwrap_or(None);
            let turn = row.get(1).unwrap_or(0);
            let id = SolveId(row.get(2)?);
            let sample = Sample {
                time: row.get(3)?,
                memo: row.get(4).unwrap_or(0),
                moves: row.get(5).unwrap_or(None),
                dnf: row.get(6)?,
            };
            visit(session.map(SessionId), Attempt { turn, id, sample });
        }
        Ok(())
    }

    /// The categories that have solves. Those that differ only in size follow each other, the
    /// smallest first.
    pub fn played_categories(&self) -> Result<Vec<Category>> {
        let any_solve = format!("SELECT id FROM solves WHERE {} AND dnf = 0", selected(None));
        let mut played = Vec::new();
        for (id, category) in Categories::of(self)?.0 {
            if self.number(&any_solve, [id])?.is_some() {
                played.push(category);
            }
        }

        let game_types = self.registry.game_types();
        let modes = self.registry.mode_families();
        let displays = self.registry.displays();
        played.sort_by_cached_key(|category| {
            let game_type = game_types.iter().position(|&known| known == category.game_type);
            let family = modes.iter().position(|known| known.is_in_family_of(category.mode));
            let mode = (family, category.mode.length(), category.mode.id());
            let display = displays.iter().position(|&known| known == category.display);
            let size = (category.size.area(), category.size.width());
            (game_type, mode, display, category.picture, size)
        });
        Ok(played)
    }

    /// A row for each of the [played categories](Self::played_categories) that has a solve made
    /// with `device`.
    pub fn personal_bests(&self, device: Option<Device>, trim: Trim) -> Result<Vec<PersonalBests>> {
        let mut table = Vec::new();
        for category in self.played_categories()? {
            let bests = self.bests_of(Selection { category, device }, trim)?;
            if bests.counts != Counts::default() {
                table.push(bests);
            }
        }
        Ok(table)
    }

    fn bests_of(&self, selection: Selection, trim: Trim) -> Result<PersonalBests> {
        let category = selection.category;
        let measure = category.mode.ranks_by();
        let first = self.records(selection, measure, 0..1)?.pop();
        let single = first.filter(|entry| !entry.marks.practice);

        let sessions = self.series_by_session(selection)?;
        let mut averages = Vec::new();
        for span in BEST_SPANS {
            let Some(best) = average::best(&sessions, measure, span, trim) else { continue };
            let last = sessions[best.session].series.ids[best.start + span - 1];
            let day = self.entry(last)?.and_then(|entry| entry.day);
            averages.push(BestAverage { span, figures: best.figures, day });
        }

        Ok(PersonalBests { category, counts: self.counts(selection)?, single, averages })
    }

    /// A solve has milestones only while it is the last of its category in its session.
    pub fn milestones(&self, id: SolveId, trim: Trim) -> Result<Milestones> {
        let mut milestones = Milestones::default();
        let Some(solve) = self.entry(id)? else { return Ok(milestones) };
        let measure = solve.category.mode.ranks_by();

        let mut earlier = self.series_by_session(solve.category)?;
        let Some(own) = earlier.iter_mut().find(|each| each.series.ids.last() == Some(&id)) else {
            return Ok(milestones);
        };
        let averages = SPANS.map(|span| (span, average::latest(&own.series.samples, span, trim)));
        own.series.samples.pop();

        for (span, score) in averages {
            let Some(Score::Finished(new)) = score else { continue };
            let old = average::best(&earlier, measure, span, trim).map(|best| best.figures);
            if old.is_some_and(|old| measure.of_figures(new) < measure.of_figures(old)) {
                milestones.best_averages.push((span, new));
            }
            if span == LEVEL_SPAN {
                milestones.level = level_gained(solve.category, old, new);
            }
        }
        Ok(milestones)
    }

    /// The solves of a category during which the clock was stopped, in the order of their ids.
    pub fn paused_solves(&self, category: Category) -> Result<Vec<SolveId>> {
        // No index holds the marks, and one pass over the table beats a look-up for each solve.
        let query =
            "SELECT id FROM solves NOT INDEXED WHERE marks & 1 AND category = ? ORDER BY id";
        let mut statement = self.db.prepare_cached(query)?;
        let ids =
            statement.query_map([self.category_id(category)?], |row| row.get(0).map(SolveId))?;
        Ok(ids.collect::<Result<_, _>>()?)
    }
}

/// The level of the `new` average, if that is higher than the level of the `old` best one.
fn level_gained(category: Category, old: Option<Figures>, new: Figures) -> Option<Level> {
    let ladder = Ladder::of(category)?;
    let level = ladder.level(new.time);
    match old {
        Some(old) if ladder.level(old.time).number >= level.number => None,
        _ => Some(level),
    }
}
