//! The life of the game on the board.
//!
//! This file starts the app's first game, and saves each game as it goes. The others in this
//! folder deal games, keep those that are left, and store results.

mod dealing;
mod leaving;
mod results;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::{Arc, LazyLock};

use chrono::NaiveDate;
use engine::{Game, Millis, Registry, Setup, Solve};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use rand::rngs::StdRng;
use solver::{Solution, Solver};

use super::attempt::{Attempt, Notes};
use super::daily_tries::DailyTries;
use super::game::GameModel;
use super::left_games::LeftGames;
use super::saves::Saves;
use crate::model::history::{History, Standing};
use crate::model::preferences::{Preferences, key};
use crate::model::support::messages::{Messages, Offer};
use crate::model::support::signals::plain_signals;
use crate::model::support::time::{Clock, SleepDetector};

/// A running game is saved this often.
const SAVE_INTERVAL: Millis = 750;

/// All that a game needs from outside itself.
pub struct Services {
    pub registry: Registry,
    pub preferences: Preferences,
    pub messages: Messages,
    pub history: History,
    pub solver: Arc<Solver>,
    pub saves: Rc<Saves>,
    pub clock: Clock,
    pub rng: RefCell<StdRng>,
}

/// A game that has ended, and what has been learnt of it since.
#[derive(Clone)]
pub struct GameResult {
    pub solve: Rc<Solve>,
    /// The history has answered. Until then a crash could lose the solve, so it is not shown.
    pub is_settled: bool,
    pub standing: Option<Standing>,
    /// The shortest solution that was found, for a daily puzzle or a game that ranks by moves.
    pub optimum: Option<Solution>,
}

