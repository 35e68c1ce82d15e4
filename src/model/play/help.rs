//! All help with the game on the board: a hint, the guide that gives one after every move, and the
//! solution. Help makes a game practice, so a try at the daily puzzle gets none without a question.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::LazyLock;

use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::current_game::CurrentGame;
use super::game::GameModel;
use super::hint::{self, Words};
use super::left_games::is_daily_try;
use crate::model::board::marks::HintMarks;
use crate::model::support::signals::{plain_signals, publish};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Hint,
    /// Turns the guide on, or off.
    Guide,
    Solution,
    /// Starts the same shuffle again, with all that the player has learnt of it.
    Restart,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Help)]
    pub struct Help {
        #[property(get, construct_only)]
        current: OnceCell<CurrentGame>,
        /// The guide is on. It stays on from one game to the next.
        #[property(get)]
        pub guiding: Cell<bool>,
        /// The guide shows which tile goes where, and leaves the moves to the player.
        #[property(get, set)]
        aim_only: Cell<bool>,

        /// The hint that shows.
        pub words: RefCell<Option<Words>>,
        /// The request that waits for the player's answer.
        pub pending: Cell<Option<Request>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Help {
        const NAME: &str = "QuinzeHelp";
        type Type = super::Help;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Help {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 3]> = LazyLock::new(|| {
                ["hint-changed", "question", "solution-granted"]
                    .map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct Help(ObjectSubclass<imp::Help>);
}

impl Help {
    pub fn new(current: &CurrentGame) -> Self {
        let help: Self = glib::Object::builder().property("current", current).build();
        current.game().connect_updated(clone!(
            #[weak]
            help,
            move |_| help.follow_game()
        ));
        current.game().connect_started(clone!(
            #[weak]
            help,
            move |_| help.follow_new_game()
        ));
        help.connect_aim_only_notify(Self::renew_guidance);
        help
    }

    plain_signals! {
        /// [`Help::words`] has changed, or the same hint was asked for again.
        connect_hint_changed => "hint-changed",
        /// [`Help::pending`] would cost the daily try, and waits for [`Help::answer`].
        connect_question => "question",
        /// The solution is to be shown.
        connect_solution_granted => "solution-granted",
    }

    /// The hint that the board shows, in words.
    pub fn words(&self) -> Option<Words> {
        self.imp().words.borrow().clone()
    }

    pub fn pending(&self) -> Option<Request> {
        self.imp().pending.get()
    }

    pub fn request(&self, request: Request) {
        if self.would_cost_the_try(request) {
            self.imp().pending.set(Some(request));
            self.emit_by_name::<()>("question", &[]);
        } else {
            self.grant(request);
        }
    }

    pub fn answer(&self, gives_up_the_try: bool) {
        let Some(request) = self.imp().pending.take() else { return };
        if gives_up_the_try {
            let game = self.game();
            game.mark_practice();
            // The question has paused the game.
            game.resume(game.now());
            self.grant(request);
        }
    }

    /// Turns the guide on for a game that is practice already.
    pub fn start_guiding(&self) {
        self.set_guiding(true);
    }

    fn game(&self) -> GameModel {
        self.current().game()
    }

    fn would_cost_the_try(&self, request: Request) -> bool {
        let model = self.game();
        let game = model.game();
        // Restarting a puzzle that has no move yet changes nothing.
        is_daily_try(&game) && (request != Request::Restart || game.is_under_way())
    }

    fn grant(&self, request: Request) {
        match request {
            Request::Hint => self.show_hint(false),
            Request::Guide => self.set_guiding(!self.guiding()),
            Request::Solution => self.emit_by_name::<()>("solution-granted", &[]),
            Request::Restart => self.current().same_shuffle_again(),
        }
    }

    fn set_guiding(&self, guiding: bool) {
        publish!(self, guiding = guiding);
        self.renew_guidance();
    }

    fn renew_guidance(&self) {
        self.game().board().clear_marks();
        self.follow_game();
    }

    fn follow_new_game(&self) {
        // Another launch can bring another game while the question is open.
        self.imp().pending.set(None);

        // The guide was turned on for another game, and must not cost a continued one its rank.
        let game = self.game();
        let is_continued = game.game().is_under_way();
        if is_continued && !game.game().marks().practice {
            publish!(self, guiding = false);
        }
    }

    /// A hint lasts until the next move or pause. The guide then gives another.
    fn follow_game(&self) {
        let game = self.game();
        if self.guiding() && is_daily_try(&game.game()) {
            publish!(self, guiding = false);
        }

        let still_applies = game.can_hint() && !game.board().marks().is_empty();
        if still_applies {
            return;
        }
        if self.guiding() && game.can_hint() {
            self.show_hint(self.aim_only());
        } else {
            self.hide_hint();
        }
    }

    fn show_hint(&self, aim_only: bool) {
        let game = self.game();
        let hint = solver::hint(game.game().board(), game.game().goal());
        let Some(hint) = hint else { return self.hide_hint() };
        if !game.can_hint() {
            return self.hide_hint();
        }

        let board = game.board();
        if aim_only {
            board.set_marks(HintMarks::of_aim(hint));
            self.imp().words.replace(Some(hint::aim_words(hint)));
        } else {
            board.set_marks(HintMarks::of_hint(hint));
            self.imp().words.replace(Some(hint::push_words(&board.board(), hint)));
        }
        game.mark_practice();
        self.emit_by_name::<()>("hint-changed", &[]);
    }

    fn hide_hint(&self) {
        if self.imp().words.take().is_some() {
            self.game().board().clear_marks();
            self.emit_by_name::<()>("hint-changed", &[]);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::Direction::{Left, Right};
    use engine::Phase;

    use super::*;
    use crate::model::play::current_game::testing::Player;
    use crate::model::support::testing::run;

    #[test]
    fn the_guide_leads_through_one_game_after_another_until_it_is_turned_off() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let game = current.game();
            let help = Help::new(&current);
            help.request(Request::Guide);
            while let Some(push) = game.board().marks().arrow {
                player.play(&current, &[push.direction]);
            }
            assert_eq!(game.phase(), Phase::Solved);

            current.new_game();
            help.set_aim_only(true);
            assert!(help.words().is_some() && game.board().marks().flag.is_some());
            assert_eq!(game.board().marks().arrow, None);

            help.request(Request::Guide);
            assert!(help.words().is_none() && game.board().marks().is_empty());
            current.new_game();
            assert!(!game.game().marks().practice);
        });
    }

    #[test]
    fn the_guide_steps_aside_for_the_daily_puzzle() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let help = Help::new(&current);
            help.request(Request::Guide);
            current.deal(player.setup("daily", 3));
            assert!(!help.guiding() && help.words().is_none());
            assert!(!current.game().game().marks().practice);
        });
    }

    #[test]
    fn a_daily_try_is_given_up_only_if_the_player_agrees() {
        run(async {
            for request in [Request::Hint, Request::Guide, Request::Solution, Request::Restart] {
                let player = Player::new();
                let current = player.launch();
                let help = Help::new(&current);
                current.deal(player.setup("daily", 4));
                player.play(&current, &[Left, Right]);

                for agrees in [false, true] {
                    help.request(request);
                    assert_eq!(help.pending(), Some(request));
                    help.answer(agrees);
                    assert_eq!(current.game().game().marks().practice, agrees);
                }
            }
        });
    }

    #[test]
    fn a_solved_daily_has_no_try_to_give_up() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let help = Help::new(&current);
            current.deal(player.setup("daily", 2));
            player.solve_2x2(&current);
            help.request(Request::Guide);
            assert!(help.pending().is_none() && help.guiding());
        });
    }
}
