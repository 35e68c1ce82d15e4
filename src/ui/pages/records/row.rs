//! The rows of the ranking, and the titles above them.

use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::pango::EllipsizeMode;
use gtk::prelude::*;

use crate::model::results::records::{Record, RecordSlot, Records};
use crate::ui::widgets::Width::{self, Pixels, Weight};
use crate::ui::widgets::{self, Columns};

/// The columns are the place, the moves, the time, the TPS, the date, and the sign of a replay or
/// the bin.
const WIDTHS: [Width; 6] = [Weight(30), Weight(66), Weight(80), Weight(60), Weight(76), Pixels(40)];

pub fn titles(records: &Records) -> Columns {
    // Translators: the short title of the column with a solve’s place in the ranking
    let place = title(&ptr!("place", "#"), 0.0);
    place.update_property(&[Property::Label(&tr!("Place"))]);
    let moves = sort_button("moves", &tr!("Moves"), &tr!("Sort by Fewest Moves"));
    let time = sort_button("time", &tr!("Time"), &tr!("Sort by Shortest Time"));
    let tps = sort_button("tps", &tr!("TPS"), &tr!("Sort by Most Tiles per Second"));
    records.bind_property("shows-tps", &tps, "visible").sync_create().build();
    let date = title(&tr!("Date"), 1.0);

    let titles = Columns::new(&WIDTHS, [place.upcast(), moves, time, tps, date.upcast()]);
    titles.add_css_class("column-titles");
    titles
}

fn title(text: &str, xalign: f32) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .xalign(xalign)
        .ellipsize(EllipsizeMode::End)
        .css_classes(["caption-heading"])
        .build()
}

fn sort_button(sort: &str, text: &str, name: &str) -> gtk::Widget {
    let arrow = widgets::ornament("pan-down-symbolic");
    let content = gtk::Box::builder().halign(gtk::Align::End).build();
    content.append(&arrow);
    content.append(&title(text, 1.0));

    let button =
        gtk::ToggleButton::builder().child(&content).tooltip_text(name).has_frame(false).build();
    button.set_detailed_action_name(&format!("ranking.sort::{sort}"));
    button.bind_property("active", &arrow, "visible").sync_create().build();
    button.update_property(&[Property::Label(name)]);
    button.upcast()
}

/// Gives `item` a row that shows whatever record its slot holds. Its bin shows while the
/// property `deleting` of `view` is set.
pub fn set_up(item: &gtk::ListItem, view: &glib::Object, records: &Records) {
    let row = Row::new();
    records.bind_property("shows-tps", &row.tps, "visible").sync_create().build();
    view.bind_property("deleting", &row.delete, "visible").sync_create().build();
    view.bind_property("deleting", &row.replay_sign, "visible")
        .invert_boolean()
        .sync_create()
        .build();
    item.set_child(Some(&row.root));

    row.delete.connect_clicked(clone!(
        #[weak]
        item,
        move |button| {
            if let Some(record) = record_of(&item) {
                _ = button.activate_action("ranking.delete", Some(&record.id.0.to_variant()));
            }
        }
    ));
    let record = gtk::ListItem::this_expression("item").chain_property::<RecordSlot>("record");
    record.watch(
        Some(item),
        clone!(
            #[weak]
            item,
            move || row.show(&item)
        ),
    );
}

/// Presses the bin of the row that has the focus.
pub fn delete_focused(list: &gtk::ListView) {
    if let Some(bin) = list.focus_child().and_then(|item| bin_of(&item)) {
        bin.emit_clicked();
    }
}

fn bin_of(item: &gtk::Widget) -> Option<gtk::Button> {
    let root = item.first_child()?;
    let columns = root.first_child()?;
    let last_cell = columns.last_child()?;
    last_cell.last_child().and_downcast()
}

fn record_of(item: &gtk::ListItem) -> Option<Record> {
    item.item().and_downcast::<RecordSlot>()?.record()
}

