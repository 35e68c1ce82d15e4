//! What the Records page opens on: the level, and the table of personal bests.

use std::cell::RefCell;

use adw::prelude::*;
use gtk::gio;

use super::bests_table::{Open, bests_table};
use crate::model::results::bests::{Bests, BestsTable};
use crate::ui::widgets::results_page::{
    clamped, column, paragraph, scrolled, status_page, when_loaded,
};
use crate::ui::widgets::{self, LevelCard};

pub fn bests_view(bests: &Bests, open: Open) -> gtk::ScrolledWindow {
    let content = Content::new();
    let page = column(12);
    page.append(&header(bests));
    page.append(&when_loaded(&bests.updater(), &content.root));

    bests.connect_table_notify(move |bests| content.show(bests, &open));
    scrolled(&clamped(&page))
}

fn header(bests: &Bests) -> gtk::Box {
    let title = paragraph(&["title-2"]);
    title.set_label(&tr!("Personal Bests"));

    let files = gio::Menu::new();
    files.append(Some(&tr!("_Import…")), Some("win.import"));
    files.append(Some(&tr!("_Export…")), Some("win.export"));
    let menu = gio::Menu::new();
    menu.append_section(None, &files);

    let filter = bests.updater().sources().filter;
    widgets::history_header(&title, &tr!("Records Menu"), &menu, &filter)
}

struct Content {
    root: gtk::Box,
    empty: adw::StatusPage,
    level: LevelCard,
    table: adw::Bin,
    notes: gtk::Label,
    shown: RefCell<BestsTable>,
}

impl Content {
    fn new() -> Self {
        let content = Self {
            root: column(18),
            empty: empty_page(),
            level: LevelCard::default(),
            table: adw::Bin::new(),
            notes: paragraph(&["caption", "dim-label"]),
            shown: RefCell::default(),
        };
        let table_with_notes = column(8);
        table_with_notes.append(&content.table);
        table_with_notes.append(&content.notes);

        content.root.add_css_class("page-content");
        content.root.append(&content.empty);
        content.root.append(content.level.root());
        content.root.append(&table_with_notes);
        content
    }

    fn show(&self, bests: &Bests, open: &Open) {
        let table = bests.table();
        self.empty.set_visible(table.rows.is_empty());
        self.table.set_visible(!table.rows.is_empty());
        self.level.show(table.level.as_ref());
        self.notes.set_label(&table.notes.join("\n"));
        self.notes.set_visible(!table.notes.is_empty());

        // New rows would lose the keyboard's focus, so the old ones stay while they are right.
        let old = self.shown.replace(table.clone());
        if old.rows != table.rows || old.spans != table.spans {
            self.table.set_child(Some(&bests_table(&table, open)));
        }
    }
}

fn empty_page() -> adw::StatusPage {
    let import = gtk::Button::builder()
        .label(tr!("Import…"))
        .action_name("win.import")
        .halign(gtk::Align::Center)
        .css_classes(["pill"])
        .build();
    let page = status_page(
        "quinze-records-symbolic",
        &tr!("No Records Yet"),
        &tr!("Solve a puzzle, or import your solves from another app"),
    );
    page.set_child(Some(&import));
    page
}
