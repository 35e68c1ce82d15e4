//! Puts the review's one sentence into the result of each game.

use std::rc::Rc;

use engine::Solve;

use super::verdict::verdict;
use crate::model::play::current_game::CurrentGame;
use crate::model::play::notice::Notice;
use crate::model::preferences::{Preferences, Showing, key};
use crate::model::support::task::TaskSlot;

pub fn advise_after_each_solve(current: &CurrentGame, notice: &Notice, preferences: &Preferences) {
    let game = current.game();
    let search = Rc::new(TaskSlot::default());

    let outdated_search = search.clone();
    game.connect_started(move |_| outdated_search.stop());

    let solver = current.solver();
    let notice = notice.clone();
    let preferences = preferences.clone();
    game.connect_ended(move |game| {
        let Some(solve) = game.game().solve() else { return };
        if wants_advice(&solve, &preferences) {
            let sentence = verdict(solve, solver.clone());
            let notice = notice.clone();
            search.start(async move { notice.set_advice(sentence.await) });
        }
    });
}

/// The advice is about moves, and names tiles by their numbers.
fn wants_advice(solve: &Solve, preferences: &Preferences) -> bool {
    let counts_moves = preferences.get(key::SHOW_MOVES) != Showing::Never;
    counts_moves && !solve.dnf && !solve.category.picture
}
