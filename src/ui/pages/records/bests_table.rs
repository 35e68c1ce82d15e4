//! The table of personal bests. In a narrow window, each row's figures move below its name.

use std::rc::Rc;

use adw::prelude::*;
use engine::Category;
use gtk::accessible::Property;

use crate::i18n::{NO_VALUE, figures};
use crate::model::results::bests::{BestCell, BestsRow, BestsTable, Opens};
use crate::ui::widgets::results_page::{column, narrow_caption, paragraph};
use crate::ui::widgets::{self, Pair, Shrink};

const CELL_WIDTH: i32 = 102;
const LEAST_NAME_WIDTH: i32 = 120;

/// Is called with the row's category when a row or a cell is pressed.
pub type Open = Rc<dyn Fn(Category, Opens)>;

pub fn bests_table(table: &BestsTable, open: &Open) -> gtk::Box {
    let list = gtk::ListBox::builder()
        .selection_mode(gtk::SelectionMode::None)
        .css_classes(["boxed-list"])
        .build();
    list.update_property(&[Property::Label(&tr!("Personal Bests"))]);
    for bests in &table.rows {
        list.append(&row(bests, &table.spans, open));
    }

    let categories: Vec<Category> = table.rows.iter().map(|row| row.category).collect();
    let open = open.clone();
    list.connect_row_activated(move |_, row| {
        if let Some(&category) = categories.get(row.index() as usize) {
            open(category, Opens::Ranking);
        }
    });

    let root = column(6);
    root.add_css_class("bests");
    root.append(&line(&adw::Bin::new(), table.spans.iter().map(|&span| title(span)).collect()));
    root.append(&list);
    root
}

/// Lays out a name and its cells, in the same way for the titles and for every row.
fn line(name: &impl IsA<gtk::Widget>, cells: Vec<gtk::Widget>) -> Pair {
    let holder = gtk::Box::builder().homogeneous(true).build();
    for cell in &cells {
        holder.append(cell);
    }
    holder.set_visible(!cells.is_empty());

    let cells_width = CELL_WIDTH * cells.len() as i32;
    let line = Pair::new(name, &holder, LEAST_NAME_WIDTH + cells_width);
    line.set_second_width(cells_width.max(1));
    line
}

fn title(span: usize) -> gtk::Widget {
    let title = narrow_caption(&column_name(span), &["caption-heading", "dim-label"]);
    title.set_valign(gtk::Align::End);
    title.upcast()
}

fn column_name(span: usize) -> String {
    if span == 1 { tr!("Best solve") } else { figures::average_name(span) }
}

fn row(bests: &BestsRow, spans: &[usize], open: &Open) -> gtk::ListBoxRow {
    let name = figures::short_category_name(bests.category);
    let mut cells = Vec::new();
    for (&span, cell) in spans.iter().zip(&bests.cells) {
        let Some(cell) = cell else {
            cells.push(empty_cell());
            continue;
        };
        let button = cell_button(cell, &column_name(span), &name);
        let category = bests.category;
        let opens = cell.opens;
        let open = open.clone();
        button.connect_clicked(move |_| open(category, opens));
        cells.push(button.upcast());
    }

    let row =
        gtk::ListBoxRow::builder().child(&line(&row_name(&name, &bests.summary), cells)).build();
    row.update_property(&[
        Property::Label(&format!("{name}, {}", bests.summary)),
        Property::Description(&tr!("Opens the ranking")),
    ]);
    row
}

fn row_name(name: &str, summary: &str) -> gtk::Box {
    let title = paragraph(&["heading"]);
    title.set_label(name);
    let top = gtk::Box::new(gtk::Orientation::Horizontal, 2);
    top.append(&title);
    top.append(&widgets::ornament("go-next-symbolic"));

    let subtitle = paragraph(&["caption", "dim-label"]);
    subtitle.set_label(summary);

    let lines = column(2);
    lines.add_css_class("row-name");
    lines.set_valign(gtk::Align::Center);
    lines.append(&top);
    lines.append(&subtitle);
    lines
}

fn cell_button(cell: &BestCell, column_name: &str, row_name: &str) -> gtk::Button {
    let figure = gtk::Label::builder().label(&cell.figure).css_classes(["numeric"]).build();
    let lines = column(2);
    lines.set_valign(gtk::Align::Center);
    lines.append(&Shrink::new(&figure));

    let mut spoken = format!("{column_name}: {}", cell.figure);
    if let Some(date) = &cell.date {
        let classes = ["caption", "dim-label", "numeric"];
        lines.append(&Shrink::new(&gtk::Label::builder().label(date).css_classes(classes).build()));
        spoken = format!("{spoken}, {date}");
    }

    let button = gtk::Button::builder().child(&lines).has_frame(false).build();
    button.update_property(&[Property::Label(&spoken), Property::Description(row_name)]);
    button
}

fn empty_cell() -> gtk::Widget {
    gtk::Label::builder()
        .label(NO_VALUE)
        .css_classes(["dim-label"])
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build()
        .upcast()
}
