//! The rows and groups that both pages are made of.

use adw::prelude::*;
use gtk::glib;

use crate::model::learn::Request;
use crate::ui::widgets::{cover, ornament};

pub fn page(title: &str) -> adw::PreferencesPage {
    let page = adw::PreferencesPage::builder().title(title).build();
    page.update_property(&[gtk::accessible::Property::Label(title)]);
    cover::close_on_alt_left(&page);
    page
}

pub fn group(title: &str, description: &str) -> adw::PreferencesGroup {
    adw::PreferencesGroup::builder()
        .title(glib::markup_escape_text(title))
        .description(glib::markup_escape_text(description))
        .build()
}

pub fn text_row(title: &str, subtitle: &str) -> adw::ActionRow {
    let row = adw::ActionRow::builder().title(glib::markup_escape_text(title)).build();
    set_subtitle(&row, subtitle);
    row
}

pub fn set_subtitle(row: &adw::ActionRow, subtitle: &str) {
    row.set_subtitle(&glib::markup_escape_text(subtitle));
    row.update_property(&[gtk::accessible::Property::Description(subtitle)]);
}

/// A row that opens another page.
pub fn link_row(title: &str, subtitle: &str) -> adw::ActionRow {
    let row = text_row(title, subtitle);
    row.set_activatable(true);
    row.add_suffix(&ornament("go-next-symbolic"));
    row
}

pub fn practice_row(title: &str, subtitle: &str, request: &Request) -> adw::ActionRow {
    let row = link_row(title, subtitle);
    // GTK warns of an action that is named before it has its target.
    row.set_action_target_value(Some(&request.to_variant()));
    row.set_action_name(Some("win.practice"));
    row
}
