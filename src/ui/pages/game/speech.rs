//! Tells a screen reader how the game goes. Moves are told by the board itself.

use std::time::Duration;

use engine::Phase;
use gtk::glib::{self, clone};
use gtk::prelude::*;

use crate::i18n::{self, translate};
use crate::model::preferences::keymap::Command;
use crate::model::{GameModel, Notice, Preferences, key};
use crate::ui::announce::{self, Question, answer, listeners, say, words};
use crate::ui::board::BoardView;

/// A screen reader needs this long to get to know a window that has just opened.
const GREETING_DELAY: Duration = Duration::from_secs(1);

/// The game and its view last as long as the app, so the handlers may hold both.
pub fn attach(view: &BoardView, game: &GameModel, notice: &Notice, preferences: &Preferences) {
    let tell = |text: fn(&GameModel) -> String| {
        let view = view.clone();
        move |game: &GameModel| say(&view, &text(game))
    };
    game.connect_started(tell(introduction));
    game.connect_next_puzzle(tell(position));
    notice.connect_spoken_notify(clone!(
        #[strong]
        view,
        move |notice| say(&view, &notice.spoken())
    ));
    listeners::watch(clone!(
        #[strong]
        view,
        #[strong]
        game,
        move || drop(glib::spawn_future_local(greet(view.clone(), game.clone())))
    ));
    game.board().connect_paused_notify(clone!(
        #[strong]
        view,
        #[strong]
        game,
        move |_| match game.phase() {
            Phase::Paused if game.clock_runs_on() => answer(&view, &tr!("The clock runs on")),
            Phase::Paused => answer(&view, &tr!("Paused")),
            // Translators: Spoken when the game goes on after a pause.
            Phase::Running => answer(&view, &tr!("Resumed")),
            _ => {}
        }
    ));

    let game = game.clone();
    let preferences = preferences.clone();
    Question::Time.install(view, gtk::ShortcutScope::Managed, move |_| {
        let moves = ntr!("{n} move", "{n} moves", game.moves());
        let time = i18n::time(game.elapsed(), preferences.get(key::TIME_FORMAT));
        if game.setup().mode.is_timed() { format!("{time}\n{moves}") } else { moves }
    });
}

/// GTK reports the first focus before the accessibility bus knows the app, so Orca misses it, and
/// would ignore the board until the focus moved.
async fn greet(view: BoardView, game: GameModel) {
    glib::timeout_future(GREETING_DELAY).await;
    let Some(window) = view.root() else { return };
    if !view.is_focus() {
        return;
    }

    announce::restore_description();
    window.set_focus(gtk::Widget::NONE);
    view.grab_focus();
    glib::timeout_future(GREETING_DELAY).await;
    match game.phase() {
        Phase::Ready => answer(&view, &introduction(&game)),
        Phase::Paused => answer(&view, &tr!("Paused")),
        _ => {}
    }
}

fn introduction(game: &GameModel) -> String {
    let name = game.name();
    match game.phase() {
        Phase::Ready => [translate(&Command::NewGame.name()), name, position(game)].join("\n"),
        _ => name,
    }
}

fn position(game: &GameModel) -> String {
    words::overview(&game.board().shown())
}
