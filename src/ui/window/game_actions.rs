//! The actions on the game: dealing, pausing, and copying and pasting.

use gtk::prelude::*;
use gtk::{gio, glib};

use super::{Window, clipboard};
use crate::model::key;
use crate::ui::actions::Action;

impl Window {
    pub(super) fn install_game_actions(&self) {
        self.install_play_actions();
        self.install_clipboard_actions();
    }

    fn install_play_actions(&self) {
        let current = &self.model().current;
        let game = self.game();

        Action::NewGame.install(self, |window| window.model().current.new_game());

        let next = Action::Next.install(self, |window| window.model().current.deal_next());
        self.enable_while(&next, &game, "is-over");

        let goal = Action::Goal.install(self, |window| {
            let preferences = &window.model().preferences;
            let key = key::show_goal_of(&window.game().setup());
            preferences.set(key, !preferences.get(key));
        });
        self.enable_while_uncovered(&goal);

        let pause = Action::Pause.install(self, |window| window.game().toggle_pause());
        self.enable_while(&pause, &game, "can-pause");

        let check = Action::Check.install(self, |window| window.game().check(window.game().now()));
        self.enable_while(&check, &game, "can-check");

        let undo = Action::Undo.install(self, |window| window.game().undo(window.game().now()));
        self.enable_while(&undo, &game, "can-undo");

        let replay = Action::ReplayLast.install(self, Self::watch_last);
        self.enable_while(&replay, current, "has-result");
    }

    fn install_clipboard_actions(&self) {
        let current = &self.model().current;

        let copy_position = Action::CopyPosition.install(self, |window| {
            if !clipboard::left_to_entry(window, "clipboard.copy") {
                window.copy(&window.game().position_to_copy());
            }
        });
        self.enable_while(&copy_position, &self.game(), "can-copy");

        let copy_solution = Action::CopySolution.install(self, |window| {
            if let Some(last) = window.last_timeline() {
                window.copy(&last.solution_at(last.end()));
            }
        });
        self.enable_while(&copy_solution, current, "has-result");

        let copy_link = Action::CopyLink.install(self, |window| {
            if let Some(last) = window.last_timeline() {
                window.copy(&last.link());
            }
        });
        self.enable_while(&copy_link, current, "has-result");

        Action::CopyDailyResult.install(self, |window| {
            if let Some(result) = window.model().daily.result_to_copy() {
                window.copy(&result);
            }
        });

        let paste = Action::Paste.install(self, |window| {
            if !clipboard::left_to_entry(window, "clipboard.paste") {
                glib::spawn_future_local(window.clone().paste());
            }
        });
        self.enable_while_uncovered(&paste);
    }

    fn copy(&self, text: &str) {
        self.clipboard().set_text(text);
        self.model().messages.toast(&tr!("Copied"));
    }

    async fn paste(self) {
        if let Some(timeline) = clipboard::paste(self.upcast_ref(), self.model()).await {
            self.watch(timeline);
        }
    }

    /// Enables `action` only while no page covers the game, since such a page uses the same keys.
    pub(super) fn enable_while_uncovered(&self, action: &gio::SimpleAction) {
        self.bind_property("covered", action, "enabled").invert_boolean().sync_create().build();
    }

    /// Enables `action` while the `property` of `model` is true and nothing covers the game.
    pub(super) fn enable_while(
        &self,
        action: &gio::SimpleAction,
        model: &impl IsA<glib::Object>,
        property: &str,
    ) {
        let inputs =
            [model.property_expression_weak(property), self.property_expression_weak("covered")];
        let is_enabled = glib::closure!(|_: Option<glib::Object>, allowed: bool, covered: bool| {
            allowed && !covered
        });
        let expression = gtk::ClosureExpression::new::<bool>(inputs, is_enabled);
        expression.bind(action, "enabled", glib::Object::NONE);
    }
}
