//! Drills: one skill at a time, on a board of their own that leaves no record. Each try is graded
//! against its optimum. The beginners' course is such drills, with help that fades.

mod optimum;
mod skill;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use engine::{Board, Category, Classic, Game, Goal, Phase, Size};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use rand::rngs::StdRng;
use solver::{Solution, Solver};
use store::Scope;

use self::optimum::Optima;
use self::skill::{
    FIRST_ROW, FRINGE, FULL_BOARD, LAST_PAIR, LAST_TWO_ROWS, ROW, SLIDE, SMALL_BOARD, Skill, TILE,
};
use crate::i18n::figures;
use crate::i18n::translate;
use crate::model::history::History;
use crate::model::play::game::GameModel;
use crate::model::play::guide::Guide;
use crate::model::play::hint;
use crate::model::preferences::{Preferences, key};
use crate::model::replay::Timeline;
use crate::model::support::signals::publish;
use crate::model::support::task::TaskSlot;

/// The course's skills, each with the side of its board.
static COURSE: [(&Skill, u8); 7] = [
    (&SLIDE, 3),
    (&TILE, 3),
    (&ROW, 4),
    (&LAST_PAIR, 4),
    (&LAST_TWO_ROWS, 4),
    (&SMALL_BOARD, 3),
    (&FULL_BOARD, 4),
];
static STAGES: [&Skill; 4] = [&FIRST_ROW, &FRINGE, &LAST_PAIR, &LAST_TWO_ROWS];

/// A skill is passed with arrows, then with the aim only, and then without help.
const SUCCESSES_TO_LEARN: i32 = 3;
const SOLVES_COMPARED: usize = 20;

