//! Two widgets side by side, or one above the other where room is short.

use std::cell::Cell;

use gtk::Orientation::{Horizontal, Vertical};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Pair)]
    pub struct Pair {
        /// The least width at which the two sit side by side.
        #[property(get, set)]
        threshold: Cell<i32>,
        #[property(get, set)]
        spacing: Cell<i32>,
        /// How wide the second is beside the first. With 0, each has half of the room.
        #[property(get, set)]
        second_width: Cell<i32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Pair {
        const NAME: &str = "QuinzePair";
        type Type = super::Pair;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Pair {
        fn dispose(&self) {
            self.children().iter().flatten().for_each(WidgetExt::unparent);
        }
    }

    impl WidgetImpl for Pair {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, width: i32) -> (i32, i32, i32, i32) {
            let Some([first, second]) = self.children() else {
                return (0, 0, -1, -1);
            };
            if orientation == Horizontal {
                let least = least_width(&first).max(least_width(&second));
                return (least, least.max(self.threshold.get()), -1, -1);
            }

            // With no width given, the answer must not exceed that for any width.
            let width = if width < 0 { i32::from(i16::MAX) } else { width };
            let [_, last] = self.places(&first, &second, width);
            let height = last.y() + last.height();
            (height, height, -1, -1)
        }

        fn size_allocate(&self, width: i32, _height: i32, _baseline: i32) {
            let Some([first, second]) = self.children() else { return };
            let places = self.places(&first, &second, width);
            for (child, mut place) in [first, second].iter().zip(places) {
                if self.obj().direction() == gtk::TextDirection::Rtl {
                    place.set_x(width - place.x() - place.width());
                }
                child.size_allocate(&place, -1);
            }
        }
    }

    impl Pair {
        fn children(&self) -> Option<[gtk::Widget; 2]> {
            let first = self.obj().first_child()?;
            let second = first.next_sibling()?;
            Some([first, second])
        }

        fn places(
            &self,
            first: &gtk::Widget,
            second: &gtk::Widget,
            width: i32,
        ) -> [gtk::Allocation; 2] {
            let spacing = self.spacing.get();
            let least_first = least_width(first);
            let least_second = least_width(second);

            if width < self.threshold.get().max(least_first + spacing + least_second) {
                let above = height_at(first, width);
                return [
                    gtk::Allocation::new(0, 0, width, above),
                    gtk::Allocation::new(0, above + spacing, width, height_at(second, width)),
                ];
            }

            let room = width - spacing;
            let wanted = match self.second_width.get() {
                0 => room / 2,
                pixels => pixels,
            };
            let second_width = wanted.clamp(least_second, room - least_first);
            let first_width = room - second_width;
            let height = height_at(first, first_width).max(height_at(second, second_width));
            [
                gtk::Allocation::new(0, 0, first_width, height),
                gtk::Allocation::new(first_width + spacing, 0, second_width, height),
            ]
        }
    }

    fn least_width(widget: &gtk::Widget) -> i32 {
        let (least, ..) = widget.measure(Horizontal, -1);
        least
    }

    fn height_at(widget: &gtk::Widget, width: i32) -> i32 {
        let (_, natural, ..) = widget.measure(Vertical, width.max(least_width(widget)));
        natural
    }
}

glib::wrapper! {
    pub struct Pair(ObjectSubclass<imp::Pair>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Pair {
    pub fn new(
        first: &impl IsA<gtk::Widget>,
        second: &impl IsA<gtk::Widget>,
        threshold: i32,
    ) -> Self {
        let pair: Self = glib::Object::builder().property("threshold", threshold).build();
        first.set_parent(&pair);
        second.set_parent(&pair);
        pair
    }
}
