//! List rows with one control. The control takes the focus, and the row does not.

use adw::prelude::*;
use gtk::accessible::Property;

pub fn switch_row(title: &str) -> (adw::ActionRow, gtk::Switch) {
    let switch = gtk::Switch::builder().valign(gtk::Align::Center).build();

    let row = adw::ActionRow::builder().title(title).focusable(false).build();
    row.set_activatable_widget(Some(&switch));
    row.add_suffix(&switch);
    (row, switch)
}

/// A row for a whole number from `least` to `most`.
pub fn spin_row(title: &str, least: u32, most: u32) -> (adw::ActionRow, gtk::SpinButton) {
    let spinner = gtk::SpinButton::with_range(least.into(), most.into(), 1.0);
    spinner.set_valign(gtk::Align::Center);
    spinner.update_property(&[Property::Label(title)]);

    let row = adw::ActionRow::builder().title(title).focusable(false).build();
    row.add_suffix(&spinner);
    (row, spinner)
}
