//! What stands above the records and the statistics: a newcomer's solves in place of the filters,
//! and why a practice game does not count.

use std::cell::{Cell, OnceCell, RefCell};

use engine::average::SPANS;
use engine::{Category, TimeFormat};
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, clone, prelude::*};
use store::Store;

use crate::i18n::figures;
use crate::model::history::History;
use crate::model::support::reloader::Reloader;
use crate::model::{Filter, Preferences, key};

/// A longer history is no newcomer's, whatever it holds.
const MOST_SOLVES: usize = 100;

/// A category that has been played, with a line on how that went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub category: Category,
    pub summary: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, glib::Boxed)]
#[boxed_type(name = "QuinzeGreeting", nullable)]
pub struct Greeting {
    /// A newcomer has neither an average nor a second session yet, and so needs no filters.
    pub is_newcomer: bool,
    /// All that a newcomer has solved, the fullest category first.
    pub played: Vec<Played>,
    pub solved: usize,
    /// The latest solve was practice, or all of the shown category's were.
    pub explains_practice: bool,
}

impl Greeting {
    fn read(store: &Store, shown: Category, format: TimeFormat) -> store::Result<Self> {
        let latest = store.latest_solve(shown)?.map_or(Ok(None), |id| store.entry(id))?;
        let best = store.records(shown, shown.mode.ranks_by(), 0..1)?;
        let explains_practice = latest.iter().chain(&best).any(|entry| entry.marks.practice);
        let regular = Self { explains_practice, ..Self::default() };

        let sessions = store.sessions()?;
        let uses_sessions = sessions.len() > 1 || sessions.iter().any(|it| it.name.is_some());
        if uses_sessions || store.solve_count()? > MOST_SOLVES {
            return Ok(regular);
        }
        let mut greeting = Self { is_newcomer: true, ..regular.clone() };
        for (category, count) in store.categories()? {
            if store.counts(category)?.ranked as usize >= SPANS[0] {
                return Ok(regular);
            }
            let measure = category.mode.ranks_by();
            let best = match store.records(category, measure, 0..1)?.pop() {
                Some(best) if !best.marks.practice => {
                    let figure = figures::cell(best.sample().into(), measure, format);
                    // Translators: the least time, or the fewest moves, on some board
                    tr!("best {figure}", figure = figure)
                }
                _ => ptr!("solve", "Practice"),
            };
            let summary = format!("{} · {best}", figures::solves(count as usize));
            greeting.played.push(Played { category, summary });
            greeting.solved += count as usize;
        }
        Ok(greeting)
    }
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Overview)]
    pub struct Overview {
        /// The history is read only while this is set.
        #[property(get, set)]
        active: Cell<bool>,
        /// This is `None` until the history has been read.
        #[property(get, set, nullable)]
        greeting: RefCell<Option<Greeting>>,
        #[property(get, construct_only)]
        history: OnceCell<History>,
        #[property(get, construct_only)]
        filter: OnceCell<Filter>,

        pub time_format: Cell<TimeFormat>,
        /// The filter has been turned from the first category, which was empty, to the second.
        pub turned: Cell<Option<(Category, Category)>>,
        pub reloader: Reloader,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Overview {
        const NAME: &str = "QuinzeOverview";
        type Type = super::Overview;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Overview {}
}

glib::wrapper! {
    pub struct Overview(ObjectSubclass<imp::Overview>);
}

impl Overview {
    pub fn new(history: &History, filter: &Filter, preferences: &Preferences) -> Self {
        let overview: Self =
            glib::Object::builder().property("history", history).property("filter", filter).build();
        overview.connect_active_notify(|overview| {
            overview.imp().turned.take();
            overview.reload();
        });
        history.connect_changed(clone!(
            #[weak]
            overview,
            move |_| overview.reload()
        ));
        filter.connect_changed(clone!(
            #[weak]
            overview,
            move |_| overview.reload()
        ));
        preferences.watch(key::TIME_FORMAT, &overview, |overview, format| {
            overview.imp().time_format.set(format);
            overview.reload();
        });
        overview
    }

    fn reload(&self) {
        if self.active() {
            self.imp().reloader.request(self, Self::load);
        }
    }

    /// If the history fails, the page below says why.
    async fn load(self) {
        let (shown, format) = (self.filter().category(), self.imp().time_format.get());
        let read = self.history().read(move |store| Greeting::read(store, shown, format));
        let greeting = read.await.unwrap_or_default();
        if self.active() {
            self.show_one_of(&greeting.played);
        }
        self.set_greeting(Some(greeting));
    }

    /// A newcomer has no filters to leave an empty category by. Its first solve may still be on
    /// its way to the disk, so the filter turns back if that arrives.
    fn show_one_of(&self, played: &[Played]) {
        let (filter, turned) = (self.filter(), &self.imp().turned);
        let turned_from = turned.take().filter(|&(_, to)| to == filter.category());
        let wanted = turned_from.map_or(filter.category(), |(from, _)| from);
        let categories = || played.iter().map(|played| played.category);
        if let Some(shown) = categories().find(|&each| each == wanted).or(categories().next()) {
            turned.set((shown != wanted).then_some((wanted, shown)));
            filter.set_category(shown);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::{Marks, Size, Solve};

    use super::*;
    use crate::model::support::testing::{run, until};

    #[test]
    fn a_newcomer_sees_every_board_solved_until_the_first_average() {
        run(async {
            let ((history, _folder), filter) = (History::temporary(), Filter::default());
            let solve = |side, practice| Solve {
                category: Category { size: Size::clamped(side, side), ..Category::default() },
                time: 41_200,
                marks: Marks { practice, ..Marks::default() },
                ..Solve::default()
            };
            history.add_solves([solve(2, false), solve(3, true), solve(3, true)]).await;
            let overview = Overview::new(&history, &filter, &Preferences::in_memory());
            overview.set_active(true);
            let greeting = || overview.greeting().unwrap_or_default();
            until(|| greeting().explains_practice).await;
            let lines: Vec<_> = greeting().played.into_iter().map(|it| it.summary).collect();
            assert_eq!(lines, ["2 solves · Practice", "1 solve · best 0:41.2"]);
            assert_eq!((greeting().solved, filter.category()), (3, solve(3, true).category));

            history.add_solves([solve(4, false)]).await;
            until(|| filter.category() == Category::default()).await;
            history.add_solves(vec![solve(4, false); 4]).await;
            until(|| greeting() == Greeting::default()).await;
        });
    }
}
