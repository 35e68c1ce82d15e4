//! Shortest ways to move one or two tiles, whatever becomes of the other loose ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use engine::{Cell, Direction, Size};
use rustc_hash::FxHashMap;

/// The cells that the gap may enter.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    size: Size,
    locked: Vec<bool>,
}

/// Where the gap and the tiles of interest are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spots<const N: usize> {
    pub gap: Cell,
    pub tiles: [Cell; N],
}

impl Area {
    pub fn whole(size: Size) -> Self {
        Self { size, locked: vec![false; size.area()] }
    }

    pub fn lock(&mut self, cell: Cell) {
        self.locked[self.size.index(cell)] = true;
    }

    /// The neighbour of `cell` in `direction`, if the gap may go there.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.size.step(cell, direction, 1).filter(|&next| !self.locked[self.size.index(next)])
    }

    /// A shortest way to take the tile on `tile` to `target`.
    pub(super) fn carry(&self, gap: Cell, tile: Cell, target: Cell) -> Option<Vec<Direction>> {
        self.route(
            Spots { gap, tiles: [tile] },
            |_| true,
            |spots| carry_bound(spots.gap, spots.tiles[0], target),
        )
    }

    /// A shortest way through `allowed` spots to any whose `bound` is zero, found by A*.
    ///
    /// `bound` must never exceed the number of moves left.
    pub(super) fn route<const N: usize>(
        &self,
        start: Spots<N>,
        allowed: impl Fn(Spots<N>) -> bool,
        bound: impl Fn(Spots<N>) -> u32,
    ) -> Option<Vec<Direction>> {
        let mut visits = vec![Visit { spots: start, from: None }];
        let mut fewest = FxHashMap::from_iter([(start, 0)]);
        // Among equals the longest way comes first, then the one with the fewest pushes.
        let mut queue = BinaryHeap::from([(Reverse(bound(start)), 0, Reverse(0), 0)]);
        while let Some((Reverse(total), length, Reverse(pushes), index)) = queue.pop() {
            if total == length {
                return Some(trace(&visits, index));
            }
            let Visit { spots, from } = visits[index];
            for direction in Direction::ALL {
                let Some(gap) = self.step(spots.gap, direction.opposite()) else { continue };
                let tiles = spots.tiles.map(|cell| if cell == gap { spots.gap } else { cell });
                let (next, length) = (Spots { gap, tiles }, length + 1);
                if !allowed(next) || fewest.get(&next).is_some_and(|&known| known <= length) {
                    continue;
                }
                fewest.insert(next, length);
                let pushes = pushes + u32::from(from.is_none_or(|(_, last)| last != direction));
                queue.push((Reverse(length + bound(next)), length, Reverse(pushes), visits.len()));
                visits.push(Visit { spots: next, from: Some((index, direction)) });
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
struct Visit<const N: usize> {
    spots: Spots<N>,
    /// The previous visit, and the move that led here.
    from: Option<(usize, Direction)>,
}

fn trace<const N: usize>(visits: &[Visit<N>], mut index: usize) -> Vec<Direction> {
    let mut moves = Vec::new();
    while let Some((previous, direction)) = visits[index].from {
        moves.push(direction);
        index = previous;
    }
    moves.reverse();
    moves
}

/// The moves that it takes to carry a tile to `target` on a board without edges or locked cells.
///
/// After the tile's first step, a step round a corner costs three moves and a straight one five.
pub(crate) fn carry_bound(gap: Cell, tile: Cell, target: Cell) -> u32 {
    if tile == target {
        return 0;
    }
    let offset = |cell: Cell| {
        (i32::from(cell.row) - i32::from(tile.row), i32::from(cell.column) - i32::from(tile.column))
    };
    let (gap, target) = (offset(gap), offset(target));
    // Each pair is (along the first step, across it).
    let cost = |gap: (i32, i32), target: (i32, i32)| {
        let detour = if gap.1 == 0 && gap.0 < 0 { 2 } else { 0 };
        let walk = (gap.0 - 1).abs() + gap.1.abs() + detour;
        let (along, across) = ((target.0 - 1).abs(), target.1.abs());
        let straights = (along - across).max(across - along - 1);
        (walk + 1 + 3 * (along + across) + 2 * straights).unsigned_abs()
    };
    cost(gap, target)
        .min(cost((-gap.0, gap.1), (-target.0, target.1)))
        .min(cost((gap.1, gap.0), (target.1, target.0)))
        .min(cost((-gap.1, gap.0), (-target.1, target.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hints make progress only if routes are shortest.
    #[test]
    fn the_bound_leads_to_routes_as_short_as_a_blind_search_finds() {
        let size = Size::clamped(7, 6);
        let mut area = Area::whole(size);
        area.lock(Cell::new(0, 0));
        let cells = || size.cells().skip(1);
        for target in [Cell::new(0, 1), Cell::new(3, 3)] {
            for (gap, tile) in cells().flat_map(|gap| cells().map(move |tile| (gap, tile))) {
                if gap != tile {
                    let blind = |spots: Spots<1>| u32::from(spots.tiles != [target]);
                    let shortest = area.route(Spots { gap, tiles: [tile] }, |_| true, blind);
                    let found = area.carry(gap, tile, target);
                    assert_eq!(found.unwrap().len(), shortest.unwrap().len());
                }
            }
        }
    }
}
