//! The actions that open dialogs.

use engine::Setup;
use gtk::prelude::*;

use super::{Window, drops};
use crate::model::{AppModel, picture};
use crate::ui::actions::Action;
use crate::ui::dialogs;
use crate::ui::dialogs::import::Import;

impl Window {
    pub(super) fn install_dialogs(&self) {
        self.install_dialog(Action::Preferences, |parent, model| {
            dialogs::preferences::present(parent, &model.preferences);
        });
        self.install_dialog(Action::ChoosePicture, |parent, model| {
            choose_game(parent, model, picture::suggested_setup(model.current.chosen()));
        });
        self.install_dialog(Action::ChooseGame, |parent, model| {
            choose_game(parent, model, model.current.chosen());
        });
        self.install_dialog(Action::Daily, |parent, model| {
            dialogs::daily::present(parent, &model.daily, &model.preferences);
        });
        self.install_dialog(Action::Shortcuts, |parent, model| {
            dialogs::shortcuts::present(parent, &model.preferences);
        });
        self.install_dialog(Action::SetUpPuzzle, |parent, model| {
            dialogs::position_editor::present(parent, &model.current, &model.help);
        });
        self.install_dialog(Action::About, |parent, _| dialogs::about::present(parent));

        let continue_game = Action::ContinueGame.install(self, |window| {
            let AppModel { current, preferences, .. } = window.model();
            dialogs::left_games::present(window.upcast_ref(), current, preferences);
        });
        let current = &self.model().current;
        current.bind_property("has-left-games", &continue_game, "enabled").sync_create().build();

        self.install_file_dialogs();
    }

    fn install_dialog(&self, action: Action, present: fn(&gtk::Window, &AppModel)) {
        action.install(self, move |window| present(window.upcast_ref(), window.model()));
    }

    /// Import, export and recovery bring their own actions. A dropped file is imported too.
    fn install_file_dialogs(&self) {
        let AppModel { history, filter, messages, pictures, .. } = self.model();
        let import = Import::new(self, history, filter, messages);
        import.install(self);
        dialogs::recovery::install(&import);
        dialogs::export::install(self, history, messages);
        drops::install(self, pictures, import, messages);
    }
}

fn choose_game(parent: &gtk::Window, model: &AppModel, setup: Setup) {
    let AppModel { current, pictures, preferences, .. } = model;
    dialogs::new_game::present(parent, current, pictures, preferences, setup);
}
