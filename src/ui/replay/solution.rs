//! "Show the Solution": solves the position on the board, and plays that in the replay dialog.

use std::sync::Arc;
use std::time::Duration;

use gtk::prelude::*;

use super::dialog::{ReplayDialog, progress_to};
use crate::model::replay::Timeline;
use crate::model::search;
use crate::ui::announce;
use crate::ui::window::Window;

const TIME_LIMIT: Duration = Duration::from_secs(3);

pub fn present(window: &Window) {
    let dialog = ReplayDialog::new(window, &tr!("Solution"));
    let model = window.model().clone();
    let game = model.game.game().clone();
    let (progress, weak_dialog) = (progress_to(dialog.search_progress()), dialog.downgrade());
    dialog.work(async move {
        let (position, goal) = (game.board().clone(), game.goal().clone());
        let found = search::solve(model.solver, position.clone(), goal, TIME_LIMIT, progress).await;
        let Some(dialog) = weak_dialog.upgrade() else { return };
        let steady = |moves| Timeline::steady(game.setup().game_type, position, moves).ok();
        let Some((found, timeline)) =
            found.as_ref().and_then(|found| Some((found, steady(&found.moves)?)))
        else {
            return dialog.close();
        };
        // Only now, so that cancelling costs the player nothing.
        if model.game.game().puzzles() == game.puzzles() {
            model.game.mark_practice();
        }
        let verdict = if found.optimal {
            ntr!("{n} move, optimal", "{n} moves, optimal", found.moves.len())
        } else {
            ntr!("{n} move, not proved optimal", "{n} moves, not proved optimal", found.moves.len())
        };
        dialog.watch(Arc::new(timeline));
        dialog.set_subtitle(&verdict);
        announce::say(&dialog, &verdict);
    });
    dialog.present();
}