struct Row {
    root: gtk::Box,
    place: gtk::Label,
    moves: gtk::Label,
    time: gtk::Label,
    tps: gtk::Label,
    date: gtk::Label,
    marks: gtk::Label,
    replay_sign: gtk::Image,
    delete: gtk::Button,
}

impl Row {
    fn new() -> Self {
        let row = Self {
            root: gtk::Box::builder()
                .orientation(gtk::Orientation::Vertical)
                .css_name("record")
                .opacity(0.0)
                .build(),
            place: label("place", 0.0),
            moves: label("moves", 1.0),
            time: label("time", 1.0),
            tps: label("tps", 1.0),
            date: label("date", 1.0),
            marks: label("marks", 0.0),
            replay_sign: widgets::replay_sign(),
            delete: delete_button(),
        };
        row.marks.set_ellipsize(EllipsizeMode::End);
        row.replay_sign.set_halign(gtk::Align::Center);

        let last_cell = gtk::Box::builder().homogeneous(true).build();
        last_cell.append(&row.replay_sign);
        last_cell.append(&row.delete);
        let figures = [&row.place, &row.moves, &row.time, &row.tps, &row.date];
        let mut cells: Vec<gtk::Widget> = figures.map(|label| label.clone().upcast()).into();
        cells.push(last_cell.upcast());

        row.root.append(&Columns::new(&WIDTHS, cells));
        row.root.append(&row.marks);
        row
    }

    fn show(&self, item: &gtk::ListItem) {
        let Some(record) = record_of(item) else {
            item.set_activatable(false);
            self.root.set_opacity(0.0);
            return;
        };
        item.set_activatable(record.has_replay);
        self.root.set_opacity(1.0);
        self.root.set_css_classes(if record.is_latest { &["latest"] } else { &[] });

        self.place.set_label(&record.place);
        self.moves.set_label(&record.moves);
        self.time.set_label(&record.time);
        self.tps.set_label(&record.tps);
        self.date.set_label(&record.date);
        self.marks.set_label(&record.marks);
        self.marks.set_visible(!record.marks.is_empty());
        self.replay_sign.set_opacity(if record.has_replay { 1.0 } else { 0.0 });
        self.name_for_screen_readers(item, &record);
    }

    fn name_for_screen_readers(&self, item: &gtk::ListItem, record: &Record) {
        let figures = tr!(
            "Place {place}, moves {moves}, time {time}, date {date}",
            place = record.place,
            moves = record.moves,
            time = record.time,
            date = record.date
        );
        let name = format!("{figures}, {} {}", tr!("TPS"), record.tps);

        // From GTK 4.12 the item takes the name. There the row's parent must not be touched: it may
        // still be floating, and a passing reference would free it.
        if item.has_property("accessible-label") {
            item.set_property("accessible-label", &name);
            item.set_property("accessible-description", &record.marks);
        } else if let Some(widget) = self.root.parent() {
            widget.update_property(&[Property::Label(&name), Property::Description(&record.marks)]);
        }
    }
}

/// A screen reader passes over it, and gets the row's texts as one sentence instead.
fn label(css_class: &str, xalign: f32) -> gtk::Label {
    gtk::Label::builder()
        .css_classes([css_class])
        .xalign(xalign)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build()
}

/// The button takes no focus, so that the arrow keys stay on the rows. The Delete key presses it.
fn delete_button() -> gtk::Button {
    let delete = gtk::Button::builder()
        .icon_name("user-trash-symbolic")
        .has_tooltip(true)
        .focusable(false)
        .has_frame(false)
        .build();
    // Setting a tooltip's text would wait for the X server to say where the pointer is.
    delete.connect_query_tooltip(|_, _, _, _, tooltip| {
        tooltip.set_text(Some(&tr!("Delete")));
        true
    });
    delete.update_property(&[Property::Label(&tr!("Delete"))]);
    delete
}
