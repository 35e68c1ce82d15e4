//! Controls that show and change one preference each.

use adw::prelude::*;
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::{AccessibleRole, AccessibleTristate};

use crate::model::preferences::{Choice, Key, Preferences, Value};

/// A row that offers every value of `T`.
pub fn choice<T: Choice>(preferences: &Preferences, key: Key<T>, title: String) -> adw::ComboRow {
    let options = T::ENTRIES.iter().map(|&(value, _, label)| (value, label()));
    choice_of(preferences, key, title, options.collect())
}

/// A row that offers the given values, each under its label.
pub fn choice_of<T: Value + PartialEq>(
    preferences: &Preferences,
    key: Key<T>,
    title: String,
    options: Vec<(T, String)>,
) -> adw::ComboRow {
    let labels: gtk::StringList = options.iter().map(|(_, label)| label.clone()).collect();
    let row = adw::ComboRow::builder().title(title).model(&labels).build();
    let stored: Vec<_> = options.iter().map(|(value, _)| value.stored()).collect();
    let readable = stored.clone();
    preferences
        .bind(key, &row, "selected")
        .mapping(move |now, _| {
            Some((readable.iter().position(|value| value == now).unwrap_or(0) as u32).to_value())
        })
        .set_mapping(move |selected, _| stored.get(selected.get::<u32>().ok()? as usize).cloned())
        .build();
    row
}

pub fn switch(preferences: &Preferences, key: Key<bool>, title: String) -> adw::ActionRow {
    let switch = gtk::Switch::builder().valign(gtk::Align::Center).build();
    preferences.bind(key, &switch, "active").build();
    let row = adw::ActionRow::builder().title(title).activatable_widget(&switch).focusable(false);
    let row = row.build();
    row.add_suffix(&switch);
    row
}

/// A row with a radio button, which is yet to be put into a group. The row takes the focus and the
/// role, since in a list the keys reach no radio button but the chosen one.
pub fn radio(title: &str, subtitle: &str) -> (adw::ActionRow, gtk::CheckButton) {
    let radio = gtk::CheckButton::builder().accessible_role(AccessibleRole::Presentation);
    let radio = radio.valign(gtk::Align::Center).can_focus(false).can_target(false).build();
    // Newer GTK gives the button a role again when it joins a group.
    radio.update_property(&[Property::Label(title)]);
    let row = adw::ActionRow::builder().title(title).subtitle(subtitle).activatable(true);
    let row = row.accessible_role(AccessibleRole::Radio).build();
    row.add_prefix(&radio);
    row.update_property(&[Property::Label(title), Property::Description(subtitle)]);
    let tell = |row: &adw::ActionRow, is_active| {
        let state = if is_active { AccessibleTristate::True } else { AccessibleTristate::False };
        row.update_state(&[gtk::accessible::State::Checked(state)]);
    };
    tell(&row, false);
    radio.connect_toggled(clone!(
        #[weak]
        row,
        move |radio| tell(&row, radio.is_active())
    ));
    let chosen = radio.clone();
    row.connect_activated(move |_| chosen.set_active(true));
    (row, radio)
}
