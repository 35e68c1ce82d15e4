//! A fixed-size memory of positions, in which newer ones push out older ones.

use crate::shorten::hash::mix;

pub(super) struct Seen {
    /// Part of a position's hash, and the fewest moves that have led to it.
    entries: Vec<(u32, u32)>,
    /// This is mixed into each hash, so raising it makes all entries look like other positions.
    era: u64,
}

impl Seen {
    /// Enough for some generations of a beam this wide.
    pub fn new(width: usize) -> Self {
        let length = (16 * width).next_power_of_two().clamp(1 << 12, 1 << 19);
        Self { entries: vec![(0, u32::MAX); length], era: 0 }
    }

    pub fn forget(&mut self) {
        self.era += 1;
    }

    /// Returns false if the position is known to be reachable in as few moves.
    pub fn insert(&mut self, hash: u64, moves: u32) -> bool {
        let hash = mix(hash ^ self.era << 48);
        let index = hash as usize & (self.entries.len() - 1);
        let check = (hash >> 32) as u32;

        let (known_check, known_moves) = self.entries[index];
        let is_new = known_check != check || moves < known_moves;
        if is_new {
            self.entries[index] = (check, moves);
        }
        is_new
    }
}
