use crate::{Act, Aid, Ending, Mode, Rules, Sight, Situation, msg, pmsg};

impl Mode {
    pub const HARD: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "hard",
    name: || pmsg!("mode", "Hard"),
    summary: || msg!("The numbers vanish with the first move"),
    sight: Sight::UntilFirstMove,
    aids: &[Aid::Peek, Aid::Check],
    judge,
    ..Rules::ORDINARY
};

/// Passing through the goal by chance does not win; the player has to know it.
fn judge(situation: &Situation) -> Option<Ending> {
    if situation.act == Act::Check && situation.is_at_goal { Some(Ending::Won) } else { None }
}
