//! The mode of `Game::for_tiles`. It is not registered, because its games are
//! neither chosen from a list nor stored.

use crate::{Mode, Ranking, Rules, msg, pmsg};

impl Mode {
    pub(crate) const PART: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "part",
    name: || pmsg!("solve", "Practice"),
    summary: || msg!("No clock, and undo takes moves back"),
    ranking: Ranking::Unranked,
    ..Rules::ORDINARY
};
