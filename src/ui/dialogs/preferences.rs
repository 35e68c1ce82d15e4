//! The preferences. Each row of the template has the id of the settings key that it changes.

use adw::prelude::*;
use engine::TimeFormat;
use gtk::gio;
use gtk::glib::{self, clone};

use crate::i18n::{self, translate};
use crate::model::{AppModel, Preferences};
use crate::ui::pages::game::chooser::side_spinner;
use crate::ui::palette::ACCENTS;
use crate::ui::widgets;
use crate::ui::window::Window;

/// Their labels stand in the template, in the order of the schema's choices.
const CHOICES: [&str; 8] = [
    "missing-tile",
    "average-trim",
    "theme",
    "multi-color",
    "animation",
    "show-moves",
    "show-time",
    "show-tps",
];
const SWITCHES: [&str; 7] = [
    "statistics",
    "anti-alias",
    "pointer-hover",
    "move-on-press",
    "new-game-delay",
    "reverse-keys",
    "pause-on-focus-loss",
];

pub fn present(window: &Window) {
    if let Some(dialog) = build(window.model()) {
        dialog.set_transient_for(Some(window));
        dialog.present();
    }
}

fn build(model: &AppModel) -> Option<adw::PreferencesWindow> {
    let template = gtk::Builder::from_string(include_str!("preferences.ui"));
    let dialog: adw::PreferencesWindow = template.object("dialog")?;
    let preferences = &model.preferences;

    for key in CHOICES {
        bind_choice(preferences, key, &template.object(key)?, preferences.choices(key));
    }
    for key in SWITCHES {
        add_switch(preferences, key, &template.object(key)?);
    }
    for key in ["width", "height"] {
        let row: adw::ActionRow = template.object(key)?;
        row.set_focusable(false);
        row.add_suffix(&side_spinner(preferences, key, &row.title()));
    }

    let types = model
        .registry
        .game_types()
        .iter()
        .map(|entry| (entry.id().to_owned(), translate(&entry.name())));
    let modes = model
        .registry
        .modes()
        .iter()
        .map(|entry| (entry.id().to_owned(), translate(&entry.name())));
    let formats = [
        TimeFormat::Tenths,
        TimeFormat::Milliseconds,
        TimeFormat::Seconds,
        TimeFormat::WholeSeconds,
    ];
    let formats = preferences
        .choices("time-format")
        .into_iter()
        .zip(formats.map(|format| i18n::time(12_345, format)));
    for (key, entries) in [
        ("game-type", types.collect()),
        ("mode", modes.collect()),
        ("time-format", formats.collect()),
    ] {
        let (ids, labels): (Vec<String>, Vec<String>) = entries;
        let row: adw::ComboRow = template.object(key)?;
        row.set_model(Some(&gtk::StringList::from_iter(labels)));
        bind_choice(preferences, key, &row, ids);
    }

    add_swatches(preferences, &template.object("swatches")?);
    let keys: adw::ActionRow = template.object("keys")?;
    keys.set_activatable(true);
    keys.add_suffix(&widgets::ornament("go-next-symbolic"));
    keys.connect_activated(clone!(
        #[weak]
        dialog,
        #[strong]
        preferences,
        move |_| super::shortcuts::present(&dialog, &preferences)
    ));
    Some(dialog)
}

fn bind_choice(preferences: &Preferences, key: &str, row: &adw::ComboRow, ids: Vec<String>) {
    let stored_ids = ids.clone();
    preferences
        .bind(key, row, "selected")
        .mapping(move |stored, _| {
            let index =
                ids.iter().position(|id| Some(id.as_str()) == stored.str()).unwrap_or_default();
            Some((index as u32).to_value())
        })
        .set_mapping(move |selected, _| {
            Some(stored_ids.get(selected.get::<u32>().ok()? as usize)?.to_variant())
        })
        .build();
}

fn add_switch(preferences: &Preferences, key: &str, row: &adw::ActionRow) {
    let switch = gtk::Switch::builder().valign(gtk::Align::Center).build();
    preferences.bind(key, &switch, "active").build();
    row.add_suffix(&switch);
    row.set_activatable_widget(Some(&switch));
    row.set_focusable(false);
}

fn add_swatches(preferences: &Preferences, grid: &gtk::Grid) {
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&preferences.create_action("color"));
    grid.insert_action_group("swatches", Some(&actions));
    for (index, accent) in (0..).zip(ACCENTS) {
        let name: glib::GString = translate(&(accent.name)()).into();
        let swatch = gtk::ToggleButton::builder()
            .icon_name("object-select-symbolic")
            .css_classes(["swatch", "circular", accent.id])
            .tooltip_text(name.clone())
            .build();
        swatch.update_property(&[gtk::accessible::Property::Label(&name)]);
        swatch.set_detailed_action_name(&format!("swatches.color::{}", accent.id));
        grid.attach(&swatch, index % 5, index / 5, 1, 1);
    }
}
