//! Places the counters, the board, the notice and the buttons in a column. In a low window the board
//! stands beside the rest or, if that is too narrow, the notice shares the counters' room.

use std::cell::{Cell, RefCell};

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::ui::board::BoardView;

const SPACING: i32 = 6;
/// A lower page is short of room for the board.
const LOW: i32 = 480;
/// For the column beside the board.
const NARROWEST_SIDE: i32 = 270;
const WIDEST_SIDE: i32 = 310;
/// Wider lines of text are hard to read.
const TEXT_WIDTH: i32 = 480;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Arrangement)]
    pub struct Arrangement {
        #[property(get, set)]
        board: RefCell<Option<BoardView>>,
        /// Whether the notice has something to say.
        #[property(get, set)]
        has_notice: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Arrangement {
        const NAME: &str = "QuinzeArrangement";
        type Type = super::Arrangement;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("gamepage");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Arrangement {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().connect_has_notice_notify(WidgetExt::queue_allocate);
        }

        fn dispose(&self) {
            self.parts().iter().flatten().for_each(WidgetExt::unparent);
        }
    }

    impl WidgetImpl for Arrangement {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, orientation: Orientation, _: i32) -> (i32, i32, i32, i32) {
            let minimum = self.minimum(orientation);
            (minimum, minimum, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let Some((parts, board)) = self.parts().zip(self.obj().board()) else { return };
            let is_mirrored = self.obj().direction() == gtk::TextDirection::Rtl;
            let places = self.places(&parts, &board, width, height);
            let is_covered = places[0] == places[2] && self.has_notice.get();
            parts[0].set_opacity(if is_covered { 0.0 } else { 1.0 });
            for (part, [x, y, w, h]) in parts.iter().zip(places) {
                let x = if is_mirrored { width - x - w } else { x };
                part.size_allocate(&gtk::Allocation::new(x, y, w, h), -1);
            }
        }
    }

    impl Arrangement {
        fn parts(&self) -> Option<[gtk::Widget; 4]> {
            let (counters, buttons) = (self.obj().first_child()?, self.obj().last_child()?);
            Some([counters.clone(), counters.next_sibling()?, buttons.prev_sibling()?, buttons])
        }

        fn minimum(&self, orientation: Orientation) -> i32 {
            let least = |parts: [gtk::Widget; 4]| parts.map(|part| part.measure(orientation, -1).0);
            let [counters, stage, notice, buttons] = self.parts().map(least).unwrap_or_default();
            match orientation {
                Horizontal => counters.max(stage).max(notice).max(buttons),
                _ => stage.max(counters + notice + buttons),
            }
        }

        /// The x, y, width and height of each part.
        fn places(
            &self,
            [counters, stage, notice, buttons]: &[gtk::Widget; 4],
            board: &BoardView,
            width: i32,
            height: i32,
        ) -> [[i32; 4]; 4] {
            let heights =
                |width| [counters, notice, buttons].map(|part| part.measure(Vertical, width).1);
            let narrowest = self.minimum(Horizontal);
            // GTK allocates no widget that it has not measured.
            stage.measure(Vertical, -1);

            let text = width.min(TEXT_WIDTH).max(narrowest);
            let [counters, notice, buttons] = heights(text);
            let roomy = board.fitted(width, height - counters - notice - buttons - 2 * SPACING);
            let shared = counters.max(notice);
            let compact = board.fitted(width, height - shared - buttons);
            let beside = width - board.fitted(width, height).0 - 2 * SPACING;
            let side = beside.clamp(NARROWEST_SIDE, WIDEST_SIDE).max(narrowest);
            let sideways = board.fitted(width - side - 2 * SPACING, height);

            if height < LOW && sideways.1 > compact.1 && sideways.0 + side <= width {
                let left = (width - sideways.0 - side - 2 * SPACING).max(0) / 2;
                let [counters, notice, buttons] = heights(side);
                let x = width - left - side;
                let top = (height - counters - notice - buttons).max(0) / 2;
                return [
                    [x, top, side, counters],
                    [left, (height - sideways.1) / 2, sideways.0, sideways.1],
                    [x, top + counters, side, notice],
                    [x, top + counters + notice, side, buttons],
                ];
            }
            let line = |y: i32, length: i32| [(width - text) / 2, y, text, length];
            let buttons_at = |y: i32| line(y.min(height - buttons), buttons);
            let centred = |y: i32, board: (i32, i32)| [(width - board.0) / 2, y, board.0, board.1];
            if height < LOW && compact.1 > roomy.1 {
                let top = (height - shared - compact.1 - buttons).max(0) / 2;
                let (above, y) = (line(top, shared), top + shared);
                return [above, centred(y, compact), above, buttons_at(y + compact.1)];
            }
            let top = (height - counters - roomy.1 - notice - buttons - 2 * SPACING).max(0) / 2;
            let y = top + counters + SPACING;
            let below = y + roomy.1 + SPACING;
            [
                line(top, counters),
                centred(y, roomy),
                line(below, notice),
                buttons_at(below + notice),
            ]
        }
    }
}

glib::wrapper! {
    /// Its children are the counters, what holds the `board`, the notice, and the buttons.
    pub struct Arrangement(ObjectSubclass<imp::Arrangement>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
