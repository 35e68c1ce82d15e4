//! Moves as a bar: the part that was needed, and after it the extra moves in another colour.

use std::cell::Cell;

use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct ParBar {
        pub needed: adw::Bin,
        pub extra: adw::Bin,
        /// Where the two parts end, as fractions of the width.
        pub needed_end: Cell<f64>,
        pub extra_end: Cell<f64>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ParBar {
        const NAME: &str = "QuinzeParBar";
        type Type = super::ParBar;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("parbar");
            // The row that holds the bar gives the same figures in words.
            class.set_accessible_role(gtk::AccessibleRole::Presentation);
        }
    }

    impl ObjectImpl for ParBar {
        fn constructed(&self) {
            self.parent_constructed();
            self.extra.add_css_class("extra");
            self.extra.set_parent(&*self.obj());
            self.needed.set_parent(&*self.obj());
        }

        fn dispose(&self) {
            self.extra.unparent();
            self.needed.unparent();
        }
    }

    impl WidgetImpl for ParBar {
        /// Both parts start at the edge, and the needed part lies on top.
        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let is_mirrored = self.obj().direction() == gtk::TextDirection::Rtl;
            for (part, end) in [(&self.extra, &self.extra_end), (&self.needed, &self.needed_end)] {
                let (least, ..) = part.measure(gtk::Orientation::Horizontal, -1);
                let length = ((end.get() * f64::from(width)).round() as i32).max(least);
                let x = if is_mirrored { width - length } else { 0 };
                part.size_allocate(&gtk::Allocation::new(x, 0, length, height), -1);
            }
        }
    }
}

glib::wrapper! {
    pub struct ParBar(ObjectSubclass<imp::ParBar>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl ParBar {
    /// A bar of `longest` moves would fill the width. Without a `par`, the bar is grey.
    pub fn new(moves: f64, par: Option<f64>, longest: f64) -> Self {
        let bar: Self = glib::Object::new();
        let imp = bar.imp();
        let needed = par.unwrap_or(moves);
        imp.needed.add_css_class(if par.is_some() { "needed" } else { "unknown" });
        imp.needed_end.set(needed / longest);
        imp.extra_end.set(moves / longest);
        imp.extra.set_opacity(if moves > needed { 1.0 } else { 0.0 });
        bar
    }
}
