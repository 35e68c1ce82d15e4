//! What a beam is working towards.

use engine::{Cell, Direction, Size};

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

            let usual = turn_in(size, inward, gap, tiles, [first.home, last.home]);
            let mirrored =
                turn_in(size, inward, gap, [tiles[1], tiles[0]], [last.home, first.home]);
            usual.min(mirrored)
        }
    }
}

/// Roughly the moves that bring a pair home if its first tile leads. The leader waits in its
/// partner's home, the follower parks behind it, and then both turn in.
fn turn_in(size: Size, inward: Direction, gap: Cell, tiles: [Cell; 2], homes: [Cell; 2]) -> u32 {
    let [leader, follower] = tiles;
    let [home, wait] = homes;
    let behind = |cell| size.step(cell, inward, 1).unwrap_or(cell);
    let park = behind(wait);

    if leader == home && follower == park && gap == wait {
        return 1;
    }
    if leader != wait {
        let trap = if follower == home { TRAP } else { 0 };
        return carry_bound(gap, leader, wait)
            + carry_bound(behind(home), follower, park)
            + TURN
            + trap;
    }
    if follower == park {
        return 2 + u32::from(gap.distance(home));
    }

    let is_trapped = follower == home || (follower == behind(home) && gap == home);
    if is_trapped {
        return TRAP + TURN + u32::from(gap.distance(park));
    }
    carry_bound(gap, follower, park) + TURN
}
