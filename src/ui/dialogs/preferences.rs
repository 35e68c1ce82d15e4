//! The preferences.

use adw::prelude::*;
use engine::average::Trim;
use engine::{Classic, ColorScheme, Goal, Size};
use gtk::gio;
use gtk::glib::{self, clone};

use super::shortcuts;
use crate::i18n::translate;
use crate::model::board::zoom;
use crate::model::preferences::{Choice, PlayStyle};
use crate::model::{BoardModel, Preferences, key};
use crate::ui::board::BoardView;
use crate::ui::palette::{ACCENTS, DESKTOP};
use crate::ui::widgets;
use crate::ui::widgets::preference_rows::{choice, choice_of, radio, switch};

pub fn present(parent: &impl IsA<gtk::Window>, preferences: &Preferences) {
    let dialog = adw::PreferencesWindow::builder()
        .transient_for(parent)
        .title(tr!("Preferences"))
        .search_enabled(false)
        .width_request(340)
        .height_request(294)
        .build();
    widgets::fit_dialog(&dialog, 560, 640);

    let add_page = |title: String, icon: &str, groups: Vec<adw::PreferencesGroup>| {
        let page = adw::PreferencesPage::builder().title(title).icon_name(icon).build();
        for group in &groups {
            page.add(group);
        }
        dialog.add(&page);
    };
    add_page(ptr!("page", "Game"), "quinze-game-symbolic", game(preferences));
    add_page(ptr!("page", "Look"), "quinze-look-symbolic", look(preferences));
    add_page(ptr!("page", "Controls"), "quinze-controls-symbolic", controls(preferences, &dialog));
    dialog.present();
}

fn play_styles(preferences: &Preferences) -> adw::PreferencesGroup {
    let styles = group(tr!("Play Style"));
    let mut first = None;
    for style in PlayStyle::ALL {
        let (row, button) = radio(&style.name(), &style.summary());
        button.set_group(first.as_ref());
        bind_radio(
            &button,
            preferences,
            move |preferences| preferences.play_style() == Some(style),
            move |preferences| preferences.set_play_style(style),
        );
        styles.add(&row);
        first.get_or_insert(button);
    }
    styles
}

fn trims(preferences: &Preferences) -> adw::PreferencesGroup {
    // Translators: A heading. The choices below it, such as "The Best and the Worst Solve", complete it.
    let trims = group(tr!("Averages Leave Out"));
    let mut first = None;
    for &(trim, _, label) in Trim::ENTRIES {
        let explanation = match trim {
            Trim::One => tr!("One lucky or unlucky game then does not count"),
            Trim::FivePercent => {
                tr!("As csTimer does. This changes only averages of over 20 solves")
            }
        };
        let (row, button) = radio(&label(), &explanation);
        button.set_group(first.as_ref());
        bind_radio(
            &button,
            preferences,
            move |preferences| preferences.get(key::AVERAGE_TRIM) == trim,
            move |preferences| preferences.set(key::AVERAGE_TRIM, trim),
        );
        trims.add(&row);
        first.get_or_insert(button);
    }
    trims
}

/// Keeps `button` active while its choice `is_chosen`, and calls `choose` when the player picks it.
fn bind_radio(
    button: &gtk::CheckButton,
    preferences: &Preferences,
    is_chosen: impl Fn(&Preferences) -> bool + 'static,
    choose: impl Fn(&Preferences) + 'static,
) {
    button.set_active(is_chosen(preferences));
    let watched = preferences.clone();
    preferences.watch_all(button, move |button| button.set_active(is_chosen(&watched)));

    let preferences = preferences.clone();
    button.connect_toggled(move |button| {
        if button.is_active() {
            choose(&preferences);
        }
    });
}

