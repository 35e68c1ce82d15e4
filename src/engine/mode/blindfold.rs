use crate::{Act, Aid, Ending, Game, Listing, Mode, Ranking, Rules, Sight, msg, pmsg};

impl Mode {
    pub const BLINDFOLD: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "blindfold",
    name: || pmsg!("mode", "Blindfold"),
    summary: || msg!("Memorize on the clock, solve unseen, and check only once"),
    sight: Sight::UntilFirstMove,
    aids: &[Aid::Check],
    judge,
    ranking: Ranking::TimeWithMemo,
    listing: Listing::ForExperts,
    ..Rules::ORDINARY
};

fn judge(game: &Game, act: Act) -> Option<Ending> {
    match act {
        Act::Move => None,
        Act::Check if game.is_at_goal() => Some(Ending::Won),
        Act::Check => Some(Ending::Lost),
    }
}
