use crate::{Listing, Mode, Ranking, Rules, msg, pmsg};

impl Mode {
    pub const FEWEST_MOVES: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "fewest-moves",
    name: || pmsg!("mode", "Fewest Moves"),
    summary: || msg!("No clock, and undo takes moves back"),
    ranking: Ranking::Moves,
    listing: Listing::ForExperts,
    ..Rules::ORDINARY
};
