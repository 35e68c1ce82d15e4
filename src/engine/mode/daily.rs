use rand::RngCore;

use crate::{Board, Goal, Message, Mode, Setup, Size, msg, pmsg};

#[derive(Debug)]
pub struct Daily;

impl Mode for Daily {
    fn id(&self) -> &'static str {
        "daily"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Daily Puzzle")
    }

    fn summary(&self) -> Message {
        msg!("The same shuffle for everyone today; the first try counts")
    }

    fn is_dated(&self) -> bool {
        true
    }

    fn deal(&self, setup: &Setup, size: Size, day: i64, _rng: &mut dyn RngCore) -> Board {
        let goal = Goal::new(setup.game_type, size);
        let mut generator = SplitMix64(day as u64);
        for tile in goal.board().cells() {
            generator.0 = generator.next() ^ tile.map_or(0, |tile| u64::from(tile.number()));
        }
        goal.shuffle_by(|bound| (generator.next() % bound as u64) as usize)
    }
}

/// Spelled out here because `rand` may change its sequences between releases, and a date's
/// puzzle must not.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
