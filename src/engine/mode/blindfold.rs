use crate::{Act, Aid, Ending, Listing, Mode, Ranking, Rules, Sight, Situation, msg, pmsg};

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

fn judge(situation: &Situation) -> Option<Ending> {
    match situation.act {
        Act::Move => None,
        Act::Check if situation.is_at_goal => Some(Ending::Won),
        Act::Check => Some(Ending::Lost),
    }
}
