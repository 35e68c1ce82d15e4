//! Lists every shortcut, and lets the player change the game's keys.
//!
//! `GtkShortcutsWindow` cannot change a key, and does not fit a phone.

use adw::prelude::*;
use gtk::gdk;
use gtk::glib::{self, clone};

use super::key_capture;
use crate::i18n::translate;
use crate::model::preferences::keymap::{Binding, Command, Keymap};
use crate::model::{Preferences, key};
use crate::ui::actions::Action;
use crate::ui::announce::{self, accelerator_label};
use crate::ui::widgets;

pub fn present(parent: &impl IsA<gtk::Window>, preferences: &Preferences) {
    let dialog = adw::PreferencesWindow::builder()
        .transient_for(parent)
        .title(tr!("Keyboard Shortcuts"))
        .search_enabled(false)
        .width_request(340)
        .height_request(294)
        .build();
    widgets::fit_dialog(&dialog, 520, 640);
    let page = adw::PreferencesPage::builder().title(tr!("Keyboard Shortcuts")).build();
    page.add(&game_keys(&dialog, preferences));
    for (title, shortcuts) in fixed_shortcuts() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for (name, accelerator) in shortcuts {
            let (row, keys) = row(&name);
            show_keys(&row, &keys, &[accelerator_label(accelerator)]);
            group.add(&row);
        }
        page.add(&group);
    }
    dialog.add(&page);
    dialog.present();
}

/// The title of each group, with the name and the accelerator of each of its shortcuts.
fn fixed_shortcuts() -> Vec<(String, Vec<(String, &'static str)>)> {
    let of = |name: String, action: Action| {
        (name, action.accelerators().first().copied().unwrap_or_default())
    };
    let command = |command: Command, action| of(translate(&command.name()), action);
    vec![
        (
            ptr!("page", "Game"),
            vec![
                command(Command::NewGame, Action::NewGame),
                of(tr!("Choose a Game"), Action::ChooseGame),
                of(ptr!("mode", "Daily Puzzle"), Action::Daily),
                of(tr!("Puzzles"), Action::Puzzles),
                command(Command::Restart, Action::Restart),
                command(Command::Undo, Action::Undo),
                command(Command::Hint, Action::Hint),
                of(tr!("Guide Me"), Action::Guide),
                of(tr!("Show the Solution"), Action::ShowSolution),
                of(tr!("Review the Last Solve"), Action::ReplayLast),
                of(tr!("New Session"), Action::NewSession),
                of(tr!("Play a Picture"), Action::ChoosePicture),
                of(tr!("Copy Position"), Action::CopyPosition),
                of(tr!("Copy Replay Link"), Action::CopyLink),
                of(tr!("Paste a Position, Link or Picture"), Action::Paste),
            ],
        ),
        (
            tr!("Go to a Page"),
            vec![
                of(ptr!("page", "Game"), Action::GamePage),
                of(ptr!("page", "Records"), Action::RecordsPage),
                of(ptr!("page", "Statistics"), Action::StatisticsPage),
            ],
        ),
        (
            tr!("General"),
            vec![
                of(tr!("Focus View"), Action::FocusView),
                of(tr!("How to Play"), Action::HowToPlay),
                (tr!("Main Menu"), "F10"),
                of(tr!("Preferences"), Action::Preferences),
                of(tr!("Keyboard Shortcuts"), Action::Shortcuts),
                of(tr!("Quit"), Action::Quit),
            ],
        ),
        (tr!("Screen Reader"), announce::shortcuts()),
    ]
}

fn game_keys(dialog: &adw::PreferencesWindow, preferences: &Preferences) -> adw::PreferencesGroup {
    let reset = gtk::Button::with_mnemonic(&tr!("_Reset Keys"));
    reset.set_halign(gtk::Align::End);
    reset.set_margin_top(12);
    reset.connect_clicked(clone!(
        #[strong]
        preferences,
        move |_| Keymap::default().store(&preferences)
    ));
    let group = adw::PreferencesGroup::builder()
        .title(tr!("On the Board"))
        .description(tr!("Hold Shift to push a whole row or column. To change a key, click it."))
        .build();
    for command in Command::ALL {
        let (row, keys) = row(&translate(&command.name()));
        if let Some(explanation) = explanation(command) {
            row.set_subtitle(&glib::markup_escape_text(&explanation));
        }
        row.set_activatable(true);
        row.connect_activated(clone!(
            #[weak]
            dialog,
            #[strong]
            preferences,
            move |_| key_capture::present(&dialog, &preferences, command)
        ));
        preferences.watch(key::KEY_BINDINGS, &row, move |row, changes| {
            let bindings = Keymap { changes }.bindings(command);
            let labels: Vec<String> =
                bindings.iter().map(|binding| binding_label(&row.display(), binding)).collect();
            show_keys(row, &keys, &labels);
        });
        group.add(&row);
    }
    group.add(&reset);
    group
}

/// Some commands have no key of their own at first, so their rows name the fixed shortcut.
fn explanation(command: Command) -> Option<String> {
    let action = match command {
        Command::Restart => Action::Restart,
        Command::Undo => Action::Undo,
        Command::Hint => Action::Hint,
        _ => return command.explanation().map(|message| translate(&message)),
    };
    let keys = accelerator_label(action.accelerators().first()?);
    // Translators: {keys} is a shortcut, such as Ctrl+Z.
    Some(tr!("{keys} always does this", keys = keys))
}

/// A row, and the box for its keys.
fn row(title: &str) -> (adw::ActionRow, gtk::Box) {
    let row = adw::ActionRow::builder().title(glib::markup_escape_text(title)).build();
    let keys = gtk::Box::builder().spacing(4).valign(gtk::Align::Center).build();
    row.add_suffix(&keys);
    (row, keys)
}

fn show_keys(row: &adw::ActionRow, keys: &gtk::Box, labels: &[String]) {
    while let Some(key) = keys.first_child() {
        keys.remove(&key);
    }
    for label in labels {
        keys.append(&gtk::Label::builder().label(label).css_classes(["key"]).build());
    }
    row.update_property(&[gtk::accessible::Property::Description(&labels.join(", "))]);
}

/// A physical key goes by what the player's first layout prints on it.
fn binding_label(display: &gdk::Display, binding: &Binding) -> String {
    match binding {
        Binding::Symbol(symbol) => match symbol.as_str() {
            "Up" => "↑".to_owned(),
            "Down" => "↓".to_owned(),
            "Left" => "←".to_owned(),
            "Right" => "→".to_owned(),
            other => accelerator_label(other),
        },
        Binding::Position(code) => {
            let keys = display.map_keycode(*code).unwrap_or_default();
            let key = keys.first().and_then(|(_, key)| key.name());
            match key {
                Some(name) => accelerator_label(&name),
                None => code.to_string(),
            }
        }
    }
}
