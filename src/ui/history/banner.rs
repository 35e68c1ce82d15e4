//! The bars under the header: solves that could not be saved, and a long job's progress.

use gtk::glib::{self, clone};
use gtk::prelude::*;

use crate::model::history::History;
use crate::ui::announce;
use crate::ui::window::Window;

/// Each bar is built when it is first needed, so that start-up does not pay for it.
pub fn install(window: &Window) {
    let history = &window.model().history;
    on_first_change(window, history, "unsaved", unsaved_bar);
    on_first_change(window, history, "activity", progress_bar);
}

fn on_first_change(
    window: &Window,
    history: &History,
    property: &str,
    build: fn(&History) -> gtk::Box,
) {
    let waiting = std::cell::Cell::new(Some(window.downgrade()));
    history.connect_notify_local(Some(property), move |history, _| {
        if let Some(window) = waiting.take().and_then(|window| window.upgrade()) {
            window.add_bar(&build(history));
        }
    });
}

fn bar(
    class: &str,
    content: &impl IsA<gtk::Widget>,
    button: &str,
    pressed: impl Fn() + 'static,
) -> gtk::Box {
    let bar = gtk::Box::builder().spacing(12).css_classes(["history-bar", class]).build();
    let button = gtk::Button::builder()
        .label(button)
        .valign(gtk::Align::Center)
        .focus_on_click(false)
        .build();
    button.connect_clicked(move |_| pressed());
    content.set_hexpand(true);
    bar.append(content);
    bar.append(&button);
    bar
}

fn unsaved_bar(history: &History) -> gtk::Box {
    let text = gtk::Label::builder()
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .xalign(0.0)
        .build();
    let bar = bar(
        "unsaved",
        &text,
        &tr!("Retry"),
        clone!(
            #[weak]
            history,
            move || history.save_waiting()
        ),
    );
    let update = clone!(
        #[weak]
        bar,
        move |history: &History| {
            bar.set_visible(history.unsaved() > 0);
            if history.unsaved() > 0 {
                text.set_label(&ntr!(
                    "{n} solve is waiting to be saved. {reason}",
                    "{n} solves are waiting to be saved. {reason}",
                    history.unsaved(),
                    reason = history.trouble()
                ));
                announce::say(&bar, &text.label());
            }
        }
    );
    // Once the bar is in the window, from where it can be heard.
    glib::idle_add_local_once(clone!(
        #[weak]
        history,
        move || {
            update(&history);
            history.connect_unsaved_notify(update);
        }
    ));
    bar
}

fn progress_bar(history: &History) -> gtk::Box {
    let progress = gtk::ProgressBar::builder().show_text(true).valign(gtk::Align::Center).build();
    history.bind_property("progress", &progress, "fraction").sync_create().build();
    let bar = bar(
        "progress",
        &progress,
        &tr!("Cancel"),
        clone!(
            #[weak]
            history,
            move || history.cancel()
        ),
    );
    let update = clone!(
        #[weak]
        bar,
        move |history: &History| {
            let activity = history.activity();
            bar.set_visible(!activity.is_empty());
            progress.set_text(Some(&activity));
            progress.update_property(&[gtk::accessible::Property::Label(&activity)]);
        }
    );
    update(history);
    history.connect_activity_notify(update);
    bar
}
