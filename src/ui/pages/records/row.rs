//! The rows of the list, and the titles above them.

use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::pango::EllipsizeMode;
use gtk::prelude::*;

use crate::model::results::records::{Record, RecordSlot, Records, Sort};
use crate::ui::widgets::Width::{self, Pixels, Weight};
use crate::ui::widgets::{self, Columns};

/// The columns are the place, the moves, the time, the date or the TPS, and the sign of a replay
/// or the bin.
const WIDTHS: [Width; 5] = [Weight(48), Weight(62), Weight(80), Weight(84), Pixels(44)];

pub fn titles(records: &Records) -> Columns {
    // Translators: the short title of the column with a solve’s place in the ranking
    let place = title(&ptr!("place", "#"), 0.0);
    place.update_property(&[Property::Label(&tr!("Place"))]);
    let moves = sort_button("moves", &tr!("Moves"), &tr!("Sort by Fewer Moves"));
    let time = sort_button("time", &tr!("Time"), &tr!("Sort by Less Time"));
    let last = title("", 1.0);
    let name = |_: &glib::Binding, sort: Sort| {
        Some(if sort == Sort::Tps { tr!("TPS") } else { tr!("Date") })
    };
    records.bind_property("sort", &last, "label").transform_to(name).sync_create().build();
    let titles = Columns::new(&WIDTHS, [place.upcast(), moves, time, last.upcast()]);
    titles.add_css_class("column-titles");
    titles
}

fn title(text: &str, xalign: f32) -> gtk::Label {
    gtk::Label::builder().label(text).xalign(xalign).ellipsize(EllipsizeMode::End).build()
}

fn sort_button(sort: &str, text: &str, name: &str) -> gtk::Widget {
    let content = gtk::Box::builder().halign(gtk::Align::End).build();
    let arrow = widgets::ornament("pan-down-symbolic");
    content.append(&arrow);
    content.append(&title(text, 1.0));
    let button = gtk::ToggleButton::builder()
        .child(&content)
        .tooltip_text(name)
        .css_classes(["flat"])
        .build();
    button.set_detailed_action_name(&format!("records.sort::{sort}"));
    button.bind_property("active", &arrow, "visible").sync_create().build();
    button.update_property(&[Property::Label(name)]);
    button.upcast()
}

/// Gives `item` a row that shows whatever record its slot holds. Its bin shows while the
/// property `deleting` of `page` is set.
pub fn set_up(item: &gtk::ListItem, page: &glib::Object) {
    let row = Row::new();
    page.bind_property("deleting", &row.delete, "visible").sync_create().build();
    page.bind_property("deleting", &row.replay_sign, "visible")
        .invert_boolean()
        .sync_create()
        .build();
    item.set_child(Some(&row.root));
    row.delete.connect_clicked(clone!(
        #[weak]
        item,
        move |button| {
            if let Some(record) = record_of(&item) {
                _ = button.activate_action("records.delete", Some(&record.id.0.to_variant()));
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

/// Presses Delete in the row that has the focus.
pub fn delete_focused(list: &gtk::ListView) -> Option<()> {
    let columns = list.focus_child()?.first_child()?.first_child()?;
    columns
        .last_child()?
        .last_child()
        .and_downcast::<gtk::Button>()
        .map(|delete| delete.emit_clicked())
}

fn record_of(item: &gtk::ListItem) -> Option<Record> {
    item.item().and_downcast::<RecordSlot>()?.record()
}

struct Row {
    root: gtk::Box,
    figures: [gtk::Label; 4],
    marks: gtk::Label,
    replay_sign: gtk::Image,
    delete: gtk::Button,
}

impl Row {
    fn new() -> Self {
        // A screen reader gets the row's texts as one sentence instead.
        let label = |class: &str, xalign: f32| {
            let label = gtk::Label::builder().css_classes([class]).xalign(xalign);
            label.accessible_role(gtk::AccessibleRole::Presentation).build()
        };
        let figures =
            [label("place", 0.0), label("moves", 1.0), label("time", 1.0), label("date", 1.0)];
        let marks = label("marks", 0.0);
        marks.set_ellipsize(EllipsizeMode::End);
        let (replay_sign, delete) = (widgets::replay_sign(), delete_button());

        let cells = figures.iter().map(|label| label.clone().upcast());
        let end = gtk::Box::builder().homogeneous(true).build();
        replay_sign.set_halign(gtk::Align::Center);
        end.append(&replay_sign);
        end.append(&delete);
        let cells = cells.chain([end.upcast()]);
        let root = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .css_name("record")
            .opacity(0.0)
            .build();
        root.append(&Columns::new(&WIDTHS, cells));
        root.append(&marks);
        Self { root, figures, marks, replay_sign, delete }
    }

    fn show(&self, item: &gtk::ListItem) {
        let record = record_of(item);
        item.set_activatable(record.as_ref().is_some_and(|record| record.has_replay));
        self.root.set_opacity(if record.is_some() { 1.0 } else { 0.0 });
        let Some(Record { place, moves, time, date, tps, marks, is_latest, has_replay, .. }) =
            record
        else {
            return;
        };
        for (label, text) in
            self.figures.iter().zip([&place, &moves, &time, tps.as_ref().unwrap_or(&date)])
        {
            label.set_label(text);
        }
        self.marks.set_label(&marks);
        self.marks.set_visible(!marks.is_empty());
        self.replay_sign.set_opacity(if has_replay { 1.0 } else { 0.0 });
        self.root.set_css_classes(if is_latest { &["latest"] } else { &[] });

        let name = tr!(
            "Place {place}, moves {moves}, time {time}, date {date}",
            place = place,
            moves = moves,
            time = time,
            date = date
        );
        let name = tps.map_or(name.clone(), |tps| format!("{name}, {} {tps}", tr!("TPS")));
        // From GTK 4.12 the item takes the name. There the row's parent must not be touched: it may
        // still be floating, and a passing reference would free it.
        if item.has_property("accessible-label") {
            item.set_properties(&[("accessible-label", &name), ("accessible-description", &marks)]);
        } else if let Some(widget) = self.root.parent() {
            widget.update_property(&[Property::Label(&name), Property::Description(&marks)]);
        }
    }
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
