//! Speaks to the screen reader.
//!
//! [`words`] has the phrases, [`voice`] decides when they are said, and [`channel`] how.

pub mod words;

mod channel;
mod listeners;
mod properties;
mod questions;
mod repairs;
mod voice;

use std::time::Duration;

use gtk::glib::{self, clone};
use gtk::prelude::*;
pub use questions::{EXPLORING_KEYS, Question, accelerator_label, shortcuts};
pub use voice::{answer, forget_moves, say, tell_move};

use super::window::Window;
use crate::figures;
use crate::i18n::{self, translate};
use crate::model::keymap::Command;
use crate::model::{GameModel, Phase, time};

/// Larger boards are read out only on request.
const MOST_CELLS_READ_UNASKED: usize = 25;

/// Time for a screen reader to get to know a window that has just opened.
const SETTLING: Duration = Duration::from_secs(1);

/// Makes the game in `window` audible. Moves are told by each board itself.
pub fn install(window: &Window) {
    repairs::install();
    listeners::watch(clone!(
        #[weak]
        window,
        move || drop(glib::spawn_future_local(greet(window)))
    ));
    let (game, view) = (&window.model().game, window.game_page().board());
    game.connect_started(clone!(
        #[weak]
        view,
        move |game| say(&view, &introduction(game))
    ));
    game.connect_next_puzzle(clone!(
        #[weak]
        view,
        move |game| say(&view, &position(game))
    ));
    game.board().connect_paused_notify(clone!(
        #[weak]
        view,
        #[weak]
        game,
        move |_| match game.phase() {
            Phase::Paused => answer(&view, &tr!("Paused")),
            // Translators: Spoken when the game goes on after a pause.
            Phase::Running => answer(&view, &tr!("Resumed")),
            Phase::Ready | Phase::Solved => {}
        }
    ));

    let (game, preferences) = (game.clone(), window.model().preferences.clone());
    Question::Time.install(view, move |_| {
        let moves = ntr!("{n} move", "{n} moves", game.moves());
        let time = i18n::time(game.game().elapsed(time::now()), preferences.time_format());
        if game.setup().mode.is_timed() { format!("{time}\n{moves}") } else { moves }
    });
}

/// GTK reports the first focus before the accessibility bus knows the app, so Orca misses it, and
/// would ignore the board until the focus moved.
async fn greet(window: Window) {
    glib::timeout_future(SETTLING).await;
    let (game, view) = (&window.model().game, window.game_page().board());
    if !view.is_focus() {
        return;
    }
    channel::restore_description();
    GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
    view.grab_focus();
    glib::timeout_future(SETTLING).await;
    match game.phase() {
        Phase::Ready => answer(view, &introduction(game)),
        Phase::Paused => answer(view, &tr!("Paused")),
        Phase::Running | Phase::Solved => {}
    }
}

fn introduction(game: &GameModel) -> String {
    let name = figures::board_name(&game.setup());
    match game.phase() {
        Phase::Ready => [translate(&Command::NewGame.name()), name, position(game)].join("\n"),
        _ => name,
    }
}

fn position(game: &GameModel) -> String {
    let model = game.board();
    let board = model.board();
    match board.size().area() <= MOST_CELLS_READ_UNASKED {
        true => words::rows(&board, model.concealed()),
        false => words::gap(board.gap()),
    }
}
