//! A random walk on which every move leads one move further from the goal.
//!
//! The released puzzles come from this walk, so it must never change. It depends only on the seed
//! and on true distances, and not on how the solver finds them.

use std::collections::HashSet;

use engine::{Board, Direction, Goal, SplitMix64};

use crate::Budget;
use crate::optimal::shortest_within;

/// A detour is a move that takes a tile away from its home. Detours make a puzzle interesting, but
/// its proof slow, so the first attempt allows only one in this many moves.
const MOVES_PER_DETOUR: u32 = 12;

/// An attempt is given up after this many dead ends, and the next allows one detour more.
const MOST_DEAD_ENDS: usize = 200;

/// A position that takes exactly `optimum` moves. The board must have many of them.
pub fn walk_away(goal: &Goal, optimum: u32, seed: u64) -> Board {
    let mut walk = Walk {
        goal,
        optimum,
        most_detours: 1 + optimum / MOVES_PER_DETOUR,
        random: SplitMix64(seed),
        dead_ends: HashSet::new(),
    };
    loop {
        if let Some(position) = walk.go_on(goal.board().clone(), 0) {
            return position;
        }
        walk.most_detours += 1;
        walk.dead_ends.clear();
    }
}

/// The positions that are one move away.
pub fn neighbors(position: &Board) -> Vec<Board> {
    let mut neighbors = Vec::new();
    for direction in Direction::ALL {
        let mut next = position.clone();
        if next.slide(direction) {
            neighbors.push(next);
        }
    }
    neighbors
}

struct Walk<'a> {
    goal: &'a Goal,
    optimum: u32,
    most_detours: u32,
    random: SplitMix64,
    dead_ends: HashSet<Board>,
}

impl Walk<'_> {
    /// `position` is known to take exactly `distance` moves.
    fn go_on(&mut self, position: Board, distance: u32) -> Option<Board> {
        if distance == self.optimum {
            return Some(position);
        }

        for next in self.shuffled(neighbors(&position)) {
            if self.dead_ends.len() >= MOST_DEAD_ENDS {
                return None;
            }
            let is_open = !self.dead_ends.contains(&next)
                && self.has_few_detours(&next, distance + 1)
                && self.is_further(&next, distance);
            if is_open && let Some(end) = self.go_on(next, distance + 1) {
                return Some(end);
            }
        }
        self.dead_ends.insert(position);
        None
    }

    fn shuffled(&mut self, mut positions: Vec<Board>) -> Vec<Board> {
        for last in (1..positions.len()).rev() {
            positions.swap(last, self.random.below(last + 1));
        }
        positions
    }

    /// Whether a position that was reached in `moves` has used no more than its share of detours.
    fn has_few_detours(&self, position: &Board, moves: u32) -> bool {
        let steps_home = position.tiles().map(|(cell, tile)| cell.distance(self.goal.home(tile)));
        let direct_moves: u32 = steps_home.map(u32::from).sum();

        // Each detour costs two moves: one away from home, and one back.
        let detours = (moves - direct_moves) / 2;
        detours <= (self.most_detours * moves).div_ceil(self.optimum)
    }

    /// A move changes the distance by exactly one, so a neighbour that is not nearer is further.
    fn is_further(&self, neighbor: &Board, distance: u32) -> bool {
        let Some(nearer) = distance.checked_sub(1) else { return true };
        shortest_within(neighbor, self.goal.board(), nearer, &Budget::default()).is_none()
    }
}
