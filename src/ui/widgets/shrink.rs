//! Scales a figure down where it has too little room, because it would be wrong if it were cut.

use gtk::Orientation::Horizontal;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, gsk};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Shrink;

    #[glib::object_subclass]
    impl ObjectSubclass for Shrink {
        const NAME: &str = "QuinzeShrink";
        type Type = super::Shrink;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for Shrink {
        fn dispose(&self) {
            if let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for Shrink {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
            let Some(child) = self.obj().first_child() else { return (0, 0, -1, -1) };
            let (_, natural, ..) = child.measure(orientation, -1);
            let least = if orientation == Horizontal { 0 } else { natural };
            (least, natural, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let Some(child) = self.obj().first_child() else { return };
            let (needed, ..) = child.measure(Horizontal, -1);
            if needed <= width {
                child.allocate(width, height, -1, None);
                return;
            }

            let scale = width.max(1) as f32 / needed as f32;
            let transform = gsk::Transform::new().scale(scale, scale);
            child.allocate(needed, (height as f32 / scale) as i32, -1, Some(transform));
        }
    }
}

glib::wrapper! {
    pub struct Shrink(ObjectSubclass<imp::Shrink>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Shrink {
    pub fn new(child: &impl IsA<gtk::Widget>) -> Self {
        let shrink: Self = glib::Object::new();
        child.set_parent(&shrink);
        shrink
    }
}
