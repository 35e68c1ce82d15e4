//! The bars under the header: solves that could not be saved, and a long job's progress.

use gtk::prelude::*;

use crate::model::history::History;
use crate::ui::announce;

/// Each of the two bars shows only while it has something to say.
pub fn history_bars(history: &History) -> gtk::Box {
    let bars = gtk::Box::new(gtk::Orientation::Vertical, 0);
    bars.append(&unsaved_bar(history));
    bars.append(&progress_bar(history));
    bars
}

fn unsaved_bar(history: &History) -> gtk::Box {
    let text = gtk::Label::builder()
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .xalign(0.0)
        .build();
    let bar = bar(&text, &tr!("Retry"), history, History::save_waiting);
    bar.add_css_class("unsaved");
    history.bind_property("unsaved", &bar, "visible").sync_create().build();
    history.connect_unsaved_notify(move |history| {
        if history.unsaved() > 0 {
            text.set_label(&ntr!(
                "{n} solve is waiting to be saved. {reason}",
                "{n} solves are waiting to be saved. {reason}",
                history.unsaved(),
                reason = history.trouble()
            ));
            announce::say(&text, &text.label());
        }
    });
    bar
}

fn progress_bar(history: &History) -> gtk::Box {
    let progress = gtk::ProgressBar::builder().show_text(true).valign(gtk::Align::Center).build();
    let bar = bar(&progress, &tr!("Cancel"), history, History::cancel);
    history.bind_property("progress", &progress, "fraction").build();
    history
        .bind_property("activity", &bar, "visible")
        .transform_to(|_, activity: String| Some(!activity.is_empty()))
        .sync_create()
        .build();
    history.connect_activity_notify(move |history| {
        progress.set_text(Some(&history.activity()));
        progress.update_property(&[gtk::accessible::Property::Label(&history.activity())]);
    });
    bar
}

fn bar(
    content: &impl IsA<gtk::Widget>,
    label: &str,
    history: &History,
    act: fn(&History),
) -> gtk::Box {
    let button = gtk::Button::builder()
        .label(label)
        .valign(gtk::Align::Center)
        .focus_on_click(false)
        .build();
    let history = history.clone();
    button.connect_clicked(move |_| act(&history));
    let bar = gtk::Box::builder().spacing(12).css_classes(["history-bar"]).build();
    content.set_hexpand(true);
    bar.append(content);
    bar.append(&button);
    bar
}
