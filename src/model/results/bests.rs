//! The table of personal bests, with a row for each category that has been played.

use std::cell::{OnceCell, RefCell};
use std::iter;

use chrono::NaiveDate;
use engine::average::{Figures, Trim};
use engine::level::LEVEL_SPAN;
use engine::{Category, TimeFormat};
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, prelude::*};
use store::{BEST_SPANS, PersonalBests, Scope, SolveId};

use super::level::LevelReport;
use super::sources::Sources;
use super::updater::Updater;
use crate::i18n::{self, figures};

/// What a cell of the table opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opens {
    Replay(SolveId),
    /// A solve whose moves were not recorded opens the ranking that it heads.
    Ranking,
    Average {
        span: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestCell {
    pub figure: String,
    pub date: Option<String>,
    pub opens: Opens,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestsRow {
    pub category: Category,
    /// The number of solves, and the level.
    pub summary: String,
    /// There is one for each of the table's spans.
    pub cells: Vec<Option<BestCell>>,
}

#[derive(Clone, Debug, Default, PartialEq, glib::Boxed)]
#[boxed_type(name = "QuinzeBestsTable")]
pub struct BestsTable {
    /// The columns that have something. A single solve has a span of 1.
    pub spans: Vec<usize>,
    pub rows: Vec<BestsRow>,
    /// This is the level of the filter's category, or else of the one that was played most.
    pub level: Option<LevelReport>,
    /// Sentences on what the table leaves out.
    pub notes: Vec<String>,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Bests)]
    pub struct Bests {
        #[property(get, construct_only)]
        updater: OnceCell<Updater>,
        #[property(get, set)]
        table: RefCell<BestsTable>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Bests {
        const NAME: &str = "QuinzeBests";
        type Type = super::Bests;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Bests {}
}

glib::wrapper! {
    pub struct Bests(ObjectSubclass<imp::Bests>);
}

impl Bests {
    pub fn new(sources: &Sources) -> Self {
        let updater = Updater::new(sources);
        let bests: Self = glib::Object::builder().property("updater", &updater).build();
        updater.run(&bests, Self::load);
        bests
    }

    async fn load(self) -> store::Result<()> {
        let sources = self.updater().sources();
        let selection = sources.filter.selection();
        let trim = sources.trim();
        let style =
            Style { trim, format: sources.time_format(), shows_levels: sources.shows_levels() };

        let read = sources.history.read(move |store| {
            let bests = store.personal_bests(selection.device, trim)?;
            BestsTable::read(store, &bests, selection.category, style)
        });
        self.set_table(read.await?);
        Ok(())
    }
}

/// How the player wants the table written.
#[derive(Clone, Copy)]
struct Style {
    trim: Trim,
    format: TimeFormat,
    shows_levels: bool,
}

impl BestsTable {
    fn read(
        store: &store::Store,
        bests: &[PersonalBests],
        current: Category,
        style: Style,
    ) -> store::Result<Self> {
        let mut spans: Vec<usize> = iter::once(1).chain(BEST_SPANS).collect();
        spans.retain(|&span| bests.iter().any(|row| cell(row, span, style.format).is_some()));

        let mut has_practice = bests.iter().any(|row| row.single.is_none());
        if let Some(id) = store.latest_solve(current)?
            && let Some(latest) = store.entry(id)?
        {
            has_practice |= latest.marks.practice;
        }

        let mut notes = Vec::new();
        if spans.len() > 1 {
            notes.push(figures::trim_note(style.trim));
        }
        if has_practice {
            notes.push(tr!(
                "Gentle games are practice, as are those with a hint or a known shuffle. They count for neither records nor averages."
            ));
        }

        let mut level = None;
        if style.shows_levels
            && let Some(featured) = featured(bests, current)
        {
            let best = featured.average(LEVEL_SPAN).map(|average| average.figures);
            let mut attempts = 0;
            if best.is_none() {
                attempts = store.series(featured.category, Scope::CurrentSession)?.ids.len();
            }
            level = LevelReport::new(featured.category, best, attempts, style.format);
        }

        let rows = bests.iter().map(|bests| row(bests, &spans, style)).collect();
        Ok(Self { spans, rows, level, notes })
    }
}

/// Chooses the category whose level stands above the table.
fn featured(bests: &[PersonalBests], current: Category) -> Option<&PersonalBests> {
    let ranked = || bests.iter().filter(|row| row.single.is_some() && row.category.mode.is_timed());
    let own = ranked().find(|row| row.category == current);
    own.or_else(|| ranked().max_by_key(|row| row.counts.ranked))
}

fn row(bests: &PersonalBests, spans: &[usize], style: Style) -> BestsRow {
    let mut summary = match bests.counts.ranked {
        0 => ntr!("{n} practice game", "{n} practice games", bests.counts.practice),
        ranked => figures::solves(ranked as usize),
    };
    if style.shows_levels
        && let Some(level) = bests.level()
    {
        summary = format!("{summary} · {}", figures::level_name(level));
    }

    let cells = spans.iter().map(|&span| cell(bests, span, style.format)).collect();
    BestsRow { category: bests.category, summary, cells }
}

fn cell(bests: &PersonalBests, span: usize, format: TimeFormat) -> Option<BestCell> {
    let written = |best: Figures, day: Option<NaiveDate>, opens| {
        let figure = figures::ranked_figure(best, bests.category, format);
        BestCell { figure, date: day.map(i18n::date), opens }
    };

    if span > 1 {
        let average = bests.average(span)?;
        return Some(written(average.figures, average.day, Opens::Average { span }));
    }
    let single = bests.single.as_ref()?;
    let opens = if single.has_recording { Opens::Replay(single.id) } else { Opens::Ranking };
    Some(written(single.sample().into(), single.day, opens))
}

#[cfg(test)]
mod tests {
    use engine::{Marks, Size, Solve};

    use super::*;
    use crate::model::preferences::PlayStyle;
    use crate::model::support::testing::{run, until};

    fn solve(side: u8, seconds: u64) -> Solve {
        let category = Category { size: Size::clamped(side, side), ..Category::default() };
        Solve { category, time: seconds * 1000, moves: Some(100), ..Solve::default() }
    }

    fn figures_of(row: &BestsRow) -> Vec<Option<&str>> {
        row.cells.iter().map(|cell| cell.as_ref().map(|cell| cell.figure.as_str())).collect()
    }

    #[test]
    fn the_table_has_the_boards_that_were_played_and_the_columns_that_have_something() {
        run(async {
            let (sources, _folder) = Sources::temporary();
            let marks = Marks { practice: true, ..Marks::default() };
            sources.history.add_solves([solve(5, 41), Solve { marks, ..solve(3, 9) }]).await;
            let bests = Bests::new(&sources);
            bests.updater().until_ready().await;

            let table = bests.table();
            assert_eq!(table.spans, [1]);
            assert_eq!(table.rows[0].summary, "1 practice game");
            assert_eq!(figures_of(&table.rows[1]), [Some("0:41.0")]);
            assert!(table.notes[0].contains("a hint or a known shuffle"));
            assert_eq!(table.level.unwrap().target, "11 more solves give you your first level.");

            sources.history.add_solves((20..32).map(|seconds| solve(4, seconds))).await;
            until(|| bests.table().spans == [1, 5, 12]).await;
            let table = bests.table();
            assert_eq!(table.rows[1].summary, "12 solves · Level 5");
            assert_eq!(
                figures_of(&table.rows[1]),
                [Some("0:20.0"), Some("0:22.0"), Some("0:25.5")]
            );
            assert_eq!(figures_of(&table.rows[2]), [Some("0:41.0"), None, None]);

            sources.preferences.set_play_style(PlayStyle::Relaxed);
            until(|| bests.table().level.is_none()).await;
            assert_eq!(bests.table().rows[1].summary, "12 solves");
        });
    }
}
