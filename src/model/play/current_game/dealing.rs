//! Which game comes next, and whether it can rank.

use chrono::NaiveDate;
use engine::{Board, Game, Millis, Mode, Setup, Size};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::CurrentGame;
use crate::i18n::translate;
use crate::model::picture::BUILT_IN;
use crate::model::play::attempt::Attempt;
use crate::model::play::left_games::is_daily_try;
use crate::model::preferences::key;

/// A press this soon after a solve is the tail of that solve, and no wish for another game.
const NEXT_GAME_DELAY: Millis = 500;

impl CurrentGame {
    /// The chosen setup. There is one daily puzzle a day, so an ordinary game follows that.
    pub(super) fn next_setup(&self) -> Setup {
        let mut setup = self.chosen();
        if setup.mode.is_dated() {
            setup.mode = Mode::EASY;
        }
        setup
    }

    pub fn new_game(&self) {
        self.deal(self.next_setup());
    }

    /// Answers the main button of a result. A finished picture is followed by another picture.
    pub fn deal_next(&self) {
        let mut setup = self.next_setup();
        if self.game().shows_finished_picture() {
            setup.picture = setup.picture.map(|name| picture_after(&name).to_owned());
        }
        self.deal(setup);
    }

    /// Answers the key for a new game, which first ends a game that waits only for its Check.
    pub fn check_or_deal(&self, now: Millis) {
        if !self.game().try_check(now) {
            self.new_game();
        }
    }

    /// Answers a click on a finished board. A picture is there to be looked at, so it stays.
    pub fn click_for_next(&self, now: Millis) {
        if self.is_ready_for_next(now) && !self.game().shows_finished_picture() {
            self.new_game();
        }
    }

    /// Whether the game is over, and a press at `now` is meant for the next.
    pub fn is_ready_for_next(&self, now: Millis) -> bool {
        let waits = self.services().preferences.get(key::NEW_GAME_DELAY);
        let is_too_soon = waits && now < self.imp().ended_at.get() + NEXT_GAME_DELAY;
        self.game().is_over() && !is_too_soon
    }

    /// Starts a game of `setup`, which becomes the preference.
    pub fn deal(&self, setup: Setup) {
        self.start_with(setup);
        self.emit_by_name::<()>("requested", &[]);
    }

    /// Starts a practice game from `position`, or else an ordinary one from a shuffle.
    pub fn deal_from(&self, mut setup: Setup, position: Option<Board>) {
        let Some(position) = position else { return self.deal(setup) };
        // One given position can be neither a run of puzzles nor the puzzle of the day.
        if setup.mode.sizes(position.size()).len() > 1 || setup.mode.is_dated() {
            setup.mode = Mode::EASY;
        }

        let game = Game::from_position(setup, position, &mut *self.services().rng.borrow_mut());
        match game {
            Ok(game) => self.play(game),
            Err(error) => self.services().messages.toast(&translate(&error)),
        }
    }

    /// Starts the daily puzzle of `day` as practice.
    pub fn deal_daily_of(&self, day: NaiveDate, setup: Setup) {
        let mut game = self.shuffle(Setup { mode: Mode::DAILY, ..setup }, day);
        game.mark_practice();
        self.play(game);
    }

    /// Starts a new game whose sides are longer by `step`, as far as the limits allow.
    pub fn resize(&self, step: i8) {
        let setup = self.chosen();
        let width = setup.size.width().saturating_add_signed(step);
        let height = setup.size.height().saturating_add_signed(step);
        let size = Size::clamped(width, height);
        if size != setup.size {
            self.deal(Setup { size, ..setup });
        }
    }

    pub fn same_shuffle_again(&self) {
        let again = self.game().game().again();
        self.play(again);
    }

