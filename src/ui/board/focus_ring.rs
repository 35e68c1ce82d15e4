//! The board's focus ring. It shows from the Tab that reaches the board until a tile moves.
//!
//! CSS would draw it round the widget, which is often much larger than the board in it.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib::{self, clone};
use gtk::gsk;
use gtk::prelude::*;

use super::layout::Layout;
use crate::model::BoardModel;
use crate::ui::palette::Palette;

const WIDTH: f32 = 2.0;

#[derive(Default)]
pub struct FocusRing {
    has_just_arrived: Rc<Cell<bool>>,
}

impl FocusRing {
    pub fn attach(&self, view: &gtk::Widget, model: &BoardModel) {
        view.connect_has_focus_notify(clone!(
            #[strong(rename_to = has_just_arrived)]
            self.has_just_arrived,
            move |view| {
                let window = view.root().and_downcast::<gtk::Window>();
                let came_by_keys = window.is_some_and(|window| window.gets_focus_visible());
                has_just_arrived.set(view.has_focus() && view.is_mapped() && came_by_keys);
                view.queue_draw();
            }
        ));
        model.connect_moved(clone!(
            #[weak(rename_to = has_just_arrived)]
            self.has_just_arrived,
            move |_| has_just_arrived.set(false)
        ));
        view.connect_state_flags_changed(|view, before| {
            if (before ^ view.state_flags()).contains(gtk::StateFlags::FOCUS_VISIBLE) {
                view.queue_draw();
            }
        });
    }

    /// GTK hides every focus ring once the keys have been left alone for a while.
    pub fn shows_on(&self, view: &gtk::Widget) -> bool {
        self.has_just_arrived.get() && view.state_flags().contains(gtk::StateFlags::FOCUS_VISIBLE)
    }
}

pub fn draw(snapshot: &gtk::Snapshot, layout: Layout, palette: Palette) {
    let ring = gsk::RoundedRect::from_rect(layout.tray().inset_r(-1.0, -1.0), layout.tray_radius());
    snapshot.append_border(&ring, &[WIDTH; 4], &[palette.accent_text().opaque(); 4]);
}
