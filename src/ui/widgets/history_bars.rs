//! The bars under the header: solves that could not be saved, and an import's or export's progress.

use gtk::prelude::*;

use crate::model::history::{History, Recorder, Transfers};
use crate::ui::announce;

/// Each of the two bars shows only while it has something to say.
pub fn history_bars(history: &History) -> gtk::Box {
    let bars = gtk::Box::new(gtk::Orientation::Vertical, 0);
    bars.append(&unsaved_bar(history.recorder()));
    bars.append(&progress_bar(history.transfers()));
    bars
}

fn unsaved_bar(recorder: &Recorder) -> gtk::Box {
    let text = gtk::Label::builder()
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .xalign(0.0)
        .build();
    let target = recorder.clone();
    let bar = bar(&text, &tr!("Retry"), move || target.save_waiting());
    bar.add_css_class("unsaved");

    recorder.bind_property("unsaved", &bar, "visible").sync_create().build();
    recorder.connect_notify_local(None, move |recorder, _| {
        let sentence = ntr!(
            "{n} solve is waiting to be saved. {reason}",
            "{n} solves are waiting to be saved. {reason}",
            recorder.unsaved(),
            reason = recorder.trouble()
        );
        if recorder.unsaved() == 0 {
            text.set_label("");
        } else if text.label() != sentence {
            text.set_label(&sentence);
            announce::say(&text, &sentence);
        }
    });
    bar
}

fn progress_bar(transfers: &Transfers) -> gtk::Box {
    let progress = gtk::ProgressBar::builder().show_text(true).valign(gtk::Align::Center).build();
    let target = transfers.clone();
    let bar = bar(&progress, &tr!("Cancel"), move || target.cancel());

    transfers.bind_property("progress", &progress, "fraction").build();
    transfers
        .bind_property("activity", &bar, "visible")
        .transform_to(|_, activity: String| Some(!activity.is_empty()))
        .sync_create()
        .build();
    transfers.connect_activity_notify(move |transfers| {
        progress.set_text(Some(&transfers.activity()));
        progress.update_property(&[gtk::accessible::Property::Label(&transfers.activity())]);
    });
    bar
}

/// A bar with one button after its content.
fn bar(content: &impl IsA<gtk::Widget>, label: &str, on_click: impl Fn() + 'static) -> gtk::Box {
    let button = gtk::Button::builder()
        .label(label)
        .valign(gtk::Align::Center)
        .focus_on_click(false)
        .build();
    button.connect_clicked(move |_| on_click());

    let bar = gtk::Box::builder().spacing(12).css_classes(["history-bar"]).build();
    content.set_hexpand(true);
    bar.append(content);
    bar.append(&button);
    bar
}
