//! A game that a child can finish. It is the first picture game.

use rand::RngCore;

use crate::{Board, Goal, Mode, Ranking, Rules, Source, msg, pmsg};

impl Mode {
    pub const GENTLE: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "gentle",
    name: || pmsg!("mode", "Gentle"),
    summary: || msg!("A short shuffle and no clock"),
    source: Source::Chance(short_shuffle),
    ranking: Ranking::Unranked,
    ..Rules::ORDINARY
};

/// Makes about one move for each tile. An odd number of moves cannot lead back to the goal.
fn short_shuffle(goal: &Goal, mut rng: &mut dyn RngCore) -> Board {
    let area = goal.size().area();
    let moves = if area.is_multiple_of(2) { area + 1 } else { area };
    goal.walk(moves, &mut rng)
}
