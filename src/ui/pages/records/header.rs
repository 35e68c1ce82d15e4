//! The columns' titles, two of which choose the sort.

use std::cell::Cell;

use adw::prelude::*;
use engine::ModeRef;
use engine::average::Measure;
use gtk::pango::EllipsizeMode;

use super::row;
use crate::ui::widgets::{self, Columns};

pub struct Header {
    columns: Columns,
    by_moves: gtk::ToggleButton,
    by_time: gtk::ToggleButton,
    /// What the mode ranked by when the header was last asked.
    usual: Cell<Measure>,
}

impl Header {
    pub fn new(on_sort: impl Fn() + 'static) -> Self {
        let by_moves = sort_button(&tr!("Moves"), &tr!("Sort by Fewer Moves"));
        let by_time = sort_button(&tr!("Time"), &tr!("Sort by Less Time"));
        by_time.set_group(Some(&by_moves));
        by_time.set_active(true);
        by_moves.connect_toggled(move |_| on_sort());
        // Translators: the short title of the column with a solve’s place in the ranking
        let place = title(&ptr!("place", "#"), 0.0);
        place.update_property(&[gtk::accessible::Property::Label(&tr!("Place"))]);
        let cells = [
            place.upcast(),
            by_moves.clone().upcast(),
            by_time.clone().upcast(),
            title(&tr!("Date"), 1.0).upcast(),
        ];
        let columns = Columns::new(&row::WIDTHS, cells);
        columns.add_css_class("column-titles");
        Self { columns, by_moves, by_time, usual: Cell::default() }
    }

    pub fn widget(&self) -> &Columns {
        &self.columns
    }

    /// The player's choice, which starts over when the mode ranks by another figure.
    pub fn sort_for(&self, mode: ModeRef) -> Measure {
        let usual = Measure::of_mode(mode);
        if self.usual.replace(usual) != usual {
            if usual == Measure::Time { &self.by_time } else { &self.by_moves }.set_active(true);
        }
        if self.by_moves.is_active() { Measure::Moves } else { Measure::Time }
    }
}

fn title(text: &str, xalign: f32) -> gtk::Label {
    gtk::Label::builder().label(text).xalign(xalign).ellipsize(EllipsizeMode::End).build()
}

fn sort_button(text: &str, name: &str) -> gtk::ToggleButton {
    let content = gtk::Box::builder().halign(gtk::Align::End).build();
    let arrow = widgets::ornament("pan-down-symbolic");
    content.append(&arrow);
    content.append(&title(text, 1.0));
    let button = gtk::ToggleButton::builder()
        .child(&content)
        .tooltip_text(name)
        .css_classes(["flat"])
        .build();
    button.bind_property("active", &arrow, "visible").sync_create().build();
    button.update_property(&[gtk::accessible::Property::Label(name)]);
    button
}
