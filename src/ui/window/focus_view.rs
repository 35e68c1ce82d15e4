//! The focus view: the whole screen, with only the board and the clock on it.

use std::time::Duration;

use adw::subclass::prelude::*;
use gtk::glib;
use gtk::prelude::*;

use super::Window;
use crate::ui::actions::Action;

/// A window manager takes less than this to bring the window back from full screen.
const SHRINKING_TIME: Duration = Duration::from_millis(300);

impl Window {
    pub(super) fn install_focus_view(&self) {
        Action::FocusView.install(self, |window| {
            if window.focus_view() {
                window.leave_focus_view();
            } else {
                window.enter_focus_view();
            }
        });

        // The desktop can end full screen by itself.
        self.connect_fullscreened_notify(|window| {
            if !window.is_fullscreen() {
                window.set_focus_view(false);
                window.withhold_menu_key();
            }
        });
    }

    fn enter_focus_view(&self) {
        self.set_focus_view(true);
        self.set_fullscreened(true);
        self.show_game();
    }

    pub(super) fn leave_focus_view(&self) {
        if self.focus_view() {
            self.set_focus_view(false);
            self.set_fullscreened(false);
            self.withhold_menu_key();
        }
    }

    /// Keeps F10 from opening the menu for a moment.
    ///
    /// On X11 the window moves before it shrinks. Meanwhile the menu button is off the screen, and
    /// opening its menu would raise a critical in GTK.
    fn withhold_menu_key(&self) {
        let button = self.imp().menu_button.get();
        button.set_primary(false);
        self.imp().shrinking.start(async move {
            glib::timeout_future_with_priority(glib::Priority::LOW, SHRINKING_TIME).await;
            button.set_primary(true);
        });
    }
}
