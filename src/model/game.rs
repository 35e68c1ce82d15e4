//! The engine's game as a GObject: input goes in, and properties and signals come out.

use std::cell::{Cell, Ref, RefCell};
use std::marker::PhantomData;
use std::sync::LazyLock;
use std::time::Duration;

use engine::input::{Event, Machine, Options};
use engine::{Game, Millis, Outcome, Push, Setup};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::signals::plain_signals;
use super::time::{self, SleepDetector};
use super::{BoardModel, TaskSlot};

/// [`engine::Phase`] as a GObject enum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "QuinzePhase")]
pub enum Phase {
    #[default]
    Ready,
    Running,
    Paused,
    Solved,
}

/// The values of the properties, to tell which of them a change has touched.
#[derive(Clone, Copy, Default)]
struct Status {
    phase: Phase,
    moves: u32,
    can_undo: bool,
    practice: bool,
}

impl Status {
    fn of(game: &Game) -> Self {
        let phase = match game.phase() {
            engine::Phase::Ready => Phase::Ready,
            engine::Phase::Running => Phase::Running,
            engine::Phase::Paused => Phase::Paused,
            engine::Phase::Solved => Phase::Solved,
        };
        Self {
            phase,
            moves: game.moves(),
            can_undo: game.can_undo(),
            practice: game.marks().practice,
        }
    }
}

mod imp {
    use super::*;

    pub struct Current(pub RefCell<Game>);

    impl Default for Current {
        fn default() -> Self {
            Self(Game::deal(Setup::default(), 0, &mut rand::rng()).into())
        }
    }

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::GameModel)]
    pub struct GameModel {
        #[property(name = "phase", get, type = Phase, member = phase, builder(Phase::Ready))]
        #[property(name = "moves", get, type = u32, member = moves)]
        #[property(name = "can-undo", get, type = bool, member = can_undo)]
        #[property(name = "practice", get, type = bool, member = practice)]
        pub(super) status: RefCell<Status>,
        /// The clock's reading. While it runs, it notifies every `tick` milliseconds.
        #[property(get = |model: &Self| model.game.0.borrow().elapsed(time::now()))]
        elapsed: PhantomData<Millis>,
        #[property(get, set, construct, minimum = 10, maximum = 1000, default = 1000)]
        tick: Cell<u32>,
        #[property(get)]
        board: RefCell<BoardModel>,

        pub game: Current,
        pub input: RefCell<Machine>,
        pub ticker: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GameModel {
        const NAME: &str = "QuinzeGameModel";
        type Type = super::GameModel;
    }

    #[glib::derived_properties]
    impl ObjectImpl for GameModel {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 4]> = LazyLock::new(|| {
                ["started", "next-puzzle", "solved", "check-failed"]
                    .map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }

        fn constructed(&self) {
            self.parent_constructed();
            self.obj().show_current_puzzle();
        }
    }
}

glib::wrapper! {
    pub struct GameModel(ObjectSubclass<imp::GameModel>);
}

impl Default for GameModel {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl GameModel {
    plain_signals! {
        /// Another game, new or brought back, is on the board.
        connect_started => "started",
        /// A challenge went on to its next puzzle.
        connect_next_puzzle => "next-puzzle",
        connect_solved => "solved",
        connect_check_failed => "check-failed",
    }

    /// The game itself, for what has no property. Let go of it before changing anything.
    pub fn game(&self) -> Ref<'_, Game> {
        self.imp().game.0.borrow()
    }

    pub fn setup(&self) -> Setup {
        self.game().setup().clone()
    }

    /// Puts `game` on the board, and returns the one that it replaces, paused.
    pub fn start(&self, game: Game) -> Game {
        let mut replaced = self.imp().game.0.replace(game);
        replaced.pause(time::now());
        // Conceal first, or the cells would tell a hidden position for a moment.
        if !self.game().shows_tiles() {
            self.board().set_concealed(true);
        }
        self.show_current_puzzle();
        self.publish();
        self.notify_elapsed();
        self.emit_by_name::<()>("started", &[]);
        replaced
    }

    /// Interprets an input event that happened at `now`, and plays what it means.
    pub fn input(&self, event: Event, now: Millis, options: Options) {
        if !matches!(self.phase(), Phase::Ready | Phase::Running) {
            return;
        }
        let pushes = self.imp().input.borrow_mut().handle(event, now, self.game().board(), options);
        for push in pushes {
            // What is left of a stroke is not meant for the next puzzle.
            if !matches!(self.push(push, now), Outcome::Moved(_)) {
                break;
            }
        }
        let drag = self.imp().input.borrow().drag(self.game().board());
        self.board().set_drag(drag);
    }

