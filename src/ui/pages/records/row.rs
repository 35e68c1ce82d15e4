//! One solve in the list. The list keeps some 200 rows and GTK restyles them all when the focus
//! moves, so a row draws its own text instead of holding a label for each figure.

use std::cell::{OnceCell, RefCell};

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{Orientation, glib, graphene, pango};

use crate::ui::history;
use crate::ui::widgets::Width::{Pixels, Weight};
use crate::ui::widgets::{Width, column_spans};

/// Place, moves, time, date, the sign of a replay, and Delete.
pub const WIDTHS: [Width; 6] =
    [Weight(48), Weight(62), Weight(80), Weight(84), Pixels(22), Pixels(44)];

/// The scale and the weight of a font.
type Style = (f64, pango::Weight);

const FIGURES: [Style; 4] = [
    (0.9, pango::Weight::Normal),
    (1.0, pango::Weight::Normal),
    (1.0, pango::Weight::Bold),
    (0.9, pango::Weight::Normal),
];
/// The least space between two figures.
const GAP: i32 = 6;
const MARKS: Style = (0.8, pango::Weight::Normal);
/// The marks reach up into the space under the figures, and leave some below them.
const MARKS_OVERLAP: i32 = 12;
const MARKS_MARGIN: i32 = 4;

#[derive(Default, PartialEq)]
pub struct Texts {
    /// Place, moves, time and date.
    pub figures: [String; 4],
    /// A small second line, if it is not empty.
    pub marks: String,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct RecordRow {
        pub texts: RefCell<Texts>,
        pub delete: OnceCell<gtk::Button>,
        pub replay_sign: OnceCell<gtk::Image>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RecordRow {
        const NAME: &str = "QuinzeRecordRow";
        type Type = super::RecordRow;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("record");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for RecordRow {
        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for RecordRow {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, orientation: Orientation, _: i32) -> (i32, i32, i32, i32) {
            if orientation == Orientation::Horizontal {
                return (0, 0, -1, -1);
            }
            let marks = self.marks().map(|text| text.pixel_size().1 - MARKS_OVERLAP + MARKS_MARGIN);
            let height = self.line_height() + marks.unwrap_or(0).max(0);
            (height, height, -1, -1)
        }

        fn size_allocate(&self, _: i32, _: i32, _baseline: i32) {
            let children: [Option<&gtk::Widget>; 2] = [
                self.replay_sign.get().map(Cast::upcast_ref),
                self.delete.get().map(Cast::upcast_ref),
            ];
            for (child, (x, width)) in children.into_iter().zip(self.spans().skip(FIGURES.len())) {
                if let Some(child) = child.filter(|child| child.should_layout()) {
                    let width = width.max(child.measure(Orientation::Horizontal, -1).0);
                    child.size_allocate(&gtk::Allocation::new(x, 0, width, self.line_height()), -1);
                }
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let (texts, height) = (self.texts.borrow(), self.line_height());
            let columns = texts.figures.iter().zip(FIGURES).zip(self.spans());
            for (column, ((text, style), span)) in columns.enumerate() {
                let room = if column == 0 { span.1 } else { span.1 - GAP };
                let text = self.figure(text, style, room);
                self.draw(snapshot, &text, span, (height - text.pixel_size().1) / 2, column == 0);
            }
            if let Some(marks) = self.marks() {
                if marks.pixel_size().0 > self.obj().width() {
                    marks.set_ellipsize(pango::EllipsizeMode::End);
                    marks.set_width(self.obj().width() * pango::SCALE);
                }
                self.draw(snapshot, &marks, (0, self.obj().width()), height - MARKS_OVERLAP, true);
            }
            self.parent_snapshot(snapshot);
        }
    }

    impl RecordRow {
        /// The style sheet makes the button high enough for a finger and for the text.
        fn line_height(&self) -> i32 {
            self.delete.get().map_or(0, |button| button.measure(Orientation::Vertical, -1).0)
        }

        fn spans(&self) -> impl Iterator<Item = (i32, i32)> {
            column_spans(&WIDTHS, self.obj().width(), self.obj().direction())
        }

        fn marks(&self) -> Option<pango::Layout> {
            let marks = &self.texts.borrow().marks;
            (!marks.is_empty()).then(|| self.layout(marks, MARKS))
        }

        /// A figure that is too long for its column is set smaller: cut short, it would be wrong.
        fn figure(&self, text: &str, (scale, weight): Style, room: i32) -> pango::Layout {
            let layout = self.layout(text, (scale, weight));
            match f64::from(room.max(1)) / f64::from(layout.pixel_size().0) {
                share if share < 1.0 => self.layout(text, (scale * share, weight)),
                _ => layout,
            }
        }

        fn layout(&self, text: &str, (scale, weight): Style) -> pango::Layout {
            let attributes = pango::AttrList::new();
            attributes.insert(pango::AttrFloat::new_scale(scale));
            attributes.insert(pango::AttrInt::new_weight(weight));
            attributes.insert(pango::AttrFontFeatures::new("tnum"));
            let layout = self.obj().create_pango_layout(Some(text));
            layout.set_attributes(Some(&attributes));
            layout
        }

        /// Sets `text` at the start or the end of a span.
        fn draw(
            &self,
            snapshot: &gtk::Snapshot,
            text: &pango::Layout,
            (x, width): (i32, i32),
            y: i32,
            at_start: bool,
        ) {
            let at_left = at_start != (self.obj().direction() == gtk::TextDirection::Rtl);
            let x = if at_left { x } else { x + width - text.pixel_size().0 };
            snapshot.save();
            snapshot.translate(&graphene::Point::new(x as f32, y as f32));
            snapshot.append_layout(text, &self.obj().style_context().color());
            snapshot.restore();
        }
    }
}

glib::wrapper! {
    pub struct RecordRow(ObjectSubclass<imp::RecordRow>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl RecordRow {
    pub fn new(delete: gtk::Button) -> Self {
        let row: Self = glib::Object::new();
        row.imp().delete.get_or_init(|| delete).set_parent(&row);
        row
    }

    pub fn press_delete(&self) {
        self.imp().delete.get().inspect(|button| button.emit_clicked());
    }

    pub fn show(&self, texts: Texts, has_replay: bool) {
        let imp = self.imp();
        if *imp.texts.borrow() != texts {
            let changes_height = imp.texts.borrow().marks.is_empty() != texts.marks.is_empty();
            imp.texts.replace(texts);
            if changes_height { self.queue_resize() } else { self.queue_draw() }
        }
        if has_replay && imp.replay_sign.get().is_none() {
            imp.replay_sign.get_or_init(history::replay_sign).set_parent(self);
        }
        imp.replay_sign.get().inspect(|sign| sign.set_visible(has_replay));
    }
}
