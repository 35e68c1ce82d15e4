//! The moves behind every position of a beam, with their common beginnings shared.

use engine::Direction;

/// The number of moves that fit in a word, at two bits each.
const BLOCK: u32 = u64::BITS / 2;

/// A list of moves: whole blocks in an [`Archive`], and the rest at hand, two bits each.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    length: u32,
    block: u32,
    recent: u64,
}

/// Each full trail as it was before it began a new block.
#[derive(Default)]
pub(super) struct Archive(Vec<Trail>);

impl Trail {
    pub fn length(self) -> u32 {
        self.length
    }

    pub fn last(self) -> Option<Direction> {
        if self.length == 0 {
            return None;
        }
        Some(Direction::ALL[(self.recent & 3) as usize])
    }
}

impl Archive {
    pub fn extend(&mut self, mut trail: Trail, direction: Direction) -> Trail {
        if trail.length.is_multiple_of(BLOCK) {
            self.0.push(trail);
            trail.block = self.0.len() as u32 - 1;
        }
        Trail { length: trail.length + 1, recent: trail.recent << 2 | direction as u64, ..trail }
    }

    pub fn moves(&self, mut trail: Trail) -> Vec<Direction> {
        let mut moves = Vec::new();
        while let Some(direction) = trail.last() {
            moves.push(direction);
            trail = Trail { length: trail.length - 1, recent: trail.recent >> 2, ..trail };
            if trail.length.is_multiple_of(BLOCK) {
                trail = self.0[trail.block as usize];
            }
        }
        moves.reverse();
        moves
    }
}
