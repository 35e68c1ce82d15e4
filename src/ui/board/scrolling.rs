//! Sizes a board's tiles as the preferences ask, and scrolls the board if it does not fit.

use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::view::BoardView;
use crate::model::board::zoom;
use crate::model::{BoardModel, Preferences, key};

/// `view` has to be the child of a `GtkScrolledWindow`.
pub fn attach(view: &BoardView, model: &BoardModel, preferences: &Preferences) {
    let Some(viewport) = view.viewport() else { return };
    let Some(window) = viewport.parent().and_downcast::<gtk::ScrolledWindow>() else { return };

    // The board takes the focus as a whole, and a drag on it moves tiles. So neither focusing nor
    // dragging may scroll it.
    viewport.set_scroll_to_focus(false);
    window.set_focusable(false);
    window.set_kinetic_scrolling(false);
    window.set_overlay_scrolling(false);

    // The board is not mirrored in right-to-left languages.
    window.set_direction(gtk::TextDirection::Ltr);
    viewport.set_direction(gtk::TextDirection::Ltr);
    window.hscrollbar().set_direction(gtk::TextDirection::Ltr);

    let show_gap = clone!(
        #[weak]
        view,
        move || {
            // This may be called during an allocation, when scrolling is not allowed.
            glib::idle_add_local_once(move || view.scroll_to_gap());
        }
    );
    for adjustment in [window.hadjustment(), window.vadjustment()] {
        let show_gap = show_gap.clone();
        adjustment.connect_changed(move |_| show_gap());
    }
    model.connect_replaced(move |_| show_gap());

    let window = window.downgrade();
    preferences.watch(key::TILE_SIZE, view, move |view, size| {
        let size = zoom::fixed(size);
        let policy = match size {
            Some(_) => gtk::PolicyType::Automatic,
            None => gtk::PolicyType::Never,
        };
        if let Some(window) = window.upgrade() {
            window.set_policy(policy, policy);
        }
        view.set_tile_size(size);
    });
}
