//! The engine's game as a GObject: input goes in, and properties and signals come out.

use std::cell::{Cell, Ref, RefCell};
use std::marker::PhantomData;
use std::sync::LazyLock;
use std::time::Duration;

use engine::input::{Event, MOUSE, Machine, Options};
use engine::{Aid, Device, Game, Millis, Outcome, Phase, Push, Ranking, Setup};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::i18n::figures;
use crate::model::board::BoardModel;
use crate::model::support::signals::{plain_signals, publish};
use crate::model::support::task::TaskSlot;
use crate::model::support::time::{Clock, EventClock, SleepDetector};

/// A game whose time may be wrong by more than this does not rank.
const MOST_DRIFT: Millis = 250;

/// What `state-changed` watches.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct State {
    phase: Phase,
    is_practice: bool,
    is_clock_running: bool,
}

mod imp {
    use super::*;

    pub struct Current(pub RefCell<Game>);

    /// A GObject needs a value for every field before its constructor has run.
    impl Default for Current {
        fn default() -> Self {
            let mut rng = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(0);
            Self(Game::deal(Setup::default(), 0, &mut rng).into())
        }
    }

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::GameModel)]
    pub struct GameModel {
        #[property(get)]
        board: RefCell<BoardModel>,
        /// The type and size, such as "Classic 4×4".
        #[property(get)]
        pub name: RefCell<String>,
        #[property(get)]
        pub moves: Cell<u32>,
        /// The clock's reading. While it runs, it notifies every `tick` milliseconds.
        #[property(get = |model: &Self| model.game.0.borrow().elapsed(model.obj().now()))]
        elapsed: PhantomData<Millis>,
        #[property(get, set, construct, minimum = 10, maximum = 1000, default = 1000)]
        tick: Cell<u32>,
        /// In a game that ranks by time, a pause hides the tiles but does not stop the clock.
        #[property(get, set)]
        strict_clock: Cell<bool>,
        /// The game is paused, and its strict clock still runs.
        #[property(get)]
        pub clock_runs_on: Cell<bool>,
        #[property(get)]
        pub is_over: Cell<bool>,
        #[property(get)]
        pub shows_finished_picture: Cell<bool>,
        #[property(get)]
        pub has_peek: Cell<bool>,
        #[property(get)]
        pub has_check: Cell<bool>,
        #[property(get)]
        pub takes_moves: Cell<bool>,
        #[property(get)]
        pub can_undo: Cell<bool>,
        #[property(get)]
        pub can_pause: Cell<bool>,
        #[property(get)]
        pub can_check: Cell<bool>,
        #[property(get)]
        pub can_hint: Cell<bool>,
        #[property(get)]
        pub can_show_solution: Cell<bool>,
        #[property(get)]
        pub can_copy: Cell<bool>,

        pub game: Current,
        /// The state that was last published.
        pub state: Cell<State>,
        pub is_covered: Cell<bool>,
        pub input: RefCell<Machine>,
        pub clock: RefCell<Clock>,
        pub event_clock: EventClock,
        pub drift_at_start: Cell<Millis>,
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
            const NAMES: &[&str] = &[
                "started",
                "state-changed",
                "next-puzzle",
                "updated",
                "forfeited",
                "ended",
                "check-failed",
            ];
            static SIGNALS: LazyLock<Vec<Signal>> =
                LazyLock::new(|| NAMES.iter().map(|name| Signal::builder(name).build()).collect());
            &SIGNALS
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
    pub fn new(clock: &Clock) -> Self {
        let model = Self::default();
        model.imp().clock.replace(clock.clone());
        model
    }

    plain_signals! {
        /// Another game, new or brought back, is on the board.
        connect_started => "started",
        /// A game has started, gone on to its next puzzle or phase, or become practice.
        connect_state_changed => "state-changed",
        connect_next_puzzle => "next-puzzle",
        /// This comes last after any change, when the board and all properties show it.
        connect_updated => "updated",
        /// The game ranked until now, and is about to become practice by the player's doing.
        connect_forfeited => "forfeited",
        /// The game has been won or lost.
        connect_ended => "ended",
        connect_check_failed => "check-failed",
    }

    /// The game itself, for what has no property. Let go of it before changing anything.
    pub fn game(&self) -> Ref<'_, Game> {
        self.imp().game.0.borrow()
    }

    pub fn setup(&self) -> Setup {
        self.game().setup().clone()
    }

    pub fn phase(&self) -> Phase {
        self.game().phase()
    }

    pub fn now(&self) -> Millis {
        self.imp().clock.borrow().now()
    }

    /// When the input event with this timestamp happened. If the events' clock turns out to have
    /// been misread while the game ran, its true time is unknown, and it becomes practice.
    pub fn time_of_event(&self, timestamp: u32) -> Millis {
        let imp = self.imp();
        let moment = imp.event_clock.moment(timestamp, self.now());
        if self.phase() != Phase::Running {
            imp.drift_at_start.set(imp.event_clock.drift());
        } else if imp.event_clock.drift() > imp.drift_at_start.get() + MOST_DRIFT {
            // This is no doing of the player's, so the game is not forfeited.
            self.change(Game::mark_practice);
        }
        moment
    }

    /// Puts `game` on the board.
    pub fn start(&self, mut game: Game) {
        let now = self.now();
        game.reveal(now);
        // A game that is memorised on the clock waits, hidden, until nothing covers it.
        if self.imp().is_covered.get() && !game.is_under_way() {
            game.pause(now);
        }
        self.imp().game.0.replace(game);

        let has_peek = self.game().has(Aid::Peek);
        let has_check = self.game().has(Aid::Check);
        let name = figures::board_name(&self.setup());
        publish!(self, name = name, has_peek = has_peek, has_check = has_check);
        self.board().set_one_color(!self.game().has(Aid::Colors));
        self.imp().input.borrow_mut().reset();
        self.show_current_puzzle();
        self.emit_by_name::<()>("started", &[]);
        self.emit_by_name::<()>("updated", &[]);
    }

    /// Interprets an input event that happened at `now`, and plays what it means.
    pub fn input(&self, event: Event, now: Millis, options: Options) {
        if !self.takes_moves() {
            return;
        }
        self.imp().game.0.borrow_mut().use_device(device_of(&event));
        let pushes = self.imp().input.borrow_mut().handle(event, now, self.game().board(), options);
        for push in pushes {
            // What is left of a stroke is not meant for the next puzzle.
            if !matches!(self.push(push, now), Outcome::Moved(_)) {
                break;
            }
        }
        let drag = self.imp().input.borrow().drag(self.game().board());
        self.board().set_drag(drag);
        let refused = self.imp().input.borrow().refused();
        if let Some(cell) = refused {
            self.board().nudge(cell);
        }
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
        if self.can_check() && !self.try_check(now) {
            self.emit_by_name::<()>("check-failed", &[]);
        }
    }

    /// Checks without a word if that fails. Returns whether it has ended the puzzle.
    pub fn try_check(&self, now: Millis) -> bool {
        if !self.can_check() {
            return false;
        }
        let outcome = self.imp().game.0.borrow_mut().check(now);
        self.show(outcome);
        outcome != Outcome::Refused
    }

    pub fn pause(&self) {
        self.cancel_input();
        if self.game().is_clock_running() {
            self.board().clear_marks();
        }
        self.change(|game| self.apply_pause(game));
    }

    /// The game as it would be if it were paused now.
    pub fn paused_copy(&self) -> Game {
        let mut copy = self.game().clone();
        self.apply_pause(&mut copy);
        copy
    }

    /// Whether `game` ranks only as long as its clock never stands.
    pub fn keeps_strict_time(&self, game: &Game) -> bool {
        self.strict_clock() && game.ranks_by_time()
    }

    /// Pauses for a suspend or for the end of the app, through which no clock can run on.
    pub fn interrupt(&self) {
        let breaks_strict_time = self.keeps_strict_time(&self.game());
        if breaks_strict_time && self.game().is_clock_running() {
            self.mark_practice();
        }
        self.pause();
    }

    /// Tells whether a page or a dialog lies over the board.
    pub fn set_covered(&self, is_covered: bool) {
        self.imp().is_covered.set(is_covered);
        let is_yet_to_be_seen =
            self.phase() == Phase::Paused && !self.game().is_under_way() && self.elapsed() == 0;
        if !is_covered && is_yet_to_be_seen {
            self.resume(self.now());
        }
    }

    pub fn resume(&self, now: Millis) {
        self.change(|game| game.resume(now));
    }

    pub fn toggle_pause(&self) {
        if self.phase() == Phase::Paused { self.resume(self.now()) } else { self.pause() }
    }

    pub fn set_peeking(&self, peeking: bool) {
        self.change(|game| game.set_peeking(peeking));
    }

    pub fn mark_practice(&self) {
        if !self.game().marks().practice {
            self.emit_by_name::<()>("forfeited", &[]);
            self.change(Game::mark_practice);
        }
    }

    /// Names the tile that the board lacks, unless that is the last one as usual.
    pub fn missing_tile_in_words(&self) -> Option<String> {
        let game = self.game();
        let number = game.board().missing_number();
        if usize::from(number) == game.board().size().area() {
            return None;
        }
        Some(tr!("Tile {tile} is missing", tile = number))
    }

    /// The position on the board or, once that is solved, the shuffle that it came from.
    ///
    /// A game that ranks by moves always gives its shuffle. Undo erases its moves, so another position
    /// could be pasted and solved without the game being recognised.
    pub fn position_to_copy(&self) -> String {
        let game = self.game();
        let ranks_by_moves = game.setup().mode.rules().ranking == Ranking::Moves;
        if game.phase() == Phase::Solved || ranks_by_moves {
            game.puzzles()[game.current_puzzle()].start().to_string()
        } else {
            game.board().to_string()
        }
    }

    fn apply_pause(&self, game: &mut Game) {
        if self.keeps_strict_time(game) {
            game.cover();
        } else {
            game.pause(self.now());
        }
    }

    fn push(&self, push: Push, now: Millis) -> Outcome {
        let outcome = self.imp().game.0.borrow_mut().push(push, now);
        if matches!(outcome, Outcome::Solved | Outcome::Lost) {
            self.board().push(push);
        }
        self.show(outcome);
        outcome
    }

    fn change(&self, change: impl FnOnce(&mut Game)) {
        change(&mut self.imp().game.0.borrow_mut());
        self.publish(false);
        self.emit_by_name::<()>("updated", &[]);
    }

    fn show(&self, outcome: Outcome) {
        match outcome {
            Outcome::Refused => return,
            Outcome::Moved(push) => {
                // The tiles are hidden first, so that a blind first move gives nothing away.
                self.publish(false);
                self.board().push(push);
            }
            Outcome::NextPuzzle => {
                self.imp().input.borrow_mut().next_puzzle();
                self.show_current_puzzle();
                self.emit_by_name::<()>("next-puzzle", &[]);
            }
            Outcome::Solved | Outcome::Lost => {
                self.cancel_input();
                self.publish(false);
                self.emit_by_name::<()>("ended", &[]);
            }
        }
        self.emit_by_name::<()>("updated", &[]);
    }

    fn show_current_puzzle(&self) {
        let puzzle = self.game().puzzles()[self.game().current_puzzle()].clone();
        let goal = self.game().goal().clone();
        let frame = self.game().puzzles()[0].start().size();
        let display = self.game().display();
        self.board().replace_with_puzzle(&puzzle, puzzle.moves().len(), goal, frame, display);
        self.publish(true);
    }

    /// Brings the properties in line with the game.
    fn publish(&self, is_new_puzzle: bool) {
        let phase = self.phase();
        let display = self.game().display();
        let has_hints = self.game().has(Aid::Hint);
        self.board().set_state(display, phase);
        publish!(
            self,
            moves = self.game().moves(),
            takes_moves = phase.takes_moves(),
            is_over = phase.is_over(),
            clock_runs_on = phase == Phase::Paused && self.game().is_clock_running(),
            shows_finished_picture =
                phase == Phase::Solved && self.game().setup().picture.is_some(),
            can_undo = self.game().can_undo(),
            can_pause = phase == Phase::Paused || self.game().is_clock_running(),
            can_check = phase.takes_moves() && self.has_check(),
            can_hint = phase.takes_moves() && has_hints,
            can_show_solution = !phase.is_over() && has_hints,
            can_copy = self.game().tells_position(),
        );

        let state = State {
            phase,
            is_practice: self.game().marks().practice,
            is_clock_running: self.game().is_clock_running(),
        };
        if self.imp().state.replace(state) != state || is_new_puzzle {
            // The timer exists only while the clock runs, so an idle window never wakes. An exercise
            // needs none: it shows no time, is not saved, and does not pause for a suspend.
            if state.is_clock_running && !self.game().is_exercise() {
                self.imp().ticker.start(tick(self.downgrade()));
            } else {
                self.imp().ticker.stop();
            }
            self.emit_by_name::<()>("state-changed", &[]);
        }
    }
}

fn device_of(event: &Event) -> Device {
    match *event {
        Event::Key { .. } => Device::Keyboard,
        Event::Press(contact, _) | Event::Motion(contact, _) | Event::Release(contact, _)
            if contact != MOUSE =>
        {
            Device::Touch
        }
        _ => Device::Mouse,
    }
}

/// Notifies `elapsed` while the clock runs, and notices a suspend.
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
            Some(model) if sleep.slept() => return model.interrupt(),
            Some(model) => model.notify_elapsed(),
            None => return,
        }
    }
}
