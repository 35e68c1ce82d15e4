//! The controls under a replay's board: play, step, scrub and speed.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::TimeFormat;
use gtk::accessible::Property;
use gtk::glib::{self, clone};

use super::loss_marks::LossMarks;
use crate::i18n;
use crate::model::replay::Playback;

/// Each with the decimal places to write it with.
const SPEEDS: [(f64, usize); 6] = [(0.1, 1), (0.25, 2), (0.5, 1), (1.0, 0), (2.0, 0), (4.0, 0)];
const REAL_SPEED: u32 = 3;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "transport.ui")]
    pub struct Transport {
        #[template_child]
        pub clock: TemplateChild<gtk::Label>,
        #[template_child]
        pub slider: TemplateChild<gtk::Scale>,
        #[template_child]
        pub loss_marks: TemplateChild<LossMarks>,
        #[template_child]
        pub counter: TemplateChild<gtk::Label>,
        #[template_child]
        pub play_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub speed: TemplateChild<gtk::DropDown>,

        pub slider_moved: OnceCell<glib::SignalHandlerId>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Transport {
        const NAME: &str = "QuinzeTransport";
        type Type = super::Transport;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Transport {}
    impl WidgetImpl for Transport {}
    impl BinImpl for Transport {}
}

glib::wrapper! {
    pub struct Transport(ObjectSubclass<imp::Transport>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Transport {
    pub fn bind(&self, playback: &Playback, format: TimeFormat) {
        let imp = self.imp();
        let names = SPEEDS.map(|(speed, places)| format!("{}×", i18n::decimal(speed, places)));
        imp.speed.set_model(Some(&names.into_iter().collect::<gtk::StringList>()));
        imp.speed.set_selected(REAL_SPEED);
        imp.speed
            .bind_property("selected", playback, "speed")
            .transform_to(|_, index: u32| SPEEDS.get(index as usize).map(|&(speed, _)| speed))
            .build();
        // The button inside takes the focus, so it needs the name too.
        if let Some(button) = imp.speed.first_child() {
            button.update_property(&[Property::Label(&tr!("Speed"))]);
        }

        imp.slider_moved.get_or_init(|| {
            imp.slider.connect_value_changed(clone!(
                #[weak]
                playback,
                move |slider| playback.seek(slider.value().round() as usize)
            ))
        });

        playback.connect_moment_notify(clone!(
            #[weak(rename_to = transport)]
            self,
            move |playback| transport.show_moment(playback, format)
        ));
        playback.connect_clock_notify(clone!(
            #[weak(rename_to = clock)]
            imp.clock,
            move |playback| clock.set_label(&i18n::time(playback.clock(), format))
        ));
        playback.connect_playing_notify(clone!(
            #[weak(rename_to = transport)]
            self,
            move |playback| transport.show_playing(playback.playing())
        ));
        self.show_playing(false);
        keep_left_to_right(self.upcast_ref());
    }

    /// Marks the losing moves on the slider, each as the moment after it and what it lost.
    pub fn mark_losses(&self, losses: Vec<(usize, u8)>) {
        let explanation = tr!("The orange ticks are the moves that did not help");
        let tooltip = if losses.is_empty() { None } else { Some(explanation.as_str()) };
        self.imp().slider.set_tooltip_text(tooltip);
        self.imp().loss_marks.set_losses(losses);
    }

    pub fn focus_play_button(&self) {
        self.imp().play_button.grab_focus();
    }

    fn show_moment(&self, playback: &Playback, format: TimeFormat) {
        let imp = self.imp();
        let Some(timeline) = playback.timeline() else { return };
        let moment = playback.moment();
        let end = timeline.end();

        // Both labels keep the width of their longest text, so that the slider stays still.
        imp.clock.set_visible(timeline.is_timed());
        imp.clock.set_width_chars(format.format(timeline.time_at(end)).len() as i32);
        imp.counter.set_width_chars(2 * end.to_string().len() as i32 + 2);
        imp.counter.set_label(&format!("{moment} / {end}"));

        let Some(slider_moved) = imp.slider_moved.get() else { return };
        imp.slider.block_signal(slider_moved);
        imp.slider.adjustment().configure(moment.into(), 0.0, end as f64, 1.0, page(end), 0.0);
        imp.slider.unblock_signal(slider_moved);
    }

    fn show_playing(&self, playing: bool) {
        let name = if playing { ptr!("command", "Pause") } else { ptr!("replay", "Play") };
        let icon =
            if playing { "media-playback-pause-symbolic" } else { "media-playback-start-symbolic" };
        let button = &self.imp().play_button;
        button.set_icon_name(icon);
        button.set_tooltip_text(Some(&name));
        button.update_property(&[Property::Label(&name)]);
    }
}

/// How many moves Page Up and Page Down skip.
fn page(moves: usize) -> f64 {
    (moves / 20).max(5) as f64
}

/// Time runs to the right in every language. A direction is not inherited, so each widget is told.
fn keep_left_to_right(widget: &gtk::Widget) {
    widget.set_direction(gtk::TextDirection::Ltr);
    for child in std::iter::successors(widget.first_child(), WidgetExt::next_sibling) {
        keep_left_to_right(&child);
    }
}
