//! The daily puzzle's calendar: the streak, each day's result, and a way to play any day.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use chrono::{Datelike, Months, NaiveDate, Weekday};
use engine::TimeFormat;
use gtk::glib::{self, clone, closure_local};
use store::Entry;

use crate::i18n::{self, figures, translate};
use crate::model::play::daily::{self, Day};
use crate::model::preferences::Showing;
use crate::model::{DailyLog, Preferences, key};
use crate::ui::actions::Action;
use crate::ui::{announce, widgets};

/// Every month gets as many rows as the longest needs, so that the buttons stay in place.
const WEEKS: i32 = 6;

/// A lower window has the calendar beside the rest, if it is wide enough for that.
const COLUMN_HEIGHT: i32 = 560;
const SIDE_BY_SIDE_WIDTH: i32 = 580;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "daily.ui")]
    pub struct DailyDialog {
        #[template_child]
        pub window_title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub halves: TemplateChild<gtk::Box>,
        #[template_child]
        pub month_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub days: TemplateChild<gtk::Grid>,
        #[template_child]
        pub day_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub day_details: TemplateChild<gtk::Label>,
        #[template_child]
        pub replay_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub copy_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub play_button: TemplateChild<gtk::Button>,

        pub log: OnceCell<DailyLog>,
        /// A player who has hidden the clock sees no times here either.
        pub shows_times: Cell<bool>,
        /// The first day of the month that shows.
        pub month: Cell<NaiveDate>,
        pub selected: Cell<NaiveDate>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for DailyDialog {
        const NAME: &str = "QuinzeDailyDialog";
        type Type = super::DailyDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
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

pub fn present(parent: &gtk::Window, log: &DailyLog, preferences: &Preferences) {
    let dialog: DailyDialog = glib::Object::builder().property("transient-for", parent).build();
    let imp = dialog.imp();
    if parent.height() < COLUMN_HEIGHT && parent.width() >= SIDE_BY_SIDE_WIDTH {
        imp.halves.set_orientation(gtk::Orientation::Horizontal);
        widgets::fit_dialog(&dialog, 640, 360);
    } else {
        widgets::fit_dialog(&dialog, 380, COLUMN_HEIGHT);
    }

    log.check_date();
    imp.log.get_or_init(|| log.clone());
    imp.shows_times.set(preferences.get(key::SHOW_TIME) != Showing::Never);
    imp.month.set(log.today().with_day(1).unwrap_or_default());
    imp.selected.set(log.today());

    let show_again = closure_local!(
        #[watch]
        dialog,
        move |_: DailyLog| dialog.show_log()
    );
    log.connect_closure("changed", false, show_again);
    dialog.show_log();
    dialog.present();

    let greeting = [imp.window_title.subtitle(), imp.day_name.label(), imp.day_details.label()];
    announce::say(&dialog, &greeting.join("\n"));
}

#[gtk::template_callbacks]
impl DailyDialog {
    #[expect(clippy::expect_used, reason = "the only constructor sets it")]
    fn log(&self) -> &DailyLog {
        self.imp().log.get().expect("the dialog has its log")
    }

    fn show_log(&self) {
        let streak = self.log().streak_in_words().unwrap_or_else(|| tr!("Start a Streak"));
        self.imp().window_title.set_subtitle(&streak);
        self.show_month();
        self.show_selected_day();
    }

    fn show_month(&self) {
        let imp = self.imp();
        let month = imp.month.get();
        imp.month_name.set_label(&month_name(month));
        while let Some(child) = imp.days.first_child() {
            imp.days.remove(&child);
        }

        let monday = month.week(Weekday::Mon).checked_first_day().unwrap_or(month);
        for (column, day) in (0..7).zip(monday.iter_days()) {
            imp.days.attach(&weekday_label(day), column, 0, 1, 1);
        }

        // This hidden button joins the days into a group, in which only one can be chosen.
        let group = gtk::ToggleButton::new();
        for (place, day) in (0..7 * WEEKS).zip(monday.iter_days()) {
            let cell: gtk::Widget = if day.month() == month.month() {
                self.day_button(day, &group).upcast()
            } else {
                blank_day().upcast()
            };
            imp.days.attach(&cell, place % 7, 1 + place / 7, 1, 1);
        }
    }

    fn day_button(&self, day: NaiveDate, group: &gtk::ToggleButton) -> gtk::ToggleButton {
        let state = self.log().day(day);
        let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
        content.set_valign(gtk::Align::Center);
        content.append(&gtk::Label::new(Some(&day.day().to_string())));

        let button = gtk::ToggleButton::builder()
            .child(&content)
            .group(group)
            .active(day == self.imp().selected.get())
            .sensitive(state != Day::Future)
            .build();
        for class in ["flat", "day", "numeric"] {
            button.add_css_class(class);
        }
        if day == self.log().today() {
            button.add_css_class("today");
        }

        let mut name = i18n::date(day);
        if let Day::Solved(entry) = &state {
            button.add_css_class("solved");
            content.append(&self.short_result(entry));
            name = tr!("Solved on {date}", date = name);
        }
        button.update_property(&[gtk::accessible::Property::Label(&name)]);

        button.connect_clicked(clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| dialog.select(day)
        ));
        button
    }

    fn short_result(&self, entry: &Entry) -> gtk::Label {
        let text = if self.imp().shows_times.get() {
            i18n::time(entry.time, TimeFormat::WholeSeconds)
        } else {
            "✓".to_owned()
        };
        let label = gtk::Label::builder().label(text).css_classes(["day-result"]);
        label.ellipsize(gtk::pango::EllipsizeMode::End).build()
    }

    fn select(&self, day: NaiveDate) {
        self.imp().selected.set(day);
        self.show_selected_day();
        announce::say(self, &self.imp().day_details.label());
    }

    fn show_selected_day(&self) {
        let imp = self.imp();
        let day = imp.selected.get();
        let state = self.log().day(day);
        let is_today = day == self.log().today();

        imp.day_name.set_label(&if is_today { tr!("Today") } else { i18n::date(day) });
        imp.day_details.set_label(&self.details(&state));
        imp.replay_button.set_visible(matches!(&state, Day::Solved(entry) if entry.has_recording));
        imp.copy_button.set_visible(is_today && matches!(state, Day::Solved(_)));
        imp.play_button.set_label(&match state {
            Day::Waiting => tr!("_Play"),
            Day::Unfinished => tr!("C_ontinue"),
            _ => tr!("_Play as Practice"),
        });
    }

    fn details(&self, state: &Day) -> String {
        match state {
            Day::Solved(entry) => {
                let mut first_line = figures::board_name(&daily::board_of(entry));
                if self.imp().shows_times.get() {
                    first_line += &format!(" · {}", i18n::time(entry.time, TimeFormat::Tenths));
                }
                format!("{first_line}\n{}", daily::moves_in_words(entry))
            }
            Day::Waiting => translate(&engine::Mode::DAILY.summary()),
            Day::Unfinished => tr!("Your try is under way"),
            // A past puzzle may well have been solved since, as practice.
            Day::Unsolved | Day::Future => tr!("Not solved for the streak"),
        }
    }

    fn turn_to(&self, month: Option<NaiveDate>) {
        let Some(month) = month else { return };
        self.imp().month.set(month);
        self.show_month();
        announce::say(self, &month_name(month));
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
    fn watch_replay(&self) {
        let Day::Solved(entry) = self.log().day(self.imp().selected.get()) else { return };
        let Some(window) = self.transient_for() else { return };
        self.close();
        _ = window.activate_action("win.show-replay", Some(&entry.id.0.to_variant()));
    }

    #[template_callback]
    fn copy(&self) {
        if let Some(window) = self.transient_for() {
            Action::CopyDailyResult.activate(&window);
        }
        self.close();
    }

    #[template_callback]
    fn play(&self) {
        self.close();
        self.log().play(self.imp().selected.get());
    }
}

fn weekday_label(day: NaiveDate) -> gtk::Label {
    gtk::Label::builder()
        .label(i18n::format_date(day, "%a"))
        .ellipsize(gtk::pango::EllipsizeMode::End)
        .css_classes(["caption"])
        .build()
}

fn blank_day() -> gtk::Label {
    let label = gtk::Label::builder().accessible_role(gtk::AccessibleRole::Presentation);
    label.css_classes(["day"]).build()
}

/// Many languages name a month differently when it stands without a day, and not every system's
/// `strftime` knows that form.
fn month_name(month: NaiveDate) -> String {
    let year = month.year();
    match month.month() {
        // Translators: A calendar's heading. Use the form that the month has without a day.
        1 => ptr!("month", "January {year}", year = year),
        2 => ptr!("month", "February {year}", year = year),
        3 => ptr!("month", "March {year}", year = year),
        4 => ptr!("month", "April {year}", year = year),
        5 => ptr!("month", "May {year}", year = year),
        6 => ptr!("month", "June {year}", year = year),
        7 => ptr!("month", "July {year}", year = year),
        8 => ptr!("month", "August {year}", year = year),
        9 => ptr!("month", "September {year}", year = year),
        10 => ptr!("month", "October {year}", year = year),
        11 => ptr!("month", "November {year}", year = year),
        _ => ptr!("month", "December {year}", year = year),
    }
}