fn game(preferences: &Preferences) -> Vec<adw::PreferencesGroup> {
    let statistics = group(tr!("Statistics"));
    let row = switch(preferences, key::STATISTICS, tr!("Statistics Page"));
    statistics.add(&explained(row, tr!("Your solves are recorded even while it is hidden")));

    let row = switch(preferences, key::SHOW_SESSION, tr!("Session Panel"));
    statistics.add(&explained(row, tr!("Lists your latest times and averages beside the board")));
    let row = switch(preferences, key::COUNT_DNFS, tr!("Count Unfinished Games"));
    statistics.add(&explained(row, tr!("A game that you give up counts as your worst (DNF)")));
    vec![play_styles(preferences), statistics, trims(preferences)]
}

fn look(preferences: &Preferences) -> Vec<adw::PreferencesGroup> {
    let appearance = group(tr!("Appearance"));
    appearance.add(&swatches(preferences));
    let row = choice(preferences, key::MULTI_COLOR, tr!("Colors by Place"));
    preferences.watch(key::MULTI_COLOR, &row, |row, scheme| row.set_subtitle(&describe(scheme)));
    appearance.add(&row);
    appearance.add(&choice(preferences, key::THEME, tr!("Theme")));
    appearance.add(&choice(preferences, key::ANIMATION, tr!("Animation")));
    let row = switch(preferences, key::ANTI_ALIAS, tr!("Smooth Edges"));
    appearance.add(&explained(row, tr!("Round tiles and smooth numbers")));
    appearance.add(&choice_of(preferences, key::TILE_SIZE, tr!("Tile Size"), zoom::choices()));
    let row = switch(preferences, key::SOUND, tr!("Sound"));
    appearance.add(&explained(row, tr!("Soft sounds for moves and wins")));

    let counters = group(tr!("Counters"));
    counters.add(&choice(preferences, key::SHOW_MOVES, tr!("Moves")));
    counters.add(&choice(preferences, key::SHOW_TIME, tr!("Time")));
    let row = choice(preferences, key::SHOW_TPS, tr!("Speed (TPS)"));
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
        tr!(
            "Moves tiles without a click: point at the gap, then pass over them. Hold Ctrl to stop"
        ),
    ));
    let row = switch(preferences, key::MOVE_ON_PRESS, tr!("Move on Press"));
    pointer
        .add(&explained(row, tr!("A tile moves as soon as you press it, so you cannot drag it")));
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
    clock.add(&explained(row, tr!("Pauses the game when you switch to another window")));
    let row = switch(preferences, key::STRICT_CLOCK, tr!("Strict Clock"));
    clock.add(&explained(row, tr!("A pause hides the tiles, but the time runs on")));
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
    let grid = gtk::Grid::builder()
        .row_spacing(10)
        .column_spacing(10)
        .halign(gtk::Align::Center)
        .margin_top(12)
        .margin_bottom(12)
        .build();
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

    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.append(&sample_board(preferences));
    content.append(&grid);
    let row = adw::PreferencesRow::builder().title(tr!("Color")).child(&content);
    row.activatable(false).focusable(false).build()
}

/// The dialog hides the game's board, so it has one of its own to show the colours on.
fn sample_board(preferences: &Preferences) -> BoardView {
    let model = BoardModel::default();
    model.set_preview(true);
    model.show_goal(Goal::new(&Classic, Size::default()));

    let view = BoardView::default();
    view.bind(&model, preferences);
    view.set_focusable(false);
    view.set_size_request(-1, 150);
    view.set_margin_top(12);
    view.update_property(&[gtk::accessible::Property::Label(&tr!("Goal"))]);
    view
}

fn describe(scheme: ColorScheme) -> String {
    match scheme {
        ColorScheme::Off => tr!("All tiles have one color"),
        ColorScheme::Rows => tr!("A color for each row of the goal"),
        ColorScheme::Columns => tr!("A color for each column of the goal"),
        ColorScheme::Fringe => {
            tr!("One color for the top row and left column, another for the next, and so on")
        }
        ColorScheme::Fringe3 => tr!("Like Fringe, with the columns in a second shade"),
        ColorScheme::Grids => tr!("On a large board, shows which half each tile belongs in"),
        ColorScheme::Solved => tr!("Tiles that are out of place are dimmed"),
    }
}
