//! The actions without a parameter, with their names and their fixed shortcuts.

use gtk::prelude::*;
use gtk::{gio, glib};

/// Declares the enum, its list and its definitions from one table.
macro_rules! actions {
    ($($action:ident => $definition:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action),*
        }

        impl Action {
            const ALL: &[Self] = &[$(Self::$action),*];

            fn definition(self) -> (&'static str, &'static [&'static str]) {
                match self {
                    $(Self::$action => $definition),*
                }
            }
        }
    };
}

actions! {
    NewGame => ("win.new-game", &["<Control>n"]),
    Next => ("win.next", &[]),
    ContinueGame => ("win.continue-game", &[]),
    ChooseGame => ("win.choose-game", &["<Control><Shift>n"]),
    Daily => ("win.daily", &["<Control>d"]),
    CopyDailyResult => ("win.copy-daily-result", &[]),
    Restart => ("win.restart", &["<Control>r"]),
    Pause => ("win.pause", &[]),
    Goal => ("win.goal", &[]),
    Check => ("win.check", &[]),
    Undo => ("win.undo", &["<Control>z"]),
    Hint => ("win.hint", &["<Control>h"]),
    Guide => ("win.guide", &["<Control>g"]),
    ShowSolution => ("win.show-solution", &["<Control><Shift>h"]),
    ReplayLast => ("win.replay-last", &["<Control>l"]),
    CopyPosition => ("win.copy-position", &["<Control>c"]),
    CopySolution => ("win.copy-solution", &[]),
    CopyLink => ("win.copy-link", &["<Control><Shift>c"]),
    Paste => ("win.paste", &["<Control>v"]),
    ChoosePicture => ("win.choose-picture", &["<Control>p"]),
    SetUpPuzzle => ("win.set-up-puzzle", &[]),
    NewSession => ("win.new-session", &["<Control><Shift>s"]),
    GamePage => ("win.game-page", &["<Alt>1"]),
    RecordsPage => ("win.records-page", &["<Alt>2"]),
    StatisticsPage => ("win.statistics-page", &["<Alt>3"]),
    Back => ("win.back", &[]),
    FocusView => ("win.focus-view", &["F11"]),
    HowToPlay => ("win.how-to-play", &["F1"]),
    Lesson => ("win.lesson", &[]),
    PlayAfterCourse => ("win.play-after-course", &[]),
    Drills => ("win.drills", &[]),
    Puzzles => ("win.puzzles", &["<Control>u"]),
    Preferences => ("win.preferences", &["<Control>comma"]),
    Shortcuts => ("win.shortcuts", &["<Control>question"]),
    About => ("win.about", &[]),
    Close => ("window.close", &["<Control>w"]),
    Quit => ("app.quit", &["<Control>q"]),
}

impl Action {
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
        action.connect_activate(move |_, _| {
            if let Some(owner) = weak_owner.upgrade() {
                activate(&owner);
            }
        });
        owner.add_action(&action);
        action
    }

    /// Activating a disabled action does nothing.
    pub fn activate(self, origin: &impl IsA<gtk::Widget>) {
        _ = origin.activate_action(self.detailed_name(), None);
    }

    pub fn install_accelerators(application: &impl IsA<gtk::Application>) {
        for &action in Self::ALL {
            application.set_accels_for_action(action.detailed_name(), action.accelerators());
        }
    }
}
