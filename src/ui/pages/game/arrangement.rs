//! Places the counters, the board and the buttons: in a column or, in a low and wide window, with
//! the board beside the rest.

use std::cell::RefCell;

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::ui::board::BoardView;

const SPACING: i32 = 6;
const SIDE_WIDTH: i32 = 310;
/// Wider lines of text are hard to read.
const TEXT_WIDTH: i32 = 480;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Arrangement)]
    pub struct Arrangement {
        #[property(get, set)]
        board: RefCell<Option<BoardView>>,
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
            for (part, [x, y, w, h]) in parts.iter().zip(self.places(&parts, &board, width, height))
            {
                let x = if is_mirrored { width - x - w } else { x };
                part.size_allocate(&gtk::Allocation::new(x, y, w, h), -1);
            }
        }
    }

    impl Arrangement {
        fn parts(&self) -> Option<[gtk::Widget; 3]> {
            let counters = self.obj().first_child()?;
            Some([counters.clone(), counters.next_sibling()?, self.obj().last_child()?])
        }

        fn minimum(&self, orientation: Orientation) -> i32 {
            let least = |parts: [gtk::Widget; 3]| parts.map(|part| part.measure(orientation, -1).0);
            let [counters, stage, footer] = self.parts().map(least).unwrap_or_default();
            match orientation {
                Horizontal => counters.max(stage).max(footer),
                _ => stage.max(counters + footer),
            }
        }

        fn places(
            &self,
            [counters, stage, footer]: &[gtk::Widget; 3],
            board: &BoardView,
            width: i32,
            height: i32,
        ) -> [[i32; 4]; 3] {
            let heights = |width| [counters, footer].map(|part| part.measure(Vertical, width).1);
            let narrowest = self.minimum(Horizontal);
            // GTK allocates no widget that it has not measured.
            stage.measure(Vertical, -1);

            let text = width.min(TEXT_WIDTH).max(narrowest);
            let [above, below] = heights(text).map(|height| height + SPACING);
            let upright = board.fitted(width, height - above - below);
            let side = SIDE_WIDTH.max(narrowest);
            let sideways = board.fitted(width - side - 2 * SPACING, height);

            if height < 480 && sideways.1 > upright.1 && sideways.0 + side <= width {
                let left = (width - sideways.0 - side - 2 * SPACING).max(0) / 2;
                let [above, below] = heights(side);
                let (x, top) = (width - left - side, (height - above - below).max(0) / 2);
                let stage = [left, (height - sideways.1) / 2, sideways.0, sideways.1];
                return [[x, top, side, above], stage, [x, top + above, side, below]];
            }
            let (x, top) = ((width - text) / 2, (height - above - upright.1 - below).max(0) / 2);
            [
                [x, top, text, above - SPACING],
                [(width - upright.0) / 2, top + above, upright.0, upright.1],
                [x, (top + above + upright.1).min(height - below) + SPACING, text, below - SPACING],
            ]
        }
    }
}

glib::wrapper! {
    /// Its three children are the counters, what holds the `board`, and the buttons.
    pub struct Arrangement(ObjectSubclass<imp::Arrangement>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
