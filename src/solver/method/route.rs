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

    /// A shortest way through `allowed` spots to any for which `is_end` holds.
    pub(super) fn route_until<const N: usize>(
        &self,
        start: Spots<N>,
        allowed: impl Fn(Spots<N>) -> bool,
        is_end: impl Fn(Spots<N>) -> bool,
    ) -> Option<Vec<Direction>> {
        self.route(start, allowed, |spots| if is_end(spots) { 0 } else { 1 })
    }

    /// A shortest way through `allowed` spots to any whose `bound` is zero, found by A*.
    ///
    /// `bound` must never exceed the number of moves left.
    fn route<const N: usize>(
        &self,
        start: Spots<N>,
        allowed: impl Fn(Spots<N>) -> bool,
        bound: impl Fn(Spots<N>) -> u32,
    ) -> Option<Vec<Direction>> {
        let mut visits = vec![Visit { spots: start, from: None }];
        let mut fewest = FxHashMap::from_iter([(start, 0)]);
        let first =
            Way { estimate: Reverse(bound(start)), length: 0, pushes: Reverse(0), visit: 0 };
        let mut queue = BinaryHeap::from([first]);

        while let Some(way) = queue.pop() {
            if way.estimate.0 == way.length {
                return Some(trace(&visits, way.visit));
            }

            let Visit { spots, from } = visits[way.visit];
            let length = way.length + 1;
            for direction in Direction::ALL {
                let Some(next) = self.slide(spots, direction) else { continue };
                if !allowed(next) || fewest.get(&next).is_some_and(|&known| known <= length) {
                    continue;
                }
                fewest.insert(next, length);

                let goes_straight_on = from.is_some_and(|(_, last)| last == direction);
                let pushes = if goes_straight_on { way.pushes.0 } else { way.pushes.0 + 1 };
                let estimate = Reverse(length + bound(next));
                queue.push(Way { estimate, length, pushes: Reverse(pushes), visit: visits.len() });
                visits.push(Visit { spots: next, from: Some((way.visit, direction)) });
            }
        }
        None
    }

    /// The spots after a move, if it is possible.
    fn slide<const N: usize>(&self, spots: Spots<N>, direction: Direction) -> Option<Spots<N>> {
        let gap = self.step(spots.gap, direction.opposite())?;
        let tiles = spots.tiles.map(|cell| if cell == gap { spots.gap } else { cell });
        Some(Spots { gap, tiles })
    }
}

/// A way that is waiting to be continued. The order of the fields is the order of the queue: the
/// lowest estimate comes first, then the longest way, then the one with the fewest pushes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    /// The moves so far, and the fewest that can still be needed.
    estimate: Reverse<u32>,
    length: u32,
    pushes: Reverse<u32>,
    /// The index of the visit at its end.
    visit: usize,
}

#[derive(Clone, Copy)]
struct Visit<const N: usize> {
    spots: Spots<N>,
    /// The index of the previous visit, and the move that led here.
    from: Option<(usize, Direction)>,
}

/// The moves that led to the visit at `index`.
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

    // All four ways to take the first step are one case, once the board is turned to suit it.
    let gap = Offset::between(tile, gap);
    let target = Offset::between(tile, target);
    carry_cost(gap, target)
        .min(carry_cost(gap.mirrored(), target.mirrored()))
        .min(carry_cost(gap.transposed(), target.transposed()))
        .min(carry_cost(gap.transposed().mirrored(), target.transposed().mirrored()))
}

/// Where a cell lies from a tile: along the tile's first step, and across it.
#[derive(Clone, Copy)]
struct Offset {
    along: i32,
    across: i32,
}

impl Offset {
    /// The offset for a first step downwards.
    fn between(tile: Cell, cell: Cell) -> Self {
        Self {
            along: i32::from(cell.row) - i32::from(tile.row),
            across: i32::from(cell.column) - i32::from(tile.column),
        }
    }

    fn mirrored(self) -> Self {
        Self { along: -self.along, ..self }
    }

    fn transposed(self) -> Self {
        Self { along: self.across, across: self.along }
    }
}

fn carry_cost(gap: Offset, target: Offset) -> u32 {
    // The gap walks to the front of the tile, and has to go round it if it starts right behind.
    let detour = if gap.across == 0 && gap.along < 0 { 2 } else { 0 };
    let walk = (gap.along - 1).abs() + gap.across.abs() + detour;

    let along = (target.along - 1).abs();
    let across = target.across.abs();
    let straight_steps = (along - across).max(across - along - 1);
    (walk + 1 + 3 * (along + across) + 2 * straight_steps).unsigned_abs()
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
                    let start = Spots { gap, tiles: [tile] };
                    let shortest = area.route_until(start, |_| true, |it| it.tiles == [target]);
                    let found = area.carry(gap, tile, target);
                    assert_eq!(found.unwrap().len(), shortest.unwrap().len());
                }
            }
        }
    }
}
