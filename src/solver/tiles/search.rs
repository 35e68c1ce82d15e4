//! Searches over placements: A* for a shortest way, and a beam for a short one.

use std::collections::hash_map::Entry;

use engine::Direction;
use rustc_hash::FxHashMap;

use super::space::{Index, Key, Space, move_gap};
use crate::Budget;

/// How many placements are expanded between looks at the clock.
const CHECK_INTERVAL: usize = 1024;

pub enum Outcome {
    Found(Vec<Direction>),
    /// If the estimate is never too high, no way is shorter than `priority`.
    Stopped {
        priority: usize,
    },
}

/// The shortest known way to a placement.
#[derive(Clone, Copy)]
struct Visit {
    length: u32,
    last: Option<Direction>,
    is_expanded: bool,
}

/// A way home of fewer than `below` moves, and the number of placements reached, which stays near
/// `limit` at most.
///
/// `estimate` must be zero only at home. If it is never too high, the way is a shortest one.
pub fn best_first(
    space: &Space,
    start: &[Index],
    estimate: impl Fn(&[Index]) -> usize,
    below: usize,
    limit: usize,
    budget: &Budget,
) -> (Outcome, usize) {
    let root = Visit { length: 0, last: None, is_expanded: false };
    let mut visits = FxHashMap::from_iter([(space.pack(start), root)]);
    let mut queue = Queue::default();
    queue.push(estimate(start), space.pack(start));
    let mut here = start.to_vec();
    let mut next = start.to_vec();
    let mut count = 0_usize;
    while let Some(key) = queue.pop() {
        let is_out_of_time = count.is_multiple_of(CHECK_INTERVAL) && budget.is_spent();
        if queue.lowest >= below || visits.len() > limit || is_out_of_time {
            break;
        }
        count += 1;

        let Some(visit) = visits.get_mut(&key) else { continue };
        if visit.is_expanded {
            continue;
        }
        visit.is_expanded = true;
        let length = visit.length + 1;
        let back = visit.last.map(Direction::opposite);
        space.unpack(key, &mut here);
        if here[1..] == *space.homes() {
            return (Outcome::Found(trace(space, &visits, here)), visits.len());
        }
        for &(direction, to) in space.slides(here[0]).iter().filter(|(way, _)| Some(*way) != back) {
            next.copy_from_slice(&here);
            move_gap(&mut next, to);
            let key = space.pack(&next);
            let entry = visits.entry(key);
            if !matches!(&entry, Entry::Occupied(known) if known.get().length <= length) {
                entry.insert_entry(Visit { length, last: Some(direction), is_expanded: false });
                queue.push(length as usize + estimate(&next), key);
            }
        }
    }
    (Outcome::Stopped { priority: queue.lowest }, visits.len())
}

/// A way home of fewer than `limit` moves. After each move, the `width` placements with the lowest
/// `score` go on.
pub fn beam(
    space: &Space,
    start: &[Index],
    score: impl Fn(&[Index]) -> usize,
    width: usize,
    limit: usize,
    budget: &Budget,
) -> Option<Vec<Direction>> {
    let visit = |length, last| Visit { length, last, is_expanded: true };
    let mut visits = FxHashMap::from_iter([(space.pack(start), visit(0, None))]);
    let mut here = start.to_vec();
    let mut next = start.to_vec();
    let mut generation = vec![space.pack(start)];
    for length in (1..limit as u32).take_while(|_| !budget.is_spent()) {
        let mut candidates = Vec::new();
        for key in generation.drain(..) {
            space.unpack(key, &mut here);
            for &(direction, to) in space.slides(here[0]) {
                next.copy_from_slice(&here);
                move_gap(&mut next, to);
                let key = space.pack(&next);
                let Entry::Vacant(entry) = visits.entry(key) else { continue };
                entry.insert(visit(length, Some(direction)));
                if next[1..] == *space.homes() {
                    return Some(trace(space, &visits, next));
                }
                candidates.push((score(&next), key));
            }
        }
        if candidates.len() > width {
            candidates.select_nth_unstable(width);
            candidates.drain(width..).for_each(|(_, key)| _ = visits.remove(&key));
        }
        generation.extend(candidates.into_iter().map(|(_, key)| key));
    }
    None
}

/// The moves that led to `placement`.
fn trace(
    space: &Space,
    visits: &FxHashMap<Key, Visit>,
    mut placement: Vec<Index>,
) -> Vec<Direction> {
    let mut moves = Vec::new();
    while let Some(last) = visits.get(&space.pack(&placement)).and_then(|visit| visit.last)
        && let Some(&(_, to)) = space.slides(placement[0]).iter().find(|s| s.0 == last.opposite())
    {
        moves.push(last);
        move_gap(&mut placement, to);
    }
    moves.reverse();
    moves
}

/// Gives the lowest priority first, and among equals the newest, which tends to be nearest home.
#[derive(Default)]
struct Queue {
    by_priority: Vec<Vec<Key>>,
    lowest: usize,
}

impl Queue {
    fn push(&mut self, priority: usize, key: Key) {
        if priority >= self.by_priority.len() {
            self.by_priority.resize(priority + 1, Vec::new());
        }
        self.by_priority[priority].push(key);
        self.lowest = self.lowest.min(priority);
    }

    fn pop(&mut self) -> Option<Key> {
        while self.by_priority.get(self.lowest)?.is_empty() {
            // A stack that was once large would otherwise keep its memory.
            self.by_priority[self.lowest] = Vec::new();
            self.lowest += 1;
        }
        self.by_priority[self.lowest].pop()
    }
}

#[cfg(test)]
mod tests {
    use engine::Size;

    use super::*;

    #[test]
    fn a_beam_that_holds_everything_finds_a_shortest_way_and_none_below_it() {
        let size = Size::clamped(4, 3);
        let budget = &Budget::default();
        let homes: Vec<_> = size.cells().take(3).collect();
        let space = &Space::new(size, &homes).unwrap();
        let start = &[0, 11, 1, 8];
        let steps = |cells: &[Index]| space.steps_from_home(cells);
        let (Outcome::Found(shortest), _) =
            best_first(space, start, steps, usize::MAX, usize::MAX, budget)
        else {
            panic!("A* found no way");
        };
        let length = |width, limit| Some(beam(space, start, steps, width, limit, budget)?.len());
        assert_eq!(length(usize::MAX, 100), Some(shortest.len()));
        assert_eq!(length(usize::MAX, shortest.len()), None);
        assert!(length(100, 100) >= Some(shortest.len()));
    }
}