pub struct Parts {
    services: Services,
    left: RefCell<LeftGames>,
    daily_tries: RefCell<DailyTries>,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::CurrentGame)]
    pub struct CurrentGame {
        #[property(get, construct_only)]
        game: OnceCell<GameModel>,
        /// Whether a game has ended since the app started.
        #[property(get)]
        pub has_result: Cell<bool>,
        #[property(get)]
        pub has_left_games: Cell<bool>,

        pub parts: OnceCell<Parts>,
        /// The id of the attempt on the board.
        pub id: Cell<i64>,
        pub saved_at: Cell<Millis>,
        /// The offers to bring a game back, by the id of that game.
        pub offers: RefCell<HashMap<i64, Weak<Offer>>>,
        /// Notices a suspend while left games wait with their strict clocks running.
        pub sleep: RefCell<SleepDetector>,

        pub result: RefCell<Option<GameResult>>,
        pub is_result_in_view: Cell<bool>,
        pub ended_at: Cell<Millis>,
        /// How many results are on their way to the history.
        pub unsettled: Cell<u32>,
        pub optimum_search: RefCell<Option<glib::JoinHandle<Option<Solution>>>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CurrentGame {
        const NAME: &str = "QuinzeCurrentGame";
        type Type = super::CurrentGame;
    }

    #[glib::derived_properties]
    impl ObjectImpl for CurrentGame {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                ["requested", "result-changed"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct CurrentGame(ObjectSubclass<imp::CurrentGame>);
}

impl CurrentGame {
    /// Takes up the saved game, or else deals the one that the preferences ask for.
    pub fn new(services: Services) -> Self {
        let game = GameModel::new(&services.clock);
        let current: Self = glib::Object::builder().property("game", &game).build();
        let left = LeftGames::load(&services.saves, &services.registry).into();
        let daily_tries = DailyTries::load(&services.saves, &services.preferences).into();
        current.imp().parts.get_or_init(|| Parts { services, left, daily_tries });

        let preferences = &current.services().preferences;
        preferences.watch(key::STRICT_CLOCK, &game, |game, strict| game.set_strict_clock(strict));
        current.follow_game();
        current.start_first_game();
        preferences.watch_setup(&current, |current| {
            if current.chosen() != current.game().setup() {
                current.start_with(current.chosen());
            }
        });
        current
    }

    plain_signals! {
        /// The player has asked for the game that is on the board, and so wants to see it.
        connect_requested => "requested",
        /// The result has been settled, or more is known of it.
        connect_result_changed => "result-changed",
    }

    pub fn registry(&self) -> &Registry {
        &self.services().registry
    }

    pub fn solver(&self) -> Arc<Solver> {
        self.services().solver.clone()
    }

    /// The setup that the preferences ask for.
    pub fn chosen(&self) -> Setup {
        self.services().preferences.setup(self.registry())
    }

    pub fn today(&self) -> NaiveDate {
        (self.services().clock.local_time)().date()
    }

    /// Waits until the game and its results are on disk. The app calls this as it exits.
    pub fn finish(&self) {
        self.game().interrupt();
        self.services().history.finish();
        self.imp().unsettled.set(0);
        self.save();
        self.services().saves.close();
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn parts(&self) -> &Parts {
        self.imp().parts.get().expect("a game has its parts")
    }

    fn services(&self) -> &Services {
        &self.parts().services
    }

    fn start_first_game(&self) {
        let saved = self.services().saves.load_current(self.registry());
        match saved {
            Some(attempt) if self.is_still_wanted(&attempt.game) => self.take_up(attempt),
            // Today's daily puzzle would come back as practice, so an ordinary game is dealt.
            _ if self.has_tried_the_daily() && self.unfinished_daily().is_none() => {
                self.start_with(self.next_setup());
            }
            _ => self.start_with(self.chosen()),
        }
    }

    /// A game under way is always kept. One without a move is dealt again if the preferences have
    /// changed, if it is a daily puzzle, or if its memorising is timed, since it has been seen.
    fn is_still_wanted(&self, saved: &Game) -> bool {
        if saved.is_under_way() {
            return true;
        }
        let setup = saved.setup();
        *setup == self.chosen() && !setup.mode.is_dated() && !setup.mode.has_memo()
    }

    /// Puts the game of the last run back on the board.
    ///
    /// That run may have been killed after it had stored the game's result, and before it had
    /// removed the save. Asking the history is slow, so the game is shown at once, and is discarded
    /// if its result turns out to be there.
    fn take_up(&self, mut attempt: Attempt) {
        let id = attempt.notes.id;
        let was_under_way = attempt.game.is_under_way();
        let mut dnf = None;
        if was_under_way && self.game().keeps_strict_time(&attempt.game) {
            dnf = self.dnf_of(&attempt.game);
            attempt.game.mark_practice();
        }

        // A kill can also leave a game both on the board and among the left ones.
        self.parts().left.borrow_mut().take(id);
        self.start(attempt);

        let current = self.clone();
        glib::spawn_future_local(async move {
            let history = &current.services().history;
            if history.has(id).await {
                current.discard(id);
            } else if let Some(dnf) = dnf {
                history.add(rand::random(), dnf);
            }
        });
    }

    fn follow_game(&self) {
        let game = self.game();
        game.connect_state_changed(clone!(
            #[weak(rename_to = current)]
            self,
            move |game| {
                current.put_result_away_if_outdated();
                current.note_daily_try();
                if !game.phase().is_over() {
                    current.save();
                }
            }
        ));
        game.connect_elapsed_notify(clone!(
            #[weak(rename_to = current)]
            self,
            move |game| {
                let is_due = game.now() >= current.imp().saved_at.get() + SAVE_INTERVAL;
                if is_due && game.game().is_under_way() {
                    current.save();
                }
            }
        ));
        game.connect_forfeited(clone!(
            #[weak(rename_to = current)]
            self,
            move |game| _ = current.record_dnf(&game.game())
        ));
        game.connect_ended(clone!(
            #[weak(rename_to = current)]
            self,
            move |_| current.store_result()
        ));
    }

    fn save(&self) {
        let imp = self.imp();
        let Services { history, saves, .. } = self.services();
        // Until a result is safe on disk, the old save stays, so that a crash brings that game back.
        if imp.unsettled.get() > 0 || history.solves_at_risk() > 0 {
            return;
        }

        let model = self.game();
        let attempt = Attempt { notes: Notes::with_id(imp.id.get()), game: model.game().clone() };
        imp.saved_at.set(model.now());
        saves.write_current(attempt, model.now());
        self.parts().left.borrow_mut().remove_unlisted_files();
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
