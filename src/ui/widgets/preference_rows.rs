//! Rows for a page of preferences or choices.

use adw::prelude::*;
use engine::Message;
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::{AccessibleRole, AccessibleTristate};

use super::stand_ins::rows::switch_row;
use crate::i18n::translate;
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
    let row = combo_row(&title, &labels);

    keep_value_whole(&row);

    let values: Vec<glib::Variant> = options.iter().map(|(value, _)| value.stored()).collect();
    let index_of_value = clone!(
        #[strong]
        values,
        move |stored: &glib::Variant, _| {
            let index = values.iter().position(|value| value == stored).unwrap_or(0);
            Some((index as u32).to_value())
        }
    );
    let value_at_index = move |selected: &glib::Value, _| {
        let index = selected.get::<u32>().ok()?;
        values.get(index as usize).cloned()
    };
    preferences
        .bind(key, &row, "selected")
        .mapping(index_of_value)
        .set_mapping(value_at_index)
        .build();
    row
}

/// Enter opens the row's list. GTK would otherwise press the dialog's default button.
pub fn combo_row(title: &str, labels: &gtk::StringList) -> adw::ComboRow {
    adw::ComboRow::builder().title(title).model(labels).receives_default(true).build()
}

pub fn switch(preferences: &Preferences, key: Key<bool>, title: String) -> adw::ActionRow {
    let (row, switch) = switch_row(&title);
    preferences.bind(key, &switch, "active").build();
    row
}

/// A row whose subtitle explains the selected option. Each option is a name and its explanation.
pub fn explained_choice(
    title: &str,
    options: Vec<(Message, Message)>,
    selected: usize,
) -> adw::ComboRow {
    let names: gtk::StringList = options.iter().map(|(name, _)| translate(name)).collect();
    let row = combo_row(title, &names);
    row.set_selected(selected as u32);
    keep_value_whole(&row);

    let explain = move |row: &adw::ComboRow| {
        if let Some((_, explanation)) = options.get(row.selected() as usize) {
            row.set_subtitle(&translate(explanation));
        }
    };
    explain(&row);
    row.connect_selected_notify(explain);
    row
}

/// The usual label would be cut short to make room for the subtitle, which can wrap instead.
fn keep_value_whole(row: &adw::ComboRow) {
    row.set_list_factory(row.factory().as_ref());
    row.set_factory(Some(&uncut_labels()));
}

fn uncut_labels() -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let label = gtk::Label::new(None);
        let text = item.property_expression("item").chain_property::<gtk::StringObject>("string");
        text.bind(&label, "label", glib::Object::NONE);
        item.set_child(Some(&label));
    });
    factory
}

/// A row with a radio button, which is yet to be put into a group. The row takes the focus and the
/// role, since in a list the keys reach no radio button but the chosen one.
pub fn radio(title: &str, subtitle: &str) -> (adw::ActionRow, gtk::CheckButton) {
    let radio = gtk::CheckButton::builder()
        .accessible_role(AccessibleRole::Presentation)
        .valign(gtk::Align::Center)
        .can_focus(false)
        .can_target(false)
        .build();
    // Newer GTK gives the button a role again when it joins a group, and then it needs a name.
    radio.update_property(&[Property::Label(title)]);

    let row = adw::ActionRow::builder()
        .title(title)
        .subtitle(subtitle)
        .activatable(true)
        .receives_default(true)
        .accessible_role(AccessibleRole::Radio)
        .build();
    row.add_prefix(&radio);
    row.update_property(&[Property::Label(title), Property::Description(subtitle)]);

    set_checked(&row, false);
    radio.connect_toggled(clone!(
        #[weak]
        row,
        move |radio| set_checked(&row, radio.is_active())
    ));
    row.connect_activated(clone!(
        #[strong]
        radio,
        move |_| radio.set_active(true)
    ));
    (row, radio)
}

fn set_checked(row: &adw::ActionRow, is_checked: bool) {
    let state = if is_checked { AccessibleTristate::True } else { AccessibleTristate::False };
    row.update_state(&[gtk::accessible::State::Checked(state)]);
}
