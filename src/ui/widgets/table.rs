//! A boxed table whose rows are filled in place, so that the focus stays where it is.

use std::cell::RefCell;

use adw::prelude::*;
use gtk::accessible::Property;

use super::columns::{Columns, Width};
use super::parts::{ornament, replay_sign};

/// The content of a cell, which a screen reader may get in other words.
#[derive(Default)]
pub struct Cell {
    pub text: String,
    pub spoken: Option<String>,
    pub css_class: Option<&'static str>,
    /// The name of an icon after the text. Only a row's first cell has room for one.
    pub icon: Option<&'static str>,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

pub struct Table {
    pub root: gtk::Box,
    list: gtk::ListBox,
    widths: &'static [Width],
    /// The first stands over the rows' names, and is the table's heading.
    titles: Vec<gtk::Label>,
    rows: RefCell<Vec<Row>>,
}

#[derive(Clone)]
struct Row {
    widget: gtk::ListBoxRow,
    labels: Vec<gtk::Label>,
    icon: gtk::Image,
}

impl Table {
    /// With one more of `widths` than of `titles`, the last column marks the rows that have a replay.
    pub fn new(widths: &'static [Width], titles: &[String]) -> Self {
        let labels: Vec<gtk::Label> =
            titles.iter().enumerate().map(|(column, text)| title(column, text)).collect();
        let header = Columns::new(widths, labels.iter().map(|label| label.clone().upcast()));
        header.add_css_class("column-titles");

        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list"])
            .build();
        if let Some(heading) = titles.first() {
            list.update_property(&[Property::Label(heading)]);
        }

        let root = gtk::Box::new(gtk::Orientation::Vertical, 6);
        root.add_css_class("figures-table");
        root.append(&header);
        root.append(&list);
        Self { root, list, widths, titles: labels, rows: RefCell::default() }
    }

    /// Sets the row at `index`, which may be the next new one. A screen reader hears `name` for
    /// the first cell, and each other cell with its column's title.
    pub fn set_row(
        &self,
        index: usize,
        name: &str,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> gtk::ListBoxRow {
        let existing = self.rows.borrow().get(index).cloned();
        let row = existing.unwrap_or_else(|| self.add_row());

        let mut spoken = vec![name.to_owned()];
        for (column, (label, cell)) in row.labels.iter().zip(cells).enumerate() {
            let cell: Cell = cell.into();
            label.set_label(&cell.text);
            label.set_css_classes(cell.css_class.as_slice());
            if column == 0 {
                row.icon.set_icon_name(cell.icon);
                row.icon.set_visible(cell.icon.is_some());
            } else if !cell.text.is_empty() {
                let words = cell.spoken.unwrap_or(cell.text);
                spoken.push(format!("{} {words}", self.titles[column].label()));
            }
        }

        row.widget.set_visible(true);
        row.widget.update_property(&[Property::Label(&spoken.join(", "))]);
        row.widget
    }

    /// Hides the rows after the first `count`.
    pub fn truncate(&self, count: usize) {
        for row in self.rows.borrow().iter().skip(count) {
            row.widget.set_visible(false);
        }
    }

    /// The handler is given the index of the row.
    pub fn connect_activated(&self, handler: impl Fn(usize) + 'static) {
        self.list.connect_row_activated(move |_, row| handler(row.index().unsigned_abs() as usize));
    }

    fn add_row(&self) -> Row {
        let name = label(0);
        name.set_wrap(true);
        let icon = ornament("");
        icon.add_css_class("dim-label");
        let first_cell = gtk::Box::new(gtk::Orientation::Horizontal, 4);
        first_cell.append(&name);
        first_cell.append(&icon);

        let mut labels = vec![name];
        let mut cells: Vec<gtk::Widget> = vec![first_cell.upcast()];
        for column in 1..self.titles.len() {
            let figure = label(column);
            cells.push(figure.clone().upcast());
            labels.push(figure);
        }
        let sign = replay_sign();
        cells.push(sign.clone().upcast());

        let columns = Columns::new(self.widths, cells);
        let widget = gtk::ListBoxRow::builder().child(&columns).activatable(false).build();
        // Beside the board, a click must leave the keys with the game.
        widget.set_focus_on_click(false);
        widget.bind_property("activatable", &sign, "visible").sync_create().build();
        self.list.append(&widget);

        let row = Row { widget, labels, icon };
        self.rows.borrow_mut().push(row.clone());
        row
    }
}

fn title(column: usize, text: &str) -> gtk::Label {
    let title = label(column);
    title.set_label(text);
    title.set_wrap(true);
    // Without a least width, Chinese or Japanese text that is set to the right measures less than nothing.
    title.set_width_chars(3);
    title.set_valign(gtk::Align::End);
    title.set_css_classes(if column == 0 {
        &["heading"]
    } else {
        &["caption-heading", "dim-label"]
    });
    title
}

/// The names in the first column are set to the left, and figures to the right.
fn label(column: usize) -> gtk::Label {
    let label = gtk::Label::builder();
    if column == 0 {
        label.xalign(0.0).build()
    } else {
        label.xalign(1.0).justify(gtk::Justification::Right).build()
    }
}
