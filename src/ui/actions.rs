//! Every action, with its name and its fixed shortcuts.

use gtk::prelude::*;
use gtk::{gio, glib};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewGame,
    Restart,
    Pause,
    Goal,
    Check,
    Undo,
    Hint,
    ShowSolution,
    ReplayLast,
    CopyPosition,
    CopySolution,
    CopyLink,
    Paste,
    ChoosePicture,
    GamePage,
    RecordsPage,
    StatisticsPage,
    FocusView,
    Lesson,
    Preferences,
    Shortcuts,
    About,
    Close,
    Quit,
}

impl Action {
    const ALL: [Self; 24] = [
        Self::NewGame,
        Self::Restart,
        Self::Pause,
        Self::Goal,
        Self::Check,
        Self::Undo,
        Self::Hint,
        Self::ShowSolution,
        Self::ReplayLast,
        Self::CopyPosition,
        Self::CopySolution,
        Self::CopyLink,
        Self::Paste,
        Self::ChoosePicture,
        Self::GamePage,
        Self::RecordsPage,
        Self::StatisticsPage,
        Self::FocusView,
        Self::Lesson,
        Self::Preferences,
        Self::Shortcuts,
        Self::About,
        Self::Close,
        Self::Quit,
    ];

    fn definition(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::NewGame => ("win.new-game", &["<Control>n"]),
            Self::Restart => ("win.restart", &["<Control>r"]),
            Self::Pause => ("win.pause", &[]),
            Self::Goal => ("win.goal", &[]),
            Self::Check => ("win.check", &[]),
            Self::Undo => ("win.undo", &["<Control>z"]),
            Self::Hint => ("win.hint", &["<Control>h"]),
            Self::ShowSolution => ("win.show-solution", &["<Control><Shift>h"]),
            Self::ReplayLast => ("win.replay-last", &["<Control>l"]),
            Self::CopyPosition => ("win.copy-position", &["<Control>c"]),
            Self::CopySolution => ("win.copy-solution", &[]),
            Self::CopyLink => ("win.copy-link", &["<Control><Shift>c"]),
            Self::Paste => ("win.paste", &["<Control>v"]),
            Self::ChoosePicture => ("win.choose-picture", &["<Control>p"]),
            Self::GamePage => ("win.game-page", &["<Alt>1"]),
            Self::RecordsPage => ("win.records-page", &["<Alt>2"]),
            Self::StatisticsPage => ("win.statistics-page", &["<Alt>3"]),
            Self::FocusView => ("win.focus-view", &["F11"]),
            Self::Lesson => ("win.lesson", &["F1"]),
            Self::Preferences => ("win.preferences", &["<Control>comma"]),
            Self::Shortcuts => ("win.shortcuts", &["<Control>question"]),
            Self::About => ("win.about", &[]),
            Self::Close => ("window.close", &["<Control>w"]),
            Self::Quit => ("app.quit", &["<Control>q"]),
        }
    }

    /// The name with its scope, as templates spell it.
    pub fn detailed_name(self) -> &'static str {
        self.definition().0
    }

    pub fn accelerators(self) -> &'static [&'static str] {
        self.definition().1
    }

    /// Adds the action to `owner`, a window or the application. Keep the result to disable it.
    pub fn install<O: IsA<gio::ActionMap> + IsA<glib::Object>>(
        self,
        owner: &O,
        activate: impl Fn(&O) + 'static,
    ) -> gio::SimpleAction {
        let name = self.detailed_name().rsplit('.').next().unwrap_or_default();
        let action = gio::SimpleAction::new(name, None);
        let weak_owner = owner.downgrade();
        action.connect_activate(move |_, _| weak_owner.upgrade().iter().for_each(&activate));
        owner.add_action(&action);
        action
    }

    /// Does nothing while the action is disabled.
    pub fn activate(self, origin: &impl IsA<gtk::Widget>) {
        _ = origin.activate_action(self.detailed_name(), None);
    }

    pub fn install_accelerators(application: &impl IsA<gtk::Application>) {
        for action in Self::ALL {
            application.set_accels_for_action(action.detailed_name(), action.accelerators());
        }
    }
}
