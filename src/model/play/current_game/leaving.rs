//! One game takes the place of another. The one that is left may be a DNF, and is kept so that it
//! can be continued.

use std::rc::{Rc, Weak};

use engine::{Game, Solve};
use gtk::glib::{self, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::{CurrentGame, Services};
use crate::i18n;
use crate::model::play::attempt::{Attempt, Notes};
use crate::model::play::left_games::is_daily_try;
use crate::model::preferences::key;
use crate::model::support::messages::{Offer, Post};
use crate::model::support::signals::publish;

const OFFER_SECONDS: u32 = 15;

impl CurrentGame {
    /// The games that can be continued, the newest first.
    pub fn left_games(&self) -> Vec<Attempt> {
        self.parts().left.borrow().all().to_vec()
    }

    /// Puts the left game with this id back on the board, paused.
    pub fn continue_game(&self, id: i64) {
        if self.bring_back(id) {
            self.emit_by_name::<()>("requested", &[]);
        }
    }

    /// Returns false if the game is not kept any more.
    pub(super) fn bring_back(&self, id: i64) -> bool {
        self.stop_left_clocks_after_suspend();
        let Some(mut attempt) = self.parts().left.borrow_mut().take(id) else { return false };
        self.withdraw_offer(id);

        // A strict clock may not stand, as it has if the app was closed in between.
        if self.game().keeps_strict_time(&attempt.game) && !attempt.game.is_clock_running() {
            attempt.game.mark_practice();
        }
        // A game that has become practice keeps its DNF, or that would drop a bad solve.
        if let Some(dnf_id) = attempt.notes.dnf_id
            && !attempt.game.marks().practice
        {
            self.services().history.withdraw(dnf_id);
        }

        self.start(attempt);
        true
    }

    pub(super) fn start(&self, attempt: Attempt) {
        // The old game goes to its own file before the new one is saved in its place.
        self.leave();
        self.put_on_board(attempt);
    }

    fn put_on_board(&self, attempt: Attempt) {
        let Attempt { notes, game } = attempt;
        let setup = game.setup().clone();
        let start = game.puzzles()[0].start().clone();
        let is_new_practice = game.marks().practice && !game.is_under_way();
        log::debug!("Starting {} {} from {start}", setup.game_type.id(), setup.mode.id());

        self.imp().id.set(notes.id);
        self.game().start(game);
        self.services().preferences.set_setup(&setup);

        if is_new_practice {
            self.mark_seen(&start);
        }
        self.search_for_optimum_early();
        self.publish_left_games();
    }

    /// Forgets the attempt with this id, whose result the history has already.
    pub(super) fn discard(&self, id: i64) {
        if self.imp().id.get() == id && !self.game().is_over() {
            let game = self.shuffle(self.next_setup(), self.today());
            self.put_on_board(Attempt::new(game));
        }
        self.parts().left.borrow_mut().take(id);
        self.publish_left_games();
        self.save();
    }

    /// The DNF that giving up `game` makes, if the player counts those.
    pub(super) fn dnf_of(&self, game: &Game) -> Option<Solve> {
        let Services { preferences, clock, .. } = self.services();
        if preferences.get(key::COUNT_DNFS) { game.given_up(clock.now()) } else { None }
    }

    /// Returns the id of the DNF, if giving up `game` makes one.
    pub(super) fn record_dnf(&self, game: &Game) -> Option<i64> {
        let dnf = self.dnf_of(game)?;
        let id = rand::random();
        self.services().history.add(id, dnf);
        Some(id)
    }

    fn leave(&self) {
        let model = self.game();
        if !model.game().is_under_way() {
            return;
        }
        self.stop_left_clocks_after_suspend();

        let game = model.paused_copy();
        let id = self.imp().id.get();
        let left_at = Some((self.services().clock.local_time)());
        let notes = Notes { id, left_at, dnf_id: self.record_dnf(&game) };
        let offer_text = self.describe_left(&game);

        let attempt = Attempt { notes, game };
        let is_kept = self.parts().left.borrow_mut().keep(attempt, self.today(), model.now());
        if is_kept {
            self.offer_back(id, offer_text);
        }
    }

    fn describe_left(&self, game: &Game) -> String {
        let Services { preferences, clock, .. } = self.services();
        if is_daily_try(game) {
            tr!("Your try at the daily puzzle is kept")
        } else if game.setup().mode.is_timed() {
            let time = i18n::time(game.elapsed(clock.now()), preferences.get(key::TIME_FORMAT));
            tr!("Game left at {time}", time = time)
        } else {
            ntr!("Game left after {n} move", "Game left after {n} moves", game.moves())
        }
    }

    fn offer_back(&self, id: i64, text: String) {
        let accept = clone!(
            #[weak(rename_to = current)]
            self,
            move || current.continue_game(id)
        );
        let button = tr!("Bring Back");
        let offer = Offer { text, button, seconds: OFFER_SECONDS, accept: Box::new(accept) };
        let offer = Rc::new(offer);

        let mut offers = self.imp().offers.borrow_mut();
        offers.retain(|_, earlier| earlier.strong_count() > 0);
        offers.insert(id, Rc::downgrade(&offer));
        self.services().messages.post(Post::Offer(offer));
    }

    fn withdraw_offer(&self, id: i64) {
        let offer = self.imp().offers.borrow_mut().remove(&id);
        if let Some(offer) = offer.as_ref().and_then(Weak::upgrade) {
            self.services().messages.post(Post::Withdraw(offer));
        }
    }

    /// A strict clock runs on in a left game, but misses the time of a suspend.
    fn stop_left_clocks_after_suspend(&self) {
        if self.imp().sleep.borrow_mut().slept() {
            self.parts().left.borrow_mut().stop_clocks(self.game().now());
        }
    }

    fn publish_left_games(&self) {
        let has_left_games = !self.parts().left.borrow().all().is_empty();
        publish!(self, has_left_games = has_left_games);
    }
}
