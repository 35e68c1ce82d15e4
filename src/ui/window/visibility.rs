//! Reports to the model what covers the game, and when the window has the focus.

use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::Window;
use crate::model::play::visibility::Covers;

impl Window {
    pub(super) fn install_visibility(&self) {
        self.connect_covered_notify(Self::report_covers);

        self.connect_is_active_notify(|window| {
            if window.is_active() {
                window.model().daily.check_date();
            } else {
                window.model().visibility.focus_lost();
            }
        });

        // Every dialog is a top-level window of its own.
        gtk::Window::toplevels().connect_items_changed(clone!(
            #[weak(rename_to = window)]
            self,
            move |toplevels, first, _, added| {
                for index in first..first + added {
                    if let Some(dialog) = toplevels.item(index).and_downcast() {
                        window.follow_dialog(&dialog);
                    }
                }
                window.report_covers();
            }
        ));
    }

    pub(super) fn report_covers(&self) {
        let toplevels = gtk::Window::list_toplevels();
        let dialogs = toplevels.iter().filter(|other| *other != self && other.is_visible()).count();
        let page = self.covered() || !self.is_on_game_page();
        self.model().visibility.set_covers(Covers { page, dialogs });
    }

    fn follow_dialog(&self, dialog: &gtk::Window) {
        dialog.connect_visible_notify(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.report_covers()
        ));
    }
}
