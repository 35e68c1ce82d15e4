use crate::{Board, Goal, Mode, Rules, Source, msg, pmsg};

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
        generator.0 = generator.next() ^ u64::from(number);
    }

    goal.shuffle_by(|bound| (generator.next() % bound as u64) as usize)
}

/// This generator is spelled out because `rand` may change its sequences between releases, and a
/// date's puzzle must never change.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