    /// The player has been able to study `position` off the clock, as in a replay or a practice
    /// game. No game that has had it on its board ranks any more, and nor will a daily puzzle that
    /// starts from it.
    pub fn mark_seen(&self, position: &Board) {
        let model = self.game();
        self.parts().left.borrow_mut().mark_seen(position, model.now());
        if self.is_todays_daily(position) {
            self.parts().daily_tries.borrow_mut().add(self.today(), position);
        }
        if !model.is_over() && model.game().has_passed_through(position) {
            model.mark_practice();
        }
    }

    /// The history has a solve of today's daily puzzle of `setup`, which may have been made on
    /// another computer.
    pub fn mark_daily_solved(&self, setup: Setup) {
        let daily = self.shuffle(Setup { mode: Mode::DAILY, ..setup }, self.today());
        self.mark_seen(daily.board());
    }

    /// Whether the first try at today's daily puzzle is used, in the chosen type and size.
    pub fn has_tried_the_daily(&self) -> bool {
        let daily = self.shuffle(Setup { mode: Mode::DAILY, ..self.chosen() }, self.today());
        self.parts().daily_tries.borrow().has(self.today(), daily.board())
    }

    /// The setup of a try at today's daily puzzle that is under way, on the board or left.
    pub fn unfinished_daily(&self) -> Option<Setup> {
        let model = self.game();
        if self.is_todays_try(&model.game()) {
            return Some(model.setup());
        }
        let left = self.parts().left.borrow();
        let attempt = left.all().iter().find(|attempt| self.is_todays_try(&attempt.game))?;
        Some(attempt.game.setup().clone())
    }

    /// Shuffles a game of `setup`. A daily puzzle whose try is under way goes on instead.
    pub(super) fn start_with(&self, setup: Setup) {
        let mut game = self.shuffle(setup, self.today());
        if game.setup().mode.is_dated() {
            if self.resume_try_at(game.board()) {
                return;
            }
            if self.parts().daily_tries.borrow().has(self.today(), game.board()) {
                game.mark_practice();
            }
        }
        self.start(Attempt::new(game));
    }

    /// The try at a daily puzzle is used with its first move, or with the first help.
    pub(super) fn note_daily_try(&self) {
        let model = self.game();
        let game = model.game();
        let is_used = game.is_under_way() || game.phase().is_over() || game.marks().practice;
        if is_used && game.daily() == Some(self.today()) {
            self.parts().daily_tries.borrow_mut().add(self.today(), game.puzzles()[0].start());
        }
    }

    fn play(&self, game: Game) {
        self.start(Attempt::new(game));
        self.emit_by_name::<()>("requested", &[]);
    }

    pub(super) fn shuffle(&self, setup: Setup, day: NaiveDate) -> Game {
        Game::deal(setup, day.to_epoch_days().into(), &mut *self.services().rng.borrow_mut())
    }

    /// Returns false if no try at the daily puzzle that starts from `start` is under way.
    fn resume_try_at(&self, start: &Board) -> bool {
        let is_wanted =
            |game: &Game| self.is_todays_try(game) && game.puzzles()[0].start() == start;
        if is_wanted(&self.game().game()) {
            return true;
        }

        let left = self.left_games().into_iter().find(|attempt| is_wanted(&attempt.game));
        match left {
            Some(attempt) => self.bring_back(attempt.notes.id),
            None => false,
        }
    }

    fn is_todays_try(&self, game: &Game) -> bool {
        game.is_under_way() && is_daily_try(game) && game.daily() == Some(self.today())
    }

    fn is_todays_daily(&self, position: &Board) -> bool {
        self.registry().game_types().iter().any(|&game_type| {
            let size = position.size();
            let setup = Setup { game_type, size, mode: Mode::DAILY, ..Setup::default() };
            self.shuffle(setup, self.today()).board() == position
        })
    }
}

/// The built-in pictures follow each other in a circle, and the first follows a player's own.
fn picture_after(name: &str) -> &'static str {
    let next_place = match BUILT_IN.iter().position(|picture| picture.name == name) {
        Some(place) => (place + 1) % BUILT_IN.len(),
        None => 0,
    };
    BUILT_IN[next_place].name
}
