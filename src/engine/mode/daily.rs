use crate::{Board, Goal, Mode, Rules, Source, SplitMix64, msg, pmsg};

impl Mode {
    pub const DAILY: Self = Self::new(&RULES);
}

const RULES: Rules = Rules {
    id: "daily",
    name: || pmsg!("mode", "Daily Puzzle"),
    summary: || msg!("The same shuffle for everyone today; the first try counts"),
    source: Source::Day(shuffle_of_day),
    ..Rules::ORDINARY
};

fn shuffle_of_day(goal: &Goal, day: i64) -> Board {
    // The goal goes into the seed, so that each type and size has a shuffle of its own.
    let mut generator = SplitMix64(day as u64);
    for tile in goal.board().cells() {
        let number = tile.map_or(0, |tile| tile.number());
        generator.0 = generator.draw() ^ u64::from(number);
    }

    goal.shuffle_by(|bound| generator.below(bound))
}
