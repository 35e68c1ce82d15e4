//! One solve in the list. The list keeps some 200 rows, so each is kept light.

use std::cell::Cell;
use std::rc::Rc;

use engine::TimeFormat;
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::RecordsPage;
use crate::figures;
use crate::i18n::{self, NO_VALUE};
use crate::model::history::{Record, RecordSlot};
use crate::ui::history::Width::{Pixels, Weight};
use crate::ui::history::{Columns, Width};

/// Place, moves, time, date, the sign of a replay, and Delete.
pub const WIDTHS: [Width; 6] =
    [Weight(46), Weight(66), Weight(77), Weight(85), Pixels(22), Pixels(44)];

pub fn factory(format: TimeFormat) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        item.downcast_ref::<gtk::ListItem>().inspect(|item| set_up(item, format));
    });
    factory
}

/// Presses the Delete button of a row.
pub fn delete(row: &gtk::Widget) {
    row.first_child()
        .and_then(|columns| columns.last_child())
        .and_downcast::<gtk::Button>()
        .inspect(|button| button.emit_clicked());
}

struct Row {
    root: gtk::Box,
    cells: [gtk::Inscription; 4],
    replay: gtk::Image,
    marks: gtk::Inscription,
    format: TimeFormat,
}

fn set_up(item: &gtk::ListItem, format: TimeFormat) {
    let text = |xalign| {
        let cell = gtk::Inscription::builder().xalign(xalign).yalign(0.5).min_chars(0);
        cell.text_overflow(gtk::InscriptionOverflow::EllipsizeEnd).build()
    };
    let cells = [0.0, 1.0, 1.0, 1.0].map(text);
    for (cell, class) in cells.iter().zip(["place", "moves", "time", "date"]) {
        cell.add_css_class(class);
        // Measuring a line is slow, and one cell is enough to give the row its height.
        cell.set_min_lines(u32::from(class == "time"));
    }
    let replay = gtk::Image::builder()
        .icon_name("media-playback-start-symbolic")
        .pixel_size(12)
        .halign(gtk::Align::End)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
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
            let record = item.item().and_downcast::<RecordSlot>().and_then(|slot| slot.record());
            let page = button.ancestor(RecordsPage::static_type()).and_downcast::<RecordsPage>();
            if let (Some(record), Some(page)) = (record, page) {
                glib::spawn_future_local(page.delete(record.entry.id));
            }
        }
    ));

    let marks = text(0.0);
    marks.add_css_class("marks");
    let root =
        gtk::Box::builder().orientation(gtk::Orientation::Vertical).css_classes(["record"]).build();
    let parts = cells
        .iter()
        .map(|cell| cell.clone().upcast())
        .chain([replay.clone().upcast(), delete.upcast()]);
    root.append(&Columns::new(&WIDTHS, parts));
    root.append(&marks);
    item.set_child(Some(&root));
    follow(item, Rc::new(Row { root, cells, replay, marks, format }));
}

/// Shows whatever is in the slot that `item` stands for.
fn follow(item: &gtk::ListItem, row: Rc<Row>) {
    let show = clone!(
        #[weak]
        item,
        #[weak]
        row,
        move || {
            let record = item.item().and_downcast::<RecordSlot>().and_then(|slot| slot.record());
            item.set_activatable(record.is_some_and(|record| record.entry.has_recording));
            row.show(&item, record);
        }
    );
    let watched = Cell::new(None::<(RecordSlot, glib::SignalHandlerId)>);
    item.connect_item_notify(move |item| {
        let _keep_alive = &row;
        let slot = item.item().and_downcast::<RecordSlot>();
        let watch = slot.map(|slot| {
            show();
            let handler = slot.connect_changed(clone!(
                #[strong]
                show,
                move |_| show()
            ));
            (slot, handler)
        });
        if let Some((old, handler)) = watched.replace(watch) {
            old.disconnect(handler);
        }
    });
}

impl Row {
    fn show(&self, item: &gtk::ListItem, record: Option<Record>) {
        self.root.set_opacity(if record.is_some() { 1.0 } else { 0.0 });
        let Some(record @ Record { entry, .. }) = record else { return };
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| NO_VALUE.to_owned());
        let texts = [
            or_dash(record.place.map(|place| place.to_string())),
            figures::moves(&entry),
            or_dash(record.is_timed.then(|| i18n::time(entry.time, self.format))),
            or_dash(entry.day.map(i18n::date)),
        ];
        for (cell, text) in self.cells.iter().zip(&texts) {
            cell.set_text(Some(text));
        }
        let marks = marks(&record).join(" · ");
        self.marks.set_visible(!marks.is_empty());
        self.marks.set_text(Some(&marks));
        self.replay.set_visible(entry.has_recording);
        self.root.set_css_classes(if record.is_latest {
            &["record", "latest"]
        } else {
            &["record"]
        });

        let [place, moves, time, date] = texts;
        let name = tr!(
            "Place {place}, moves {moves}, time {time}, date {date}",
            place = place,
            moves = moves,
            time = time,
            date = date
        );
        // From GTK 4.12 the item takes the name. There the row's widget must not be touched: it may
        // still be floating, and a passing reference would free it.
        if item.has_property("accessible-label") {
            item.set_properties(&[("accessible-label", &name), ("accessible-description", &marks)]);
        } else if let Some(widget) = self.root.parent() {
            widget.update_property(&[Property::Label(&name), Property::Description(&marks)]);
        }
    }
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