    /// Drops the gestures under way, without a move.
    pub fn cancel_input(&self) {
        self.imp().input.borrow_mut().reset();
        self.board().set_drag(None);
    }

    pub fn undo(&self, now: Millis) {
        self.cancel_input();
        let outcome = self.imp().game.0.borrow_mut().undo(now);
        self.show(outcome);
    }

    pub fn check(&self, now: Millis) {
        if !self.setup().mode.is_blind() || !matches!(self.phase(), Phase::Ready | Phase::Running) {
            return;
        }
        let outcome = self.imp().game.0.borrow_mut().check(now);
        self.show(outcome);
        if outcome == Outcome::Refused {
            self.emit_by_name::<()>("check-failed", &[]);
        }
    }

    pub fn pause(&self, now: Millis) {
        self.cancel_input();
        self.change(|game| game.pause(now));
    }

    pub fn resume(&self, now: Millis) {
        self.change(|game| game.resume(now));
    }

    pub fn set_peeking(&self, peeking: bool) {
        self.change(|game| game.set_peeking(peeking));
    }

    pub fn mark_practice(&self) {
        self.change(Game::mark_practice);
    }

    fn push(&self, push: Push, now: Millis) -> Outcome {
        let outcome = self.imp().game.0.borrow_mut().push(push, now);
        if outcome == Outcome::Solved {
            self.board().push(push);
        }
        self.show(outcome);
        outcome
    }

    fn change(&self, change: impl FnOnce(&mut Game)) {
        change(&mut self.imp().game.0.borrow_mut());
        self.publish();
    }

    fn show(&self, outcome: Outcome) {
        match outcome {
            Outcome::Refused => {}
            Outcome::Moved(push) => {
                // Conceal first, so that a blind game's first move gives nothing away.
                self.publish();
                self.board().push(push);
            }
            Outcome::NextPuzzle => {
                self.show_current_puzzle();
                self.publish();
                self.emit_by_name::<()>("next-puzzle", &[]);
            }
            Outcome::Solved => {
                self.cancel_input();
                self.publish();
                self.emit_by_name::<()>("solved", &[]);
            }
        }
    }

    fn show_current_puzzle(&self) {
        self.imp().input.borrow_mut().reset();
        let (board, goal) = (self.game().board().clone(), self.game().goal().clone());
        self.board().replace(board, goal);
    }

    /// Brings the properties in line with the game, and notifies those that changed.
    fn publish(&self) {
        let new = Status::of(&self.game());
        let old = self.imp().status.replace(new);
        let (blind, concealed) = (self.game().setup().mode.is_blind(), !self.game().shows_tiles());
        let board = self.board();
        board.set_blind(blind);
        board.set_concealed(concealed);
        board.set_paused(new.phase == Phase::Paused);
        board.set_finished(new.phase == Phase::Solved);
        if new.phase != old.phase {
            self.keep_ticking(new.phase == Phase::Running);
        }
        for (property, changed) in [
            ("phase", new.phase != old.phase),
            ("elapsed", new.phase != old.phase),
            ("moves", new.moves != old.moves),
            ("can-undo", new.can_undo != old.can_undo),
            ("practice", new.practice != old.practice),
        ] {
            if changed {
                self.notify(property);
            }
        }
    }

    /// The timer exists only while the clock runs, so an idle window never wakes.
    fn keep_ticking(&self, running: bool) {
        if running {
            self.imp().ticker.start(tick(self.downgrade()));
        } else {
            self.imp().ticker.stop();
        }
    }
}

async fn tick(model: glib::WeakRef<GameModel>) {
    let mut sleep = SleepDetector::default();
    // Waking just as the shown digit turns keeps the display even.
    let until_next = |model: GameModel| {
        let tick = Millis::from(model.tick());
        Duration::from_millis(tick - model.elapsed() % tick)
    };
    while let Some(wait) = model.upgrade().map(until_next) {
        glib::timeout_future(wait).await;
        match model.upgrade() {
            Some(model) if sleep.slept() => return model.pause(time::now()),
            Some(model) => model.notify_elapsed(),
            None => return,
        }
    }
}
