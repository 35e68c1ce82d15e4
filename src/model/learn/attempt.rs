//! The player's attempt at one step from one position: its board, its hints and its par.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use engine::{Board, Direction, Game, Phase, Push, Tile};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::{Solution, Solver};

use super::exercise::{Exercise, Help, Hints, Outcome};
use super::par::ParFinder;
use super::step::Step;
use crate::model::board::marks::HintMarks;
use crate::model::play::game::GameModel;
use crate::model::play::hint::{self, Words};
use crate::model::support::signals::plain_signals;
use crate::model::support::task::TaskSlot;

/// On a 4×4 a par takes a fraction of this. On a large board, the best way so far has to do.
const SEARCH_LIMIT: Duration = Duration::from_secs(4);

/// What the searches from the start position have found.
#[derive(Clone, Debug, Default)]
pub struct Pars {
    pub shortest: Option<Solution>,
    pub alternative: Option<Solution>,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Attempt {
        pub game: GameModel,
        pub solver: OnceCell<Arc<Solver>>,
        pub exercise: RefCell<Option<Rc<Exercise>>>,
        /// It is kept from one position of a step to the next, for the sake of its tables.
        pub finder: RefCell<Option<ParFinder>>,
        /// `None` until the searches have ended.
        pub pars: RefCell<Option<Pars>>,
        pub hint: RefCell<Option<Words>>,
        pub helped: Cell<bool>,
        pub repeated: Cell<bool>,
        pub par_search: TaskSlot,
        pub hint_search: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Attempt {
        const NAME: &str = "QuinzeAttempt";
        type Type = super::Attempt;
    }

    impl ObjectImpl for Attempt {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> =
                LazyLock::new(|| ["changed", "finished"].map(|name| Signal::builder(name).build()));
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct Attempt(ObjectSubclass<imp::Attempt>);
}

impl Attempt {
    pub fn new(solver: &Arc<Solver>) -> Self {
        let attempt: Self = glib::Object::new();
        attempt.imp().solver.get_or_init(|| solver.clone());

        let game = attempt.game();
        game.board().connect_moved(clone!(
            #[weak]
            attempt,
            move |_| attempt.show_help()
        ));
        game.connect_ended(clone!(
            #[weak]
            attempt,
            move |_| attempt.finish_if_ready()
        ));
        attempt
    }

    plain_signals! {
        /// The position, the hint or the par has changed.
        connect_changed => "changed",
        /// There is an [`Attempt::outcome`].
        connect_finished => "finished",
    }

    pub fn game(&self) -> &GameModel {
        &self.imp().game
    }

    pub fn exercise(&self) -> Option<Rc<Exercise>> {
        self.imp().exercise.borrow().clone()
    }

    pub fn position(&self) -> Board {
        self.game().game().board().clone()
    }

    pub fn moves(&self) -> u32 {
        self.game().game().moves()
    }

    pub fn is_done(&self) -> bool {
        self.game().phase() == Phase::Solved
    }

    /// The words for the marks that the board shows.
    pub fn hint(&self) -> Option<Words> {
        self.imp().hint.borrow().clone()
    }

    /// Returns `None` while the searches run, and for an exercise without a par.
    pub fn pars(&self) -> Option<Pars> {
        self.imp().pars.borrow().clone()
    }

    /// Returns `None` until the step is done and, if it has a par, the search for that has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        let exercise = self.exercise()?;
        if !self.is_done() {
            return None;
        }

        let pars = if exercise.has_par() { self.pars()? } else { Pars::default() };
        Some(Outcome {
            start: exercise.start.clone(),
            moves: self.moves(),
            shortest: pars.shortest,
            shortest_alternative: pars.alternative,
            helped: self.imp().helped.get(),
            repeated: self.imp().repeated.get(),
        })
    }

    pub fn start(&self, exercise: Exercise) {
        let imp = self.imp();
        let exercise = Rc::new(exercise);
        imp.exercise.replace(Some(exercise.clone()));
        imp.pars.take();
        imp.helped.set(false);
        imp.repeated.set(false);

        imp.par_search.stop();
        if exercise.has_par() {
            imp.par_search.start(self.clone().search_pars(exercise));
        }
        self.set_up_board();
    }

    /// Goes back to the start position.
    pub fn again(&self) {
        if self.moves() > 0 {
            self.imp().repeated.set(true);
        }
        self.set_up_board();
    }

    /// Ends the searches, once the attempt is out of sight.
    pub fn stop(&self) {
        let imp = self.imp();
        imp.par_search.stop();
        imp.hint_search.stop();
        imp.exercise.take();
        imp.finder.take();
    }

    /// Shows the next move, until it is made.
    pub fn ask_for_hint(&self) {
        let Some(exercise) = self.exercise() else { return };
        if self.is_done() {
            return;
        }

        self.note_help();
        if exercise.has_par() {
            self.imp().hint_search.start(self.clone().search_hint(exercise));
        } else {
            self.show_method_hint(&exercise, Help::Arrows);
            self.emit_by_name::<()>("changed", &[]);
        }
    }

    /// From now on, this position does not count as done alone.
    pub fn note_help(&self) {
        self.imp().helped.set(true);
    }

    fn set_up_board(&self) {
        let Some(exercise) = self.exercise() else { return };
        let step = &exercise.step;
        match Game::for_tiles(step.game_type, exercise.start.clone(), step.all_tiles()) {
            Ok(game) => self.game().start(game),
            Err(error) => log::warn!("An exercise cannot be played: {error}"),
        }
        self.show_help();
    }

    /// Shows the help that comes without being asked for.
    fn show_help(&self) {
        let Some(exercise) = self.exercise() else { return };
        self.imp().hint_search.stop();
        self.imp().hint.take();

        self.game().board().set_drill_tiles(&self.bright_tiles(&exercise));
        if exercise.help != Help::OnRequest && !self.is_done() {
            self.show_method_hint(&exercise, exercise.help);
        }
        self.emit_by_name::<()>("changed", &[]);
    }

    /// The tiles whose turn has not come are faded. With no tiles here, none is.
    fn bright_tiles(&self, exercise: &Exercise) -> Vec<Tile> {
        let step = &exercise.step;
        if !step.ends_the_game() {
            return step.all_tiles();
        }
        let is_led = exercise.hints == Hints::Method && exercise.help != Help::OnRequest;
        if !is_led {
            return Vec::new();
        }

        let position = self.position();
        let mut bright = step.earlier.clone();
        for group in solver::tile_order(&step.goal) {
            bright.extend(&group);
            if !group.iter().all(|&tile| step.is_home(tile, &position)) {
                break;
            }
        }
        bright
    }

    fn show_method_hint(&self, exercise: &Exercise, help: Help) {
        let position = self.position();
        let Some(hint) = solver::hint(&position, &exercise.step.goal) else { return };

        if exercise.hints == Hints::ArrowOnly {
            self.show_push(hint.push, exercise.task.text.clone());
        } else if help == Help::Aim {
            self.show(HintMarks::of_aim(hint), hint::aim_words(hint));
        } else {
            self.show(HintMarks::of_hint(hint), hint::push_words(&position, hint));
        }
    }

    fn show_push(&self, push: Push, reason: String) {
        let title = hint::push_in_words(&self.position(), push);
        self.show(HintMarks::of_push(push), Words { spoken: title.clone(), title, reason });
    }

    fn show(&self, marks: HintMarks, words: Words) {
        self.game().board().set_marks(marks);
        self.imp().hint.replace(Some(words));
    }

    fn finder(&self, step: &Step) -> Option<ParFinder> {
        let mut finder = self.imp().finder.borrow_mut();
        if finder.as_ref().is_none_or(|finder| finder.step() != step) {
            *finder = Some(ParFinder::new(step, self.imp().solver.get()?));
        }
        finder.clone()
    }

    async fn shortest_way(&self, step: &Step, position: Board) -> Option<Solution> {
        self.finder(step)?.shortest_way(position, SEARCH_LIMIT).await
    }

    async fn search_pars(self, exercise: Rc<Exercise>) {
        let mut pars = Pars::default();
        if let Some(alternative) = &exercise.alternative {
            pars.alternative = self.shortest_way(alternative, exercise.start.clone()).await;
        }
        pars.shortest = self.shortest_way(&exercise.step, exercise.start.clone()).await;

        self.imp().pars.replace(Some(pars));
        self.emit_by_name::<()>("changed", &[]);
        self.finish_if_ready();
    }

    /// A move ends this search, so its answer is always for the position on the board.
    async fn search_hint(self, exercise: Rc<Exercise>) {
        let searching = tr!("Searching…");
        let words = Words { title: searching, ..Words::default() };
        self.imp().hint.replace(Some(words));
        self.emit_by_name::<()>("changed", &[]);

        let way = self.shortest_way(&exercise.step, self.position()).await;
        self.imp().hint.take();
        if let Some(way) = way {
            self.show_first_move(&way.moves);
        }
        self.emit_by_name::<()>("changed", &[]);
    }

    fn show_first_move(&self, way: &[Direction]) {
        let Some(&direction) = way.first() else { return };
        let reason = ntr!(
            "From here it can be done in {n} move.",
            "From here it can be done in {n} moves.",
            way.len()
        );
        self.show_push(Push::single(direction), reason);
    }

    fn finish_if_ready(&self) {
        if self.outcome().is_some() {
            self.emit_by_name::<()>("finished", &[]);
        }
    }
}
