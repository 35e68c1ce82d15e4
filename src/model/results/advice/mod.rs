//! Advice over many solves: what the player usually loses, and what to practice next.

mod recommendation;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use engine::link::Puzzle;
use engine::{Category, Recording, TimeFormat};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::analysis::{Detail, Habits, Review, UsualSplit};
use solver::{Budget, Solver, optimal};
use store::{Scope, Selection, Store};

pub use self::recommendation::Recommendation;
use super::sources::Sources;
use super::updater::Updater;
use crate::model::support::search;
use crate::model::support::signals::publish;
use crate::model::support::task::TaskSlot;

const SOLVES_OF_A_SMALL_BOARD: usize = 20;
/// The review of a 5×5 takes ten times as long as that of a 4×4.
const SOLVES_OF_A_LARGE_BOARD: usize = 10;
/// Fewer solves than this show no habit.
const FEWEST_SOLVES: usize = 3;
/// For the review of one solve.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// What the reviews of the latest solves come to.
#[derive(Clone, Debug, Default, glib::Boxed)]
#[boxed_type(name = "QuinzeAdvice")]
pub struct Advice {
    /// How many solves it rests on. With none, there is nothing to show.
    pub solves: usize,
    pub splits: Vec<UsualSplit>,
    pub recommendation: Option<Recommendation>,
    /// `None` if the solves had no clock.
    pub time_format: Option<TimeFormat>,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Adviser)]
    pub struct Adviser {
        #[property(get, construct_only)]
        updater: OnceCell<Updater>,
        #[property(get, set)]
        advice: RefCell<Advice>,
        /// Whether the first advice on these solves is still to come.
        #[property(get)]
        pub reviewing: Cell<bool>,
        /// The share of the solves that has been reviewed.
        #[property(get)]
        pub progress: Cell<f64>,

        pub solver: OnceCell<Arc<Solver>>,
        pub selection: Cell<Option<Selection>>,
        /// The reviews of the selection's solves so far, so that a new solve costs only its own.
        pub reviewed: RefCell<Vec<(Recording, Review)>>,
        pub work: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Adviser {
        const NAME: &str = "QuinzeAdviser";
        type Type = super::Adviser;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Adviser {}
}

glib::wrapper! {
    /// Reviews the latest solves of the filter's category, while its updater is active.
    pub struct Adviser(ObjectSubclass<imp::Adviser>);
}

impl Adviser {
    pub fn new(sources: &Sources, solver: Arc<Solver>) -> Self {
        let updater = Updater::new(sources);
        let adviser: Self = glib::Object::builder().property("updater", &updater).build();
        adviser.imp().solver.get_or_init(|| solver);
        updater.run(&adviser, Self::load);
        updater.connect_active_notify(clone!(
            #[weak]
            adviser,
            move |updater| {
                if !updater.active() {
                    adviser.imp().work.stop();
                }
            }
        ));
        adviser
    }

    async fn load(self) -> store::Result<()> {
        let imp = self.imp();
        let sources = self.updater().sources();
        let selection = sources.filter.selection();
        if imp.selection.replace(Some(selection)) != Some(selection) {
            imp.work.stop();
            imp.reviewed.take();
            self.set_advice(Advice::default());
            publish!(&self, reviewing = false);
        }

        // The reviews take seconds, so they go on by themselves, and the next load can end them.
        let puzzles = sources.history.read(move |store| latest_puzzles(store, selection)).await?;
        if self.updater().active() {
            imp.work.start(self.clone().advise(selection.category, puzzles));
        }
        Ok(())
    }

    async fn advise(self, category: Category, puzzles: Vec<Recording>) {
        if puzzles.len() < FEWEST_SOLVES {
            self.set_advice(Advice::default());
            publish!(&self, reviewing = false);
            return;
        }

        self.imp().reviewed.borrow_mut().retain(|(known, _)| puzzles.contains(known));
        publish!(&self, reviewing = self.advice().solves == 0, progress = 0.0);
        let mut reviews = Vec::new();
        for puzzle in &puzzles {
            reviews.extend(self.review(category, puzzle).await);
            publish!(&self, progress = reviews.len() as f64 / puzzles.len() as f64);
        }

        let habits = Habits::of(&reviews);
        let preferred = self.updater().sources().time_format();
        self.set_advice(Advice {
            solves: reviews.len(),
            splits: habits.splits(),
            recommendation: Recommendation::of(&habits, category),
            time_format: if category.mode.is_timed() { Some(preferred) } else { None },
        });
        publish!(&self, reviewing = false);
    }

    async fn review(&self, category: Category, puzzle: &Recording) -> Option<Review> {
        let imp = self.imp();
        if let Some((_, review)) = imp.reviewed.borrow().iter().find(|(known, _)| known == puzzle) {
            return Some(review.clone());
        }

        let solver = imp.solver.get()?.clone();
        let recording = puzzle.clone();
        let work = move |cancel, _: &(dyn Fn(f64) + Sync)| {
            let budget = Budget { cancel, ..Budget::lasting(TIME_LIMIT) };
            search::at_low_priority(|| {
                let mut review = Review::new(category.game_type, &recording);
                review.grade(&recording, Detail::Steps, &solver, &budget);
                review
            })
        };
        let review = search::in_background(work, |_| ()).await??;
        imp.reviewed.borrow_mut().push((puzzle.clone(), review.clone()));
        Some(review)
    }
}

/// The latest puzzles of the category's size, the newest first, each timed from when solving began.
fn latest_puzzles(store: &Store, selection: Selection) -> store::Result<Vec<Recording>> {
    let Category { size, mode, .. } = selection.category;
    let is_small = size.area() <= optimal::MAX_CELLS;
    let wanted = if is_small { SOLVES_OF_A_SMALL_BOARD } else { SOLVES_OF_A_LARGE_BOARD };
    // A marathon brings many puzzles of that size, and a relay only its first.
    let per_solve = mode.sizes(size).into_iter().filter(|&each| each == size).count();

    let mut latest = Vec::new();
    for solve in store.recordings(selection, Scope::AllTime, wanted.div_ceil(per_solve.max(1)))? {
        let mut begun = 0;
        if mode.has_memo() {
            begun = solve.first().and_then(|first| first.moves().first()).map_or(0, |step| step.at);
        }

        let mut puzzles = Vec::new();
        for recording in solve {
            let end = recording.end_time();
            puzzles.push(Puzzle::new(recording, begun).recording);
            begun = end;
        }
        latest.extend(puzzles.into_iter().rev().filter(|puzzle| puzzle.start().size() == size));
    }
    latest.truncate(wanted);
    Ok(latest)
}
