//! Replays, solutions and sharing.

mod analysis;
mod clipboard;
mod dialog;
mod panes;
mod solution;
mod transport;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use engine::Solve;
use gtk::prelude::*;

use self::dialog::ReplayDialog;
use super::actions::Action;
use super::window::Window;
use crate::model::replay::Timeline;
use crate::model::{GameModel, Phase};

/// Shows `solve` in the replay dialog, if its moves were kept.
pub fn open(window: &Window, solve: &Solve) {
    if let Some(timeline) = Timeline::of_solve(solve) {
        watch(window, timeline);
    }
}

fn watch(window: &Window, timeline: Timeline) {
    let dialog = ReplayDialog::new(window, &tr!("Replay"));
    let timeline = Arc::new(timeline);
    dialog.watch(timeline.clone());
    analysis::show(&dialog, timeline, window.model());
    dialog.present();
}

/// Adds the actions from `ShowSolution` to `Paste`.
pub fn install(window: &Window) {
    Action::Paste.install(window, clipboard::paste);
    install_for_last_solve(window);

    let show_solution = Action::ShowSolution.install(window, solution::present);
    let copy_position = Action::CopyPosition.install(window, clipboard::copy_position);
    let update = move |game: &GameModel| {
        let (phase, blind) = (game.phase(), game.setup().mode.is_blind());
        show_solution.set_enabled(phase != Phase::Solved && !blind);
        copy_position.set_enabled(phase != Phase::Paused && !(blind && phase == Phase::Running));
    };
    let game = &window.model().game;
    update(game);
    game.connect_started(update.clone());
    game.connect_phase_notify(update);
}

fn install_for_last_solve(window: &Window) {
    let last = Rc::new(RefCell::new(None));
    let install = |action: Action, run: fn(&Window, &Solve)| {
        let last = last.clone();
        let action = action.install(window, move |window| {
            let solve: Option<Solve> = last.borrow().clone();
            solve.inspect(|solve| run(window, solve));
        });
        action.set_enabled(false);
        action
    };
    let actions = [
        install(Action::ReplayLast, open),
        install(Action::CopySolution, clipboard::copy_solution),
        install(Action::CopyLink, clipboard::copy_link),
    ];
    window.model().game.connect_solved(move |game| {
        last.replace(game.game().solve());
        actions.iter().for_each(|action| action.set_enabled(true));
    });
}
