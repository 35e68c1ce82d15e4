//! A boxed table whose rows are filled in place, so that the focus stays where it is.

use std::cell::RefCell;
use std::iter;

use adw::prelude::*;
use gtk::accessible::Property;
use gtk::pango::WrapMode;

use super::columns::{Columns, Width};
use super::parts::replay_sign;

/// The content of a cell, which a screen reader may get in other words.
#[derive(Default)]
pub struct Cell {
    pub text: String,
    pub spoken: Option<String>,
    pub css_class: Option<&'static str>,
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
    /// The first stands over the rows' names.
    titles: Vec<gtk::Label>,
    rows: RefCell<Vec<Row>>,
}

#[derive(Clone)]
struct Row {
    widget: gtk::ListBoxRow,
    labels: Vec<gtk::Label>,
}

impl Table {
    pub fn new(widths: &'static [Width], titles: &[String]) -> Self {
        let titles: Vec<_> =
            titles.iter().enumerate().map(|(column, text)| label(column, text, true)).collect();
        titles.iter().for_each(|title| title.set_valign(gtk::Align::End));
        titles.first().inspect(|heading| heading.add_css_class("heading"));
        let header = Columns::new(widths, titles.iter().map(|title| title.clone().upcast()));
        header.add_css_class("column-titles");
        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list"])
            .build();
        let root = gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(6).build();
        root.append(&header);
        root.append(&list);
        let table = Self { root, list, widths, titles, rows: RefCell::default() };
        table.titles.first().inspect(|heading| table.set_heading(&heading.label()));
        table
    }

    pub fn set_heading(&self, heading: &str) {
        self.titles.first().inspect(|label| label.set_label(heading));
        self.list.update_property(&[Property::Label(heading)]);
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
            if column > 0 && !cell.text.is_empty() {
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
        self.rows.borrow().iter().skip(count).for_each(|row| row.widget.set_visible(false));
    }

    /// The handler is given the index of the row.
    pub fn connect_activated(&self, handler: impl Fn(usize) + 'static) {
        self.list.connect_row_activated(move |_, row| handler(row.index().unsigned_abs() as usize));
    }

    fn add_row(&self) -> Row {
        let labels: Vec<_> =
            (0..self.titles.len()).map(|column| label(column, "", column == 0)).collect();
        let sign = replay_sign();
        let cells = labels.iter().map(|label| label.clone().upcast());
        let columns = Columns::new(self.widths, cells.chain(iter::once(sign.clone().upcast())));
        let widget = gtk::ListBoxRow::builder().child(&columns).activatable(false).build();
        // Beside the board, a click must leave the keys with the game.
        widget.set_focus_on_click(false);
        widget.bind_property("activatable", &sign, "visible").sync_create().build();
        self.list.append(&widget);
        let row = Row { widget, labels };
        self.rows.borrow_mut().push(row.clone());
        row
    }
}

fn label(column: usize, text: &str, wraps: bool) -> gtk::Label {
    let (xalign, justify) = if column == 0 {
        (0.0, gtk::Justification::Left)
    } else {
        (1.0, gtk::Justification::Right)
    };
    gtk::Label::builder()
        .label(text)
        .xalign(xalign)
        .justify(justify)
        .wrap(wraps)
        .wrap_mode(WrapMode::WordChar)
        .build()
}
