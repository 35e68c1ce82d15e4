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
            let Some(children) = self.children() else {
                return (0, 0, -1, -1);
            };
            if orientation == Horizontal {
                let [first, second] = children.map(|child| child.measure(Horizontal, -1).0);
                let least = first.max(second);
                return (least, least.max(self.threshold.get()), -1, -1);
            }
            // With no width given, the answer must not exceed that for any width.
            let width = if width < 0 { i32::from(i16::MAX) } else { width };
            let [first, second] = self.places(&children, width).map(|r| r.y() + r.height());
            (first.max(second), first.max(second), -1, -1)
        }

        fn size_allocate(&self, width: i32, _height: i32, _baseline: i32) {
            let Some(children) = self.children() else { return };
            for (child, mut place) in children.iter().zip(self.places(&children, width)) {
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
            Some([first.clone(), first.next_sibling()?])
        }

        fn places(&self, children: &[gtk::Widget; 2], width: i32) -> [gtk::Allocation; 2] {
            let spacing = self.spacing.get();
            let least = children.each_ref().map(|child| child.measure(Horizontal, -1).0);
            let height = |index: usize, width: i32| {
                children[index].measure(Vertical, width.max(least[index])).1
            };
            if width < self.threshold.get().max(least[0] + spacing + least[1]) {
                let (above, below) = (height(0, width), height(1, width));
                return [(0, above), (above + spacing, below)]
                    .map(|(y, height)| gtk::Allocation::new(0, y, width, height));
            }
            let room = width - spacing;
            let first = (room / 2).clamp(least[0], room - least[1]);
            let tallest = height(0, first).max(height(1, room - first));
            [(0, first), (first + spacing, room - first)]
                .map(|(x, width)| gtk::Allocation::new(x, 0, width, tallest))
        }
    }
}

glib::wrapper! {
    pub struct Pair(ObjectSubclass<imp::Pair>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
