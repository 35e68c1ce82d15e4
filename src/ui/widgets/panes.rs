//! A board with a side panel, which goes beside it when there is room, and below it when not.

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

const WIDE: i32 = 560;
const NARROWEST_SIDE: i32 = 280;
const WIDEST_SIDE: i32 = 400;
/// In a column, the board's part takes this much of the height.
const MAIN_SHARE: f64 = 0.62;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Panes;

    #[glib::object_subclass]
    impl ObjectSubclass for Panes {
        const NAME: &str = "QuinzePanes";
        type Type = super::Panes;
        type ParentType = gtk::Widget;
    }

    impl ObjectImpl for Panes {
        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for Panes {
        fn measure(&self, orientation: Orientation, _: i32) -> (i32, i32, i32, i32) {
            let least = self.obj().first_child().map_or(0, |main| least(&main, orientation));
            (least, least, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let panes = self.obj();
            let (Some(main), Some(side)) = (panes.first_child(), panes.last_child()) else {
                return;
            };
            let place = |part: &gtk::Widget, x, y, width, height| {
                part.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
            };
            if side == main || !side.is_visible() {
                return place(&main, 0, 0, width, height);
            }
            let side_width =
                (width * 2 / 5).clamp(NARROWEST_SIDE, WIDEST_SIDE).max(least(&side, Horizontal));
            let rest = width - side_width;
            if width >= WIDE && width >= height && rest >= least(&main, Horizontal) {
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
    /// Its first child holds the board. The second, if there is one, is the panel.
    pub struct Panes(ObjectSubclass<imp::Panes>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
