//! Makes the list's rows, and keeps each showing the record in its slot.

use std::cell::Cell;

use engine::TimeFormat;
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::RecordsPage;
use super::row::{RecordRow, Texts};
use crate::figures;
use crate::i18n::{self, NO_VALUE};
use crate::model::history::{Record, RecordSlot};

pub fn new(format: TimeFormat) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        item.downcast_ref::<gtk::ListItem>().inspect(|item| set_up(item, format));
    });
    factory
}

fn record_of(item: &gtk::ListItem) -> Option<Record> {
    item.item().and_downcast::<RecordSlot>()?.record()
}

fn set_up(item: &gtk::ListItem, format: TimeFormat) {
    item.set_child(Some(&RecordRow::new(delete_button(item))));
    let watched = Cell::new(None::<(RecordSlot, glib::SignalHandlerId)>);
    item.connect_item_notify(move |item| {
        let watch = item.item().and_downcast::<RecordSlot>().map(|slot| {
            show(item, format);
            let handler = slot.connect_changed(clone!(
                #[weak]
                item,
                move |_| show(&item, format)
            ));
            (slot, handler)
        });
        if let Some((old, handler)) = watched.replace(watch) {
            old.disconnect(handler);
        }
    });
}

fn delete_button(item: &gtk::ListItem) -> gtk::Button {
    // The Delete key does the same, so that the arrow keys stay on the rows.
    let delete = gtk::Button::builder()
        .icon_name("user-trash-symbolic")
        .has_tooltip(true)
        .focusable(false)
        .has_frame(false)
        .build();
    // Setting a tooltip's text waits for the X server to say where the pointer is.
    delete.connect_query_tooltip(|_, _, _, _, tooltip| {
        tooltip.set_text(Some(&tr!("Delete")));
        true
    });
    delete.update_property(&[Property::Label(&tr!("Delete"))]);
    delete.connect_clicked(clone!(
        #[weak]
        item,
        move |button| {
            let page = button.ancestor(RecordsPage::static_type()).and_downcast::<RecordsPage>();
            if let (Some(record), Some(page)) = (record_of(&item), page) {
                glib::spawn_future_local(page.delete(record.entry.id));
            }
        }
    ));

    delete
}

fn show(item: &gtk::ListItem, format: TimeFormat) {
    let Some(row) = item.child().and_downcast::<RecordRow>() else { return };
    let record = record_of(item);
    item.set_activatable(record.is_some_and(|record| record.entry.has_recording));
    row.set_opacity(if record.is_some() { 1.0 } else { 0.0 });
    let Some(record @ Record { entry, .. }) = record else { return };
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| NO_VALUE.to_owned());
    let figures = [
        or_dash(record.place.map(|place| place.to_string())),
        figures::moves(&entry),
        or_dash(record.is_timed.then(|| i18n::time(entry.time, format))),
        or_dash(entry.day.map(i18n::date)),
    ];
    let ([place, moves, time, date], marks) = (&figures, marks(&record).join(" · "));
    let name = tr!(
        "Place {place}, moves {moves}, time {time}, date {date}",
        place = place,
        moves = moves,
        time = time,
        date = date
    );
    // From GTK 4.12 the item takes the name. There the row's parent must not be touched: it may
    // still be floating, and a passing reference would free it.
    if item.has_property("accessible-label") {
        item.set_properties(&[("accessible-label", &name), ("accessible-description", &marks)]);
    } else if let Some(widget) = row.parent() {
        widget.update_property(&[Property::Label(&name), Property::Description(&marks)]);
    }
    if record.is_latest {
        row.add_css_class("latest")
    } else {
        row.remove_css_class("latest")
    }
    row.show(Texts { figures, marks }, entry.has_recording);
}

fn marks(record: &Record) -> Vec<String> {
    let marks = record.entry.marks;
    let words = [
        record.is_latest.then(|| ptr!("solve", "Latest")),
        marks.practice.then(|| ptr!("solve", "Practice")),
        marks.paused.then(|| ptr!("solve", "Paused")),
        marks.peeked.then(|| ptr!("solve", "Peeked")),
        marks.random_missing.then(|| ptr!("solve", "Random missing tile")),
    ];
    words.into_iter().flatten().collect()
}
