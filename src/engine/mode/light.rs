use rand::RngCore;

use crate::{Board, Goal, Mode, Ranking, Rules, Source, msg, pmsg};

/// With so few moves, a newcomer can see the way back.
const MOVES: usize = 8;

impl Mode {
    pub const LIGHT: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "light",
    name: || pmsg!("mode", "Light Shuffle"),
    summary: || msg!("A few moves from solved, for practice"),
    source: Source::Chance(walk),
    ranking: Ranking::TimedPractice,
    ..Rules::ORDINARY
};

fn walk(goal: &Goal, mut rng: &mut dyn RngCore) -> Board {
    goal.walk(MOVES, &mut rng)
}
