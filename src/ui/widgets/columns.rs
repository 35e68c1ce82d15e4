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

            let mut height = 0;
            for place in self.places(width) {
                let cell_width = if width < 0 { -1 } else { place.width };
                let (_, natural, ..) = place.cell.measure(orientation, cell_width);
                height = height.max(natural);
            }
            (height, height, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let is_mirrored = self.obj().direction() == gtk::TextDirection::Rtl;
            for place in self.places(width) {
                let x = if is_mirrored { width - place.start - place.width } else { place.start };
                place.cell.size_allocate(&gtk::Allocation::new(x, 0, place.width, height), -1);
            }
        }
    }

    /// Where a cell lies in the row.
    struct Place {
        cell: gtk::Widget,
        start: i32,
        width: i32,
    }

    impl Columns {
        /// A figure that is too long for its column pushes the cells before it aside, because it
        /// would be wrong if it were cut.
        fn places(&self, width: i32) -> Vec<Place> {
            let mut places = self.usual_places(width);
            let mut limit = width;
            for place in places.iter_mut().rev() {
                let end = limit.min(place.start + place.width);
                let (needed, ..) = place.cell.measure(gtk::Orientation::Horizontal, -1);
                place.width = needed.max(end - place.start);
                place.start = (end - place.width).max(0);
                limit = (end - needed - GAP).min(place.start);
            }
            places
        }

        /// Places the visible cells by their widths alone. A hidden cell gives up its share of the
        /// row, but keeps a width in pixels.
        fn usual_places(&self, width: i32) -> Vec<Place> {
            let cells: Vec<gtk::Widget> =
                iter::successors(self.obj().first_child(), WidgetExt::next_sibling).collect();
            let is_hidden =
                |column: usize| cells.get(column).is_some_and(|cell| !cell.should_layout());

            let mut weights = 0;
            let mut shared = width;
            for (column, wanted) in self.0.get().iter().enumerate() {
                match wanted {
                    Width::Weight(_) if is_hidden(column) => {}
                    Width::Weight(weight) => weights += weight,
                    Width::Pixels(pixels) => shared -= pixels,
                }
            }

            let mut places = Vec::new();
            let mut start = 0;
            for (cell, wanted) in cells.iter().zip(self.0.get()) {
                let width = match *wanted {
                    Width::Weight(_) if !cell.should_layout() => 0,
                    Width::Weight(weight) => shared.max(0) * weight / weights,
                    Width::Pixels(pixels) => pixels,
                };
                if cell.should_layout() {
                    places.push(Place { cell: cell.clone(), start, width });
                }
                start += width;
            }
            places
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
        for cell in cells.into_iter().take(widths.len()) {
            cell.set_parent(&columns);
        }
        columns
    }
}
