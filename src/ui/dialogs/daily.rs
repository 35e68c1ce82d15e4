//! The daily puzzle's streak, and a calendar of the days solved.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use chrono::{Datelike, Months, NaiveDate, Weekday};
use gtk::gdk;
use gtk::glib::{self, closure_local};

use crate::i18n;
use crate::model::DailyLog;
use crate::ui::actions::Action;
use crate::ui::{announce, widgets};

/// Every month gets as many rows as the longest needs, so that the buttons stay in place.
const WEEKS: i32 = 6;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "daily.ui")]
    pub struct DailyDialog {
        #[template_child]
        pub streak: TemplateChild<gtk::Label>,
        #[template_child]
        pub month_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub days: TemplateChild<gtk::Grid>,
        #[template_child]
        pub copy_button: TemplateChild<gtk::Button>,

        pub log: OnceCell<DailyLog>,
        /// The first day of the month that shows.
        pub month: Cell<NaiveDate>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for DailyDialog {
        const NAME: &str = "QuinzeDailyDialog";
        type Type = super::DailyDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.add_binding_action(gdk::Key::Escape, gdk::ModifierType::empty(), "window.close");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for DailyDialog {}
    impl WidgetImpl for DailyDialog {}
    impl WindowImpl for DailyDialog {}
    impl AdwWindowImpl for DailyDialog {}
}

glib::wrapper! {
    pub struct DailyDialog(ObjectSubclass<imp::DailyDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

pub fn present(parent: &gtk::Window, log: &DailyLog) {
    let dialog: DailyDialog = glib::Object::builder().property("transient-for", parent).build();
    widgets::fit_dialog(&dialog, 380, 540);
    dialog.imp().log.get_or_init(|| log.clone());
    dialog.imp().month.set(log.today().with_day(1).unwrap_or_default());
    let show_again = closure_local!(
        #[watch]
        dialog,
        move |_: DailyLog, _: glib::ParamSpec| dialog.show_log()
    );
    log.connect_closure("notify", false, show_again);
    log.reload();
    dialog.show_log();
    dialog.present();
}

#[gtk::template_callbacks]
impl DailyDialog {
    fn show_log(&self) {
        let (imp, Some(log)) = (self.imp(), self.imp().log.get()) else { return };
        let month = imp.month.get();
        imp.streak.set_label(&log.streak_in_words().unwrap_or_else(|| tr!("Start a Streak")));
        imp.copy_button.set_visible(log.solved_today());
        // Translators: a month and its year, in the codes of strftime.
        imp.month_name.set_label(&i18n::format_date(month, &ptr!("month", "%OB %Y")));
        while let Some(label) = imp.days.first_child() {
            imp.days.remove(&label);
        }
        let monday = month.week(Weekday::Mon).checked_first_day().unwrap_or(month);
        for (place, day) in (0..7 * WEEKS).zip(monday.iter_days()) {
            if place < 7 {
                let name = gtk::Label::builder().label(i18n::format_date(day, "%a"));
                let name = name.ellipsize(gtk::pango::EllipsizeMode::End);
                imp.days.attach(&name.css_classes(["caption"]).build(), place, 0, 1, 1);
            }
            let label = if day.month() == month.month() { day_label(log, day) } else { blank() };
            imp.days.attach(&label, place % 7, 1 + place / 7, 1, 1);
        }
    }

    fn turn_to(&self, month: Option<NaiveDate>) {
        self.imp().month.update(|shown| month.unwrap_or(shown));
        self.show_log();
        announce::say(self, &self.imp().month_name.label());
    }

    #[template_callback]
    fn previous_month(&self) {
        self.turn_to(self.imp().month.get().checked_sub_months(Months::new(1)));
    }

    #[template_callback]
    fn next_month(&self) {
        self.turn_to(self.imp().month.get().checked_add_months(Months::new(1)));
    }

    #[template_callback]
    fn copy(&self) {
        self.transient_for().inspect(|window| Action::CopyDailyResult.activate(window));
        self.close();
    }

    #[template_callback]
    fn play(&self) {
        self.close();
        self.imp().log.get().inspect(|log| log.play());
    }
}

fn blank() -> gtk::Label {
    let label = gtk::Label::builder().accessible_role(gtk::AccessibleRole::Presentation);
    label.css_classes(["day"]).build()
}

fn day_label(log: &DailyLog, day: NaiveDate) -> gtk::Label {
    let label = gtk::Label::builder().label(day.day().to_string()).halign(gtk::Align::Center);
    let label = label.css_classes(["day", "numeric"]).build();
    if day == log.today() {
        label.add_css_class("today");
    }
    if log.is_solved(day) {
        label.add_css_class("solved");
        let description = tr!("Solved on {date}", date = i18n::date(day));
        label.update_property(&[gtk::accessible::Property::Description(&description)]);
    }
    label
}
