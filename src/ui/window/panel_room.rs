//! Widens the window when the session panel is switched on, since a narrow one would not show it.

use gtk::prelude::*;

use super::Window;
use crate::model::key;

/// This leaves the board as large as it is in a window of the usual size.
const WIDTH_WITH_PANEL: i32 = 900;
/// A narrower window was made so on purpose, and stays so.
const NARROWEST_TO_WIDEN: i32 = 500;

impl Window {
    pub(super) fn install_panel_room(&self) {
        self.model().preferences.watch(key::SHOW_SESSION, self, |window, shows_session| {
            // At the start, the window has the size that the player left it with.
            if shows_session && window.is_mapped() {
                window.widen_for_panel();
            }
        });
    }

    fn widen_for_panel(&self) {
        let (width, height) = self.default_size();
        let needs_room = (NARROWEST_TO_WIDEN..WIDTH_WITH_PANEL).contains(&width);
        if needs_room && self.monitor_width() >= WIDTH_WITH_PANEL {
            self.set_default_size(WIDTH_WITH_PANEL, height);
        }
    }

    fn monitor_width(&self) -> i32 {
        let Some(surface) = self.surface() else { return 0 };
        let Some(monitor) = surface.display().monitor_at_surface(&surface) else { return 0 };
        monitor.geometry().width()
    }
}
