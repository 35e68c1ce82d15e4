//! Ticks under the slider, one for each move that lost. A move that lost two has a longer one.

use std::cell::RefCell;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{glib, graphene};

const TICK_WIDTH: f32 = 2.0;
/// The length of a tick for each move lost.
const TICK_LENGTH: f32 = 4.0;
/// The room between the slider's track and the ticks.
const TICK_GAP: f32 = 3.0;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::LossMarks)]
    pub struct LossMarks {
        /// The slider that this widget lies over.
        #[property(get, set)]
        slider: glib::WeakRef<gtk::Scale>,

        /// The moment after each losing move, with what it lost.
        pub losses: RefCell<Vec<(usize, u8)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LossMarks {
        const NAME: &str = "QuinzeLossMarks";
        type Type = super::LossMarks;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("lossmarks");
            class.set_accessible_role(gtk::AccessibleRole::Presentation);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for LossMarks {}

    impl WidgetImpl for LossMarks {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let marks = self.obj();
            let Some(slider) = marks.slider() else { return };
            let track = slider.range_rect();
            let corner =
                graphene::Point::new(track.x() as f32, (track.y() + track.height()) as f32);
            let Some(corner) = slider.compute_point(&*marks, &corner) else { return };

            let color = marks.style_context().color();
            let per_move = track.width() as f32 / slider.adjustment().upper().max(1.0) as f32;
            for &(moment, lost) in self.losses.borrow().iter() {
                let x = (corner.x() + moment as f32 * per_move - TICK_WIDTH / 2.0).round();
                let length = TICK_LENGTH * f32::from(lost);
                let tick = graphene::Rect::new(x, corner.y() + TICK_GAP, TICK_WIDTH, length);
                snapshot.append_color(&color, &tick);
            }
        }
    }
}

glib::wrapper! {
    pub struct LossMarks(ObjectSubclass<imp::LossMarks>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl LossMarks {
    pub fn set_losses(&self, losses: Vec<(usize, u8)>) {
        self.imp().losses.replace(losses);
        self.queue_draw();
    }
}
