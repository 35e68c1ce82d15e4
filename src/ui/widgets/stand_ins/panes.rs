//! A board with a side panel, which goes beside it when there is room, and else below it or away.

use std::cell::Cell;

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

/// From this width on, the panel can go beside the board.
const WIDE: i32 = 560;
/// A panel that is only an extra shows where it leaves the board this width and this height.
const ROOMY_WIDTH: i32 = 460;
const ROOMY_HEIGHT: i32 = 400;
const NARROWEST_SIDE: i32 = 280;
const WIDEST_SIDE: i32 = 400;
/// In a column, the board's part takes this much of the height.
const MAIN_SHARE: f64 = 0.62;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Panes)]
    pub struct Panes {
        /// The panel is an extra, which is left out where room is short.
        #[property(get, set)]
        extra: Cell<bool>,
        /// There is room for the panel beside the board.
        #[property(get)]
        wide: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Panes {
        const NAME: &str = "QuinzePanes";
        type Type = super::Panes;
        type ParentType = gtk::Widget;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Panes {
        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for Panes {
        fn measure(&self, orientation: Orientation, _: i32) -> (i32, i32, i32, i32) {
            let Some(main) = self.obj().first_child() else {
                return (0, 0, -1, -1);
            };
            let least = least(&main, orientation);
            (least, least, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let panes = self.obj();
            let Some(main) = panes.first_child() else { return };
            let Some(side) = panes.last_child() else { return };
            let place = |part: &gtk::Widget, x, y, width, height| {
                part.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
            };

            let side_width =
                (width * 2 / 5).clamp(NARROWEST_SIDE, WIDEST_SIDE).max(least(&side, Horizontal));
            let rest = width - side_width;
            let has_room = if self.extra.get() {
                rest >= ROOMY_WIDTH && height >= ROOMY_HEIGHT
            } else {
                width >= WIDE && width >= height
            };
            let is_wide = has_room && rest >= least(&main, Horizontal);
            if self.wide.replace(is_wide) != is_wide {
                // Handlers show and hide widgets, which must not happen during an allocation.
                let panes = panes.clone();
                glib::idle_add_local_once(move || panes.notify_wide());
            }

            side.set_child_visible(is_wide || !self.extra.get());
            if !side.is_visible() || !side.is_child_visible() {
                place(&main, 0, 0, width, height);
            } else if is_wide {
                let mirrored = panes.direction() == gtk::TextDirection::Rtl;
                place(&main, if mirrored { side_width } else { 0 }, 0, rest, height);
                place(&side, if mirrored { 0 } else { rest }, 0, side_width, height);
            } else {
                let top = ((f64::from(height) * MAIN_SHARE) as i32).max(least(&main, Vertical));
                place(&main, 0, 0, width, top);
                place(&side, 0, top, width, (height - top).max(least(&side, Vertical)));
            }
        }
    }

    fn least(part: &gtk::Widget, orientation: Orientation) -> i32 {
        part.measure(orientation, -1).0
    }
}

glib::wrapper! {
    /// Its first child holds the board. The second is the panel.
    pub struct Panes(ObjectSubclass<imp::Panes>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
