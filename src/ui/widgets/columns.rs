//! A row of a table. Rows with the same weights line up without knowing of each other.

use std::cell::Cell;
use std::iter;

use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

/// This is the least space before a figure.
const GAP: i32 = 4;

/// How wide a column is.
#[derive(Clone, Copy, Debug)]
pub enum Width {
    /// A share of what the fixed columns leave.
    Weight(i32),
    Pixels(i32),
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Columns(pub Cell<&'static [Width]>);

    #[glib::object_subclass]
    impl ObjectSubclass for Columns {
        const NAME: &str = "QuinzeColumns";
        type Type = super::Columns;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("columns");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for Columns {
        fn dispose(&self) {
            while let Some(cell) = self.obj().first_child() {
                cell.unparent();
            }
        }
    }

    impl WidgetImpl for Columns {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, width: i32) -> (i32, i32, i32, i32) {
            if orientation == gtk::Orientation::Horizontal {
                return (0, 0, -1, -1);
            }
            let heights = self.places(width).into_iter().map(|(cell, _, cell_width)| {
                cell.measure(orientation, if width < 0 { -1 } else { cell_width }).1
            });
            let height = heights.max().unwrap_or(0);
            (height, height, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let mirrored = self.obj().direction() == gtk::TextDirection::Rtl;
            for (cell, x, cell_width) in self.places(width) {
                let x = if mirrored { width - x - cell_width } else { x };
                cell.size_allocate(&gtk::Allocation::new(x, 0, cell_width, height), -1);
            }
        }
    }

    impl Columns {
        /// Returns each visible cell with its start and width. A figure that is too long for its
        /// column pushes the cells before it aside, because it would be wrong if it were cut.
        fn places(&self, width: i32) -> Vec<(gtk::Widget, i32, i32)> {
            let cells = iter::successors(self.obj().first_child(), WidgetExt::next_sibling);
            let mut places: Vec<_> = cells
                .zip(self.spans(width))
                .map(|(cell, (start, width))| (cell, start, width))
                .collect();
            places.retain(|(cell, ..)| cell.should_layout());
            let mut limit = width;
            for (cell, start, width) in places.iter_mut().rev() {
                let end = limit.min(*start + *width);
                let needed = cell.measure(gtk::Orientation::Horizontal, -1).0;
                *width = needed.max(end - *start);
                *start = (end - *width).max(0);
                limit = (end - needed - GAP).min(*start);
            }
            places
        }

        /// Returns the start and the width of each column.
        fn spans(&self, width: i32) -> impl Iterator<Item = (i32, i32)> {
            let (mut weights, mut shared) = (0, width);
            for wanted in self.0.get() {
                match wanted {
                    Width::Weight(weight) => weights += weight,
                    Width::Pixels(pixels) => shared -= pixels,
                }
            }
            self.0.get().iter().scan(0, move |end, wanted| {
                let column = match *wanted {
                    Width::Weight(weight) => shared.max(0) * weight / weights,
                    Width::Pixels(pixels) => pixels,
                };
                *end += column;
                Some((*end - column, column))
            })
        }
    }
}

glib::wrapper! {
    pub struct Columns(ObjectSubclass<imp::Columns>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Columns {
    /// Widths without a cell stay empty.
    pub fn new(widths: &'static [Width], cells: impl IntoIterator<Item = gtk::Widget>) -> Self {
        let columns: Self = glib::Object::new();
        columns.imp().0.set(widths);
        cells.into_iter().take(widths.len()).for_each(|cell| cell.set_parent(&columns));
        columns
    }
}
