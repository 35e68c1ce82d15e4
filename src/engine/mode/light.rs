//! Earlier releases had this mode. It stays so that their solves and saved games still open.

use crate::{Listing, Mode, Ranking, Rules, msg, pmsg};

impl Mode {
    pub const LIGHT: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "light",
    name: || pmsg!("mode", "Light Shuffle"),
    summary: || msg!("A few moves from solved, for practice"),
    ranking: Ranking::TimedPractice,
    listing: Listing::Unlisted,
    ..Rules::ORDINARY
};