pub struct Services {
    pub preferences: Preferences,
    pub history: History,
    pub solver: Arc<Solver>,
    pub rng: RefCell<StdRng>,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Drill)]
    pub struct Drill {
        #[property(get)]
        game: RefCell<GameModel>,
        /// Whether these are the course's drills, rather than a solver's.
        #[property(get)]
        pub teaches: Cell<bool>,
        /// The id of the skill on the board.
        #[property(get, set = |drill: &Self, id: String| drill.obj().choose(&id))]
        pub skill: RefCell<String>,
        /// The positions come from the solves in which the player lost the most moves.
        #[property(get, set)]
        own_positions: Cell<bool>,
        #[property(get)]
        pub title: RefCell<String>,
        #[property(get)]
        pub subtitle: RefCell<String>,
        #[property(get)]
        pub instruction: RefCell<String>,
        /// The hint, or else how the try went.
        #[property(get)]
        pub advice: RefCell<String>,
        #[property(get)]
        pub detail: RefCell<String>,
        #[property(get)]
        pub done: Cell<bool>,
        #[property(get)]
        pub offers_hint: Cell<bool>,
        #[property(get)]
        pub offers_optimum: Cell<bool>,
        /// Another try would be of more use than going on.
        #[property(get)]
        pub suggests_again: Cell<bool>,
        /// What a screen reader should say.
        #[property(get, set)]
        spoken: RefCell<String>,

        pub parts: OnceCell<(Services, Guide)>,
        /// The skills on offer, each with its board.
        pub program: RefCell<Vec<(&'static Skill, Size)>>,
        pub index: Cell<usize>,
        pub optima: RefCell<Option<Optima>>,
        pub optimum: RefCell<Option<Solution>>,
        pub waiting_positions: RefCell<VecDeque<Board>>,
        pub was_helped: Cell<bool>,
        pub dealing: TaskSlot,
        pub search: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Drill {
        const NAME: &str = "QuinzeDrill";
        type Type = super::Drill;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Drill {}
}

glib::wrapper! {
    pub struct Drill(ObjectSubclass<imp::Drill>);
}

impl Drill {
    pub fn new(services: Services) -> Self {
        let drill: Self = glib::Object::new();
        let game = drill.game();
        drill.imp().parts.get_or_init(|| (services, Guide::new(&game)));
        let on = |handle: fn(&Self)| {
            clone!(
                #[weak]
                drill,
                move |_: &GameModel| handle(&drill)
            )
        };
        game.connect_hinted(on(Self::show_hint));
        game.connect_moves_notify(on(|drill| {
            // The guide's next hint, if any, comes once the tiles have slid.
            if !drill.done() {
                drill.advise(String::new(), String::new());
            }
        }));
        game.connect_ended(on(Self::finish));
        drill.connect_own_positions_notify(|drill| drill.begin(drill.imp().index.get()));
        drill
    }

    /// Opens the course at the last skill that the player has tried, or after it if it is learnt.
    pub fn start_course(&self) {
        let tried = COURSE.iter().rposition(|(skill, _)| self.successes(skill) > 0);
        let is_learnt = |index: usize| self.successes(COURSE[index].0) >= SUCCESSES_TO_LEARN;
        let index = tried.map_or(0, |index| (index + usize::from(is_learnt(index))) % COURSE.len());
        let program = COURSE.map(|(skill, side)| (skill, Size::clamped(side, side)));
        self.imp().program.replace(program.into());
        publish!(self, teaches = true);
        self.begin(index);
    }

    /// Opens the drill of the stage with this id, or else of the first one.
    pub fn start_stage(&self, id: &str, size: Size) {
        // A smaller board has no stages.
        let size = Size::clamped(size.width().max(3), size.height().max(3));
        self.imp().program.replace(STAGES.map(|skill| (skill, size)).into());
        publish!(self, teaches = false);
        self.begin(STAGES.iter().position(|skill| skill.id() == id).unwrap_or(0));
    }

    /// Ends the searches, once the drill is out of sight.
    pub fn stop(&self) {
        self.imp().dealing.stop();
        self.imp().search.stop();
        self.imp().optima.take();
        self.game().pause();
    }

    /// The id and the name of each skill on offer.
    pub fn skills(&self) -> Vec<(&'static str, String)> {
        let program = self.imp().program.borrow();
        program.iter().map(|(skill, _)| (skill.id(), translate(&skill.name()))).collect()
    }

    /// A try with a hint that was asked for does not lessen the help.
    pub fn hint(&self) {
        if self.offers_hint() {
            self.imp().was_helped.set(true);
            self.guide().hint();
        }
    }

    /// The course deals afresh, and a solver gets the same position.
    pub fn again(&self) {
        if self.teaches() {
            return self.deal();
        }
        let same = self.game().game().again();
        self.play(same, true);
    }

    /// Goes on to the course's next skill, or to the next position. Returns false at the end.
    pub fn go_on(&self) -> bool {
        let next = self.imp().index.get() + 1;
        match self.teaches() {
            true if next == COURSE.len() => return false,
            true => self.begin(next),
            false => self.deal(),
        }
        true
    }

    pub fn optimum(&self) -> Option<Timeline> {
        let start = self.game().game().puzzles()[0].start().clone();
        Timeline::steady(&Classic, start, &self.imp().optimum.borrow().as_ref()?.moves).ok()
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn parts(&self) -> &(Services, Guide) {
        self.imp().parts.get().expect("a drill has its parts")
    }

    fn services(&self) -> &Services {
        &self.parts().0
    }

    fn guide(&self) -> &Guide {
        &self.parts().1
    }

    fn step(&self) -> (&'static Skill, Size) {
        let step = self.imp().program.borrow().get(self.imp().index.get()).copied();
        step.unwrap_or((&FIRST_ROW, Size::default()))
    }

    fn successes(&self, skill: &Skill) -> i32 {
        self.services().preferences.get(key::COURSE_PROGRESS).get(skill.id()).copied().unwrap_or(0)
    }

    fn choose(&self, id: &str) {
        let index = self.imp().program.borrow().iter().position(|(skill, _)| skill.id() == id);
        index.into_iter().for_each(|index| self.begin(index));
    }

    fn begin(&self, index: usize) {
        let imp = self.imp();
        imp.index.set(index);
        let (skill, size) = self.step();
        let optima = Optima::new(skill, Goal::new(&Classic, size), &self.services().solver);
        imp.optima.replace(Some(optima.clone()));
        imp.waiting_positions.take();
        imp.dealing.stop();
        let (title, instruction) = (translate(&skill.name()), translate(&skill.summary()));
        publish!(self, skill = skill.id().to_owned(), title = title, instruction = instruction);
        self.set_spoken(format!("{}\n{}", self.title(), self.instruction()));
        self.deal();
        if self.own_positions() && !self.teaches() {
            self.advise(tr!("Searching…"), String::new());
            imp.dealing.start(self.clone().deal_own_positions(optima));
        }
    }

    async fn deal_own_positions(self, optima: Optima) {
        let (skill, size) = self.step();
        let category = Category { size, ..Category::default() };
        let solves = (self.services().history)
            .read(move |store| store.recordings(category, Scope::AllTime, SOLVES_COMPARED));
        let positions = optima.costliest(skill, &solves.await.unwrap_or_default().concat()).await;
        if positions.is_empty() {
            let cause = tr!("None of your last solves of this size lost moves here.");
            return self.advise(tr!("Fresh Positions"), cause);
        }
        self.imp().waiting_positions.replace(positions.into());
        self.deal();
    }

    /// Once the player's own positions are used up, fresh ones follow.
    fn deal(&self) {
        let own = self.imp().waiting_positions.borrow_mut().pop_front();
        let (skill, size) = self.step();
        let start = own.unwrap_or_else(|| skill.deal(size, &mut *self.services().rng.borrow_mut()));
        let all_tiles = start.tiles().map(|(_, tile)| tile).collect();
        let tiles = skill.tiles(&Goal::new(&Classic, size)).unwrap_or(all_tiles);
        let Ok(game) = Game::for_tiles(&Classic, start, tiles) else { return };
        self.play(game, false);
    }

    fn play(&self, game: Game, is_repeated: bool) {
        let (imp, (skill, _), guide) = (self.imp(), self.step(), self.guide());
        let (start, tiles) = (game.board().clone(), skill.tiles(game.goal()));
        guide.set_active(false);
        self.game().start(game);
        self.game().board().set_drill_tiles(&tiles.unwrap_or_default());
        imp.was_helped.set(false);
        let successes = if self.teaches() { self.successes(skill) } else { SUCCESSES_TO_LEARN };
        publish!(
            self,
            subtitle = self.describe(successes),
            done = false,
            offers_hint = self.teaches() && successes > 0,
            offers_optimum = false,
            suggests_again = false,
        );
        self.advise(String::new(), String::new());
        guide.set_aim_only(successes == 1);
        guide.set_active(successes < 2);
        if !is_repeated {
            imp.optimum.take();
            imp.search.start(self.clone().search(start));
        }
    }

    fn describe(&self, successes: i32) -> String {
        let help = match successes {
            _ if !self.teaches() => return figures::board_name(&self.game().setup()),
            0 => tr!("With arrows"),
            1 => tr!("With the aim only"),
            _ => tr!("On your own"),
        };
        let (number, total) = (self.imp().index.get() + 1, COURSE.len());
        format!("{} · {help}", tr!("Step {number} of {total}", number = number, total = total))
    }

    async fn search(self, start: Board) {
        let Some(optima) = self.imp().optima.borrow().clone() else { return };
        self.imp().optimum.replace(optima.of(start).await);
        if self.done() {
            self.grade();
        }
    }

    fn show_hint(&self) {
        if let Some(words) = hint::words(&self.game().board()) {
            publish!(self, advice = words.title, detail = words.reason);
            self.set_spoken(words.spoken);
        }
    }

    fn finish(&self) {
        let (skill, preferences) = (self.step().0, &self.services().preferences);
        if self.teaches() && !self.imp().was_helped.get() {
            let mut progress = preferences.get(key::COURSE_PROGRESS);
            let successes = self.successes(skill).saturating_add(1).clamp(1, SUCCESSES_TO_LEARN);
            progress.insert(skill.id().to_owned(), successes);
            preferences.set(key::COURSE_PROGRESS, progress);
        }
        let has_more_to_learn = self.teaches() && self.successes(skill) < SUCCESSES_TO_LEARN;
        publish!(self, done = true, offers_hint = false, suggests_again = has_more_to_learn);
        self.grade();
    }

    fn grade(&self) {
        let (game, optimum) = (self.game(), self.imp().optimum.borrow().clone());
        let moves = game.moves();
        let is_optimal = optimum.as_ref().is_some_and(|best| best.lower_bound == moves as usize);
        let advice = match (is_optimal, self.teaches()) {
            (true, _) => tr!("Perfect! No way is shorter"),
            (false, true) => tr!("Well done!"),
            (false, false) => figures::line(
                game.elapsed(),
                moves,
                self.services().preferences.get(key::TIME_FORMAT),
            ),
        };
        publish!(self, offers_optimum = optimum.is_some() && game.phase() == Phase::Solved);
        self.advise(advice, figures::against_optimum(moves, optimum.as_ref()));
    }

    fn advise(&self, advice: String, detail: String) {
        if !advice.is_empty() {
            self.set_spoken(format!("{advice}\n{detail}"));
        }
        publish!(self, advice = advice, detail = detail);
    }
}
