//! The actions that ask for help, and the question before help costs the daily try.

use gtk::gio;
use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::Window;
use crate::model::play::help::Request;
use crate::ui::actions::Action;
use crate::ui::widgets::question::Question;

impl Window {
    pub(super) fn install_help(&self) {
        let help = &self.model().help;
        let game = self.game();

        let hint = Action::Hint.install(self, |window| {
            // A hint that nobody sees would still make the game practice.
            if window.game_page().is_mapped() {
                window.model().help.request(Request::Hint);
            }
        });
        self.enable_while(&hint, &game, "can-hint");

        let solution = Action::ShowSolution
            .install(self, |window| window.model().help.request(Request::Solution));
        self.enable_while(&solution, &game, "can-show-solution");

        let restart =
            Action::Restart.install(self, |window| window.model().help.request(Request::Restart));
        self.enable_while_uncovered(&restart);

        self.install_guide();

        help.connect_solution_granted(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.watch_solution()
        ));
        help.connect_question(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| drop(glib::spawn_future_local(window.ask_to_give_up_the_try()))
        ));
    }

    /// Adds `win.guide` and `win.aim-only`, whose states show in menus and toggle buttons.
    fn install_guide(&self) {
        let help = &self.model().help;
        let guide = gio::SimpleAction::new_stateful("guide", None, &false.to_variant());
        help.connect_guiding_notify(clone!(
            #[weak]
            guide,
            move |help| guide.set_state(&help.guiding().to_variant())
        ));
        guide.connect_activate(clone!(
            #[weak]
            help,
            move |_, _| help.request(Request::Guide)
        ));
        self.add_action(&guide);
        self.enable_while_uncovered(&guide);

        self.add_action(&gio::PropertyAction::new("aim-only", help, "aim-only"));
    }

    async fn ask_to_give_up_the_try(self) {
        let help = &self.model().help;
        let (body, give_up) = if help.pending() == Some(Request::Restart) {
            (
                tr!("A second try is practice, and does not count for your streak."),
                tr!("_Start Again"),
            )
        } else {
            (
                tr!("With help, today’s puzzle is practice, and does not count for your streak."),
                tr!("_Help Me"),
            )
        };

        let question =
            Question::new(&self, &tr!("Give Up Today’s Try?"), &body, &tr!("_Keep Trying"));
        help.answer(question.offer(&give_up).ask().await);
    }
}
