//! The preferences.

use adw::prelude::*;
use engine::Registry;
use gtk::gio;
use gtk::glib::{self, clone};

use super::shortcuts;
use crate::i18n::translate;
use crate::model::{Preferences, key, zoom};
use crate::ui::palette::{ACCENTS, DESKTOP};
use crate::ui::widgets;
use crate::ui::widgets::preference_rows::{choice, choice_of, side_spinner, switch};

pub fn present(parent: &impl IsA<gtk::Window>, preferences: &Preferences, registry: &Registry) {
    let dialog = adw::PreferencesWindow::builder()
        .transient_for(parent)
        .title(tr!("Preferences"))
        .search_enabled(false)
        .default_width(560)
        .default_height(640)
        .width_request(340)
        .height_request(294)
        .build();
    let add_page = |title: String, icon: &str, groups: Vec<adw::PreferencesGroup>| {
        let page = adw::PreferencesPage::builder().title(title).icon_name(icon).build();
        groups.iter().for_each(|group| page.add(group));
        dialog.add(&page);
    };
    add_page(ptr!("page", "Game"), "quinze-game-symbolic", game(preferences, registry));
    add_page(ptr!("page", "Look"), "quinze-look-symbolic", look(preferences));
    add_page(ptr!("page", "Controls"), "quinze-controls-symbolic", controls(preferences, &dialog));
    dialog.present();
}

fn game(preferences: &Preferences, registry: &Registry) -> Vec<adw::PreferencesGroup> {
    let types = registry.game_types().iter().map(|it| (it.id().to_owned(), translate(&it.name())));
    let modes = registry.modes().iter().map(|it| (it.id().to_owned(), translate(&it.name())));
    let board = group(tr!("Board"));
    board.add(&choice_of(preferences, key::GAME_TYPE, tr!("Type"), types.collect()));
    for (key, title) in [(key::WIDTH, tr!("Width")), (key::HEIGHT, tr!("Height"))] {
        let row = adw::ActionRow::builder().title(&title).focusable(false).build();
        row.add_suffix(&side_spinner(preferences, key, &title));
        board.add(&row);
    }
    board.add(&choice_of(preferences, key::MODE, tr!("Mode"), modes.collect()));
    board.add(&choice(preferences, key::MISSING_TILE, tr!("Missing Tile")));

    let statistics = group(tr!("Statistics"));
    let row = switch(preferences, key::STATISTICS, tr!("Statistics Page"));
    statistics.add(&explained(row, tr!("Solves are kept either way")));
    let row = choice(preferences, key::AVERAGE_TRIM, tr!("Averages Drop"));
    statistics.add(&explained(row, tr!("From the best and from the worst solves")));
    let row = switch(preferences, key::SHOW_SESSION, tr!("Session Panel"));
    statistics.add(&explained(row, tr!("Solves and averages beside the board")));
    let row = switch(preferences, key::COUNT_DNFS, tr!("Count Unfinished Games"));
    statistics.add(&explained(row, tr!("Giving up a game puts a DNF in the averages")));
    vec![board, statistics]
}

fn look(preferences: &Preferences) -> Vec<adw::PreferencesGroup> {
    let appearance = group(tr!("Appearance"));
    appearance.add(&choice(preferences, key::THEME, tr!("Theme")));
    appearance.add(&swatches(preferences));
    appearance.add(&choice(preferences, key::MULTI_COLOR, tr!("Multi-Color")));
    appearance.add(&choice(preferences, key::ANIMATION, tr!("Animation")));
    let row = switch(preferences, key::ANTI_ALIAS, tr!("Anti-Alias"));
    appearance.add(&explained(row, tr!("Round tiles and smooth numbers")));
    appearance.add(&choice_of(preferences, key::TILE_SIZE, tr!("Tile Size"), zoom::choices()));
    let row = switch(preferences, key::SOUND, tr!("Sound"));
    appearance.add(&explained(row, tr!("Soft sounds for moves and wins")));

    let counters = group(tr!("Counters"));
    counters.add(&choice(preferences, key::SHOW_MOVES, tr!("Moves")));
    counters.add(&choice(preferences, key::SHOW_TIME, tr!("Time")));
    let row = choice(preferences, key::SHOW_TPS, tr!("TPS"));
    counters.add(&explained(row, tr!("Tiles moved per second")));
    counters.add(&choice(preferences, key::TIME_FORMAT, tr!("Time Format")));
    vec![appearance, counters]
}

fn controls(
    preferences: &Preferences,
    dialog: &adw::PreferencesWindow,
) -> Vec<adw::PreferencesGroup> {
    let pointer = group(tr!("Mouse and Touch"));
    pointer.add(&explained(
        switch(preferences, key::POINTER_HOVER, tr!("Pointer Hover")),
        tr!("Point at the gap, then move over tiles with no button held. Hold Ctrl to leave the board"),
    ));
    let row = switch(preferences, key::MOVE_ON_PRESS, tr!("Move on Press"));
    pointer.add(&explained(row, tr!("The least delay, but no dragging")));
    let row = switch(preferences, key::NEW_GAME_DELAY, tr!("Delay After a Solve"));
    pointer.add(&explained(row, tr!("For half a second, a click does not start a new game")));

    let keyboard = group(tr!("Keyboard"));
    let row = switch(preferences, key::REVERSE_KEYS, tr!("Reverse Keys"));
    keyboard.add(&explained(row, tr!("Keys move the gap instead of the tiles")));
    let row = adw::ActionRow::builder().title(tr!("Keyboard Shortcuts")).activatable(true).build();
    row.add_suffix(&widgets::ornament("go-next-symbolic"));
    row.connect_activated(clone!(
        #[weak]
        dialog,
        #[strong]
        preferences,
        move |_| shortcuts::present(&dialog, &preferences)
    ));
    keyboard.add(&row);

    let clock = group(tr!("Clock"));
    let row = switch(preferences, key::PAUSE_ON_FOCUS_LOSS, tr!("Pause in the Background"));
    clock.add(&explained(row, tr!("When another window has the focus")));
    vec![pointer, keyboard, clock]
}

fn group(title: String) -> adw::PreferencesGroup {
    adw::PreferencesGroup::builder().title(title).build()
}

fn explained<Row: IsA<adw::ActionRow>>(row: Row, subtitle: String) -> Row {
    row.set_subtitle(&subtitle);
    row
}

fn swatches(preferences: &Preferences) -> adw::PreferencesRow {
    let grid = gtk::Grid::builder().row_spacing(10).column_spacing(10).halign(gtk::Align::Center);
    let grid = grid.margin_top(12).margin_bottom(12).build();
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&preferences.action(key::COLOR));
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
    let desktop = gtk::ToggleButton::with_label(&tr!("Desktop’s Accent Color"));
    desktop.set_detailed_action_name(&format!("swatches.color::{DESKTOP}"));
    grid.attach(&desktop, 0, 2, 5, 1);
    let row = adw::PreferencesRow::builder().title(tr!("Color")).child(&grid);
    row.activatable(false).focusable(false).build()
}
