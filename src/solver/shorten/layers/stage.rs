//! What a beam is working towards.

use engine::{Cell, Size};

use crate::method::plan::{Pair, Task};
use crate::method::route::carry_bound;

/// About what it takes to turn in a pair that is lined up, with the gap near by.
const TURN: u32 = 4;
/// About what it takes to free a tile that its partner has shut in.
const TRAP: u32 = 14;

/// The homes of the tiles that a task is about; a single tile is named twice.
pub(super) fn homes(task: &Task) -> [Cell; 2] {
    match *task {
        Task::Single(slot) | Task::LastSquare([slot, ..]) => [slot.home; 2],
        Task::Pair(pair) => [pair.first.home, pair.last.home],
    }
}

/// Roughly the moves that `task` still takes; zero only when its tiles are home.
pub(super) fn estimate(task: &Task, size: Size, gap: Cell, tiles: [Cell; 2]) -> u32 {
    match *task {
        Task::Single(slot) | Task::LastSquare([slot, ..]) => carry_bound(gap, tiles[0], slot.home),
        Task::Pair(Pair { first, last, inward }) => {
            if tiles == [first.home, last.home] {
                return 0;
            }
            // Either tile may lead: it takes its partner's home, and the partner parks behind it.
            let led_by = |leader: Cell, follower: Cell, home: Cell, wait: Cell| {
                let inner = |cell| size.step(cell, inward, 1).unwrap_or(cell);
                let park = inner(wait);
                if leader == home && follower == park && gap == wait {
                    1
                } else if leader != wait {
                    carry_bound(gap, leader, wait)
                        + carry_bound(inner(home), follower, park)
                        + TURN
                        + if follower == home { TRAP } else { 0 }
                } else if follower == park {
                    2 + u32::from(gap.distance(home))
                } else if follower == home || (follower == inner(home) && gap == home) {
                    TRAP + TURN + u32::from(gap.distance(park))
                } else {
                    carry_bound(gap, follower, park) + TURN
                }
            };
            let usual = led_by(tiles[0], tiles[1], first.home, last.home);
            usual.min(led_by(tiles[1], tiles[0], last.home, first.home))
        }
    }
}
