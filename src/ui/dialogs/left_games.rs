//! Lists the games that were left unfinished, and continues the one that the player picks.

use adw::prelude::*;
use engine::Game;
use gtk::glib::{self, clone};

use crate::i18n::{self, figures, translate};
use crate::model::play::attempt::Attempt;
use crate::model::play::daily;
use crate::model::{CurrentGame, Preferences, key};
use crate::ui::widgets;

pub fn present(parent: &gtk::Window, current: &CurrentGame, preferences: &Preferences) {
    let dialog = adw::PreferencesWindow::builder()
        .transient_for(parent)
        .title(tr!("Continue a Game"))
        .search_enabled(false)
        .width_request(340)
        .height_request(294)
        .build();
    widgets::fit_dialog(&dialog, 420, 480);

    let group = adw::PreferencesGroup::new();
    for attempt in current.left_games() {
        let row = adw::ActionRow::builder()
            .title(glib::markup_escape_text(&name(&attempt.game)))
            .subtitle(glib::markup_escape_text(&progress(&attempt, current, preferences)))
            .activatable(true)
            .build();
        row.add_suffix(&widgets::ornament("go-next-symbolic"));
        row.connect_activated(clone!(
            #[weak]
            dialog,
            #[weak]
            current,
            move |_| {
                dialog.close();
                current.continue_game(attempt.notes.id);
            }
        ));
        group.add(&row);
    }

    let page = adw::PreferencesPage::builder().title(tr!("Continue a Game")).build();
    page.add(&group);
    dialog.add(&page);
    dialog.present();
    group.child_focus(gtk::DirectionType::TabForward);
}

/// Such as "Classic 4×4 · Hard".
fn name(game: &Game) -> String {
    let setup = game.setup();
    let mut parts = vec![figures::board_name(setup)];
    match game.daily() {
        Some(day) => parts.push(daily::title(day)),
        None => parts.extend(setup.mode.label().map(|label| translate(&label))),
    }
    parts.extend(setup.display.label().map(|label| translate(&label)));
    if setup.picture.is_some() {
        parts.push(tr!("Picture"));
    }
    parts.join(" · ")
}

/// How far the game had come, and when it was left.
fn progress(attempt: &Attempt, current: &CurrentGame, preferences: &Preferences) -> String {
    let game = &attempt.game;
    let mut parts = Vec::new();
    if game.setup().mode.is_timed() {
        let time = game.elapsed(current.game().now());
        parts.push(i18n::time(time, preferences.get(key::TIME_FORMAT)));
    }
    parts.push(ntr!("{n} move", "{n} moves", game.moves()));
    if game.marks().practice {
        parts.push(tr!("Practice"));
    }
    parts.extend(attempt.notes.left_at.map(|moment| i18n::date(moment.date())));
    parts.join(" · ")
}
