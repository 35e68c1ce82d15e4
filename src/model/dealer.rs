//! Decides which game is on the board, and keeps the preferences in step with it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use engine::{Board, Easy, Game, GoalError, Millis, Registry, Setup};
use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::{GameModel, Phase, Preferences, time};

/// An abandoned game is worth offering back once it has run this long.
const WORTH_KEEPING: Millis = 10_000;
/// A click this soon after a solve is the tail of that solve.
const CLICK_DELAY: Millis = 500;
const DAILY_TRIES_KEY: &str = "daily-puzzles-tried";
const DAILY_TRIES_KEPT: usize = 50;

type AbandonedHandler = Box<dyn Fn(Game)>;

pub struct Dealer {
    registry: Registry,
    preferences: Preferences,
    game: GameModel,
    /// Set while the keys of a setup are written one by one.
    storing: Cell<bool>,
    solved_at: Cell<Millis>,
    on_abandoned: RefCell<Option<AbandonedHandler>>,
}

impl Dealer {
    pub fn new(registry: &Registry, preferences: &Preferences, game: &GameModel) -> Rc<Self> {
        let dealer = Rc::new(Self {
            registry: registry.clone(),
            preferences: preferences.clone(),
            game: game.clone(),
            storing: Cell::new(false),
            solved_at: Cell::new(0),
            on_abandoned: RefCell::new(None),
        });
        preferences.connect_changed(
            None,
            clone!(
                #[weak]
                dealer,
                move |_, key| {
                    if Preferences::SETUP_KEYS.contains(&key)
                        && !dealer.storing.get()
                        && dealer.chosen() != dealer.game.setup()
                    {
                        dealer.new_game();
                    }
                }
            ),
        );
        game.connect_solved(clone!(
            #[weak]
            dealer,
            move |_| dealer.solved_at.set(time::now())
        ));
        game.connect_phase_notify(clone!(
            #[weak]
            dealer,
            move |_| dealer.remember_daily_try()
        ));
        game.connect_practice_notify(clone!(
            #[weak]
            dealer,
            move |_| dealer.remember_daily_try()
        ));
        dealer.new_game();
        dealer
    }

    /// Sets who is offered the games that are abandoned after running for a while.
    pub fn on_abandoned(&self, handler: impl Fn(Game) + 'static) {
        self.on_abandoned.replace(Some(Box::new(handler)));
    }

    /// The setup that the preferences ask for.
    pub fn chosen(&self) -> Setup {
        self.preferences.setup(&self.registry)
    }

    pub fn new_game(&self) {
        self.put_on_board(self.shuffled(self.chosen()));
    }

    /// A new game of `setup`, which becomes the preference.
    pub fn deal(&self, setup: Setup) {
        self.play(self.shuffled(setup));
    }

    /// A practice game from `position`. A challenge gives way to a plain game.
    pub fn deal_position(&self, mut setup: Setup, position: Board) -> Result<(), GoalError> {
        if setup.mode.sizes(position.size()).len() > 1 || setup.is_daily() {
            setup.mode = &Easy;
        }
        self.play(Game::from_position(setup, position, &mut rand::rng())?);
        Ok(())
    }

    pub fn same_shuffle_again(&self) {
        let again = self.game.game().again();
        self.put_on_board(again);
    }

    /// A click on a solved board.
    pub fn click_for_next(&self, now: Millis) {
        let delay = if self.preferences.boolean("new-game-delay") { CLICK_DELAY } else { 0 };
        if delay == 0 || now >= self.solved_at.get() + delay {
            self.new_game();
        }
    }

    /// Takes up the game saved by the last run, unless it was never begun and is out of date.
    pub fn take_up(&self, saved: Game) {
        let begun = saved.phase() != engine::Phase::Ready;
        if begun || (*saved.setup() == self.chosen() && !saved.setup().is_daily()) {
            self.play(saved);
        }
    }

    /// Puts any game on the board, and makes its setup the preference.
    pub fn play(&self, game: Game) {
        self.storing.set(true);
        self.preferences.store_setup(game.setup());
        self.storing.set(false);
        self.put_on_board(game);
    }

    fn put_on_board(&self, game: Game) {
        let is_same_shuffle = game.puzzles()[0].start() == self.game.game().puzzles()[0].start();
        let mut replaced = self.game.start(game);
        // The copy on the board can be studied off the clock.
        if is_same_shuffle {
            replaced.mark_practice();
        }
        if replaced.phase() == engine::Phase::Paused
            && replaced.elapsed(time::now()) >= WORTH_KEEPING
            && let Some(offer) = &*self.on_abandoned.borrow()
        {
            offer(replaced);
        }
    }

    fn shuffled(&self, setup: Setup) -> Game {
        let mut game = Game::deal(setup, time::today(), &mut rand::rng());
        if daily_puzzle(&game).is_some_and(|puzzle| self.daily_tries().contains(&puzzle)) {
            game.mark_practice();
        }
        game
    }

    fn daily_tries(&self) -> Vec<String> {
        self.preferences.get(super::key::DAILY_PUZZLES_TRIED)
    }

    fn remember_daily_try(&self) {
        let Some(puzzle) = daily_puzzle(&self.game.game()) else {
            return;
        };
        let mut tries = self.daily_tries();
        let is_tried = self.game.phase() != Phase::Ready || self.game.practice();
        if is_tried && !tries.contains(&puzzle) {
            tries.insert(0, puzzle);
            tries.truncate(DAILY_TRIES_KEPT);
            self.preferences.store(DAILY_TRIES_KEY, tries);
        }
    }
}

fn daily_puzzle(game: &Game) -> Option<String> {
    let (setup, start) = (game.setup(), game.puzzles()[0].start());
    setup.is_daily().then(|| format!("{} {} {start}", time::today(), setup.game_type.id()))
}
