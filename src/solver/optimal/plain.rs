//! Bounds and short searches without tables, for boards of any size.
//!
//! The estimate is the sum of the tiles' distances from home, plus two moves for each tile that
//! has to leave its own row or column to let others pass (linear conflicts).

use engine::{Board, Cell, Direction, Size, Tile};

use crate::Budget;

/// How many positions are expanded between looks at the clock.
const CHECK_INTERVAL: u32 = 256;

/// Longer solutions are out of this search's reach, and would strain the stack.
const MAX_DEPTH: u32 = 2000;

/// No solution is shorter than this. It is 0 if the boards differ in size or tiles.
pub fn lower_bound(position: &Board, goal: &Board) -> u32 {
    let Some(homes) = homes(position, goal) else { return 0 };
    Walk::new(position, homes).estimate()
}

/// A shortest way between two boards, if it takes at most `max_moves` and is found in time.
pub fn shortest_within(
    from: &Board,
    to: &Board,
    max_moves: u32,
    budget: &Budget,
) -> Option<Vec<Direction>> {
    let mut walk = Walk::new(from, solvable_homes(from, to)?);
    let estimate = walk.estimate();
    // All solutions have the parity of the estimate.
    for limit in (estimate..=max_moves.min(MAX_DEPTH)).step_by(2) {
        if walk.descend(estimate, limit, budget)? {
            return Some(walk.path);
        }
    }
    None
}

/// Like [`homes`], but `None` also if no moves lead to `goal`.
pub(super) fn solvable_homes(position: &Board, goal: &Board) -> Option<Vec<Cell>> {
    let homes = homes(position, goal)?;

    // A cycle of cells is sorted by one swap fewer than it has cells.
    let mut visited = vec![false; homes.len()];
    let mut cycles = 0;
    for first in 0..homes.len() {
        if visited[first] {
            continue;
        }
        cycles += 1;
        let mut index = first;
        while !visited[index] {
            visited[index] = true;
            index = goal.size().index(homes[index]);
        }
    }
    let swaps = homes.len() - cycles;

    // Each move is one swap and one step of the gap, so both counts are even or both are odd.
    let gap_steps = usize::from(position.gap().distance(goal.gap()));
    if swaps % 2 != gap_steps % 2 {
        return None;
    }
    Some(homes)
}

/// Where the content of each cell belongs, if the boards have the same size and tiles.
fn homes(position: &Board, goal: &Board) -> Option<Vec<Cell>> {
    if position.size() != goal.size() {
        return None;
    }

    let mut by_tile = vec![None; goal.size().area()];
    for (cell, tile) in goal.tiles() {
        by_tile[tile.index()] = Some(cell);
    }

    let home = |content: &Option<Tile>| match content {
        Some(tile) => by_tile[tile.index()],
        None => Some(goal.gap()),
    };
    position.cells().iter().map(home).collect()
}

#[derive(Clone, Copy)]
enum Line {
    Row(u8),
    Column(u8),
}

struct Walk {
    size: Size,
    /// The home of the tile on each cell. The entry for the gap's cell means nothing.
    homes: Vec<Cell>,
    gap: Cell,
    path: Vec<Direction>,
    expanded: u32,
}

impl Walk {
    fn new(position: &Board, homes: Vec<Cell>) -> Self {
        Self { size: position.size(), homes, gap: position.gap(), path: Vec::new(), expanded: 0 }
    }

    fn home(&self, cell: Cell) -> Option<Cell> {
        if cell == self.gap {
            return None;
        }
        Some(self.homes[self.size.index(cell)])
    }

    fn estimate(&self) -> u32 {
        let distances = self.size.cells().filter_map(|cell| Some(self.home(cell)?.distance(cell)));
        let steps: u32 = distances.map(u32::from).sum();

        let rows = (0..self.size.height()).map(Line::Row);
        let columns = (0..self.size.width()).map(Line::Column);
        let detours: u32 = rows.chain(columns).map(|line| self.detours(line)).sum();
        steps + detours
    }

    /// The extra moves that the tiles which belong in `line` need to pass each other.
    fn detours(&self, line: Line) -> u32 {
        2 * match line {
            Line::Row(row) => out_of_order((0..self.size.width()).filter_map(|column| {
                let home = self.home(Cell::new(row, column))?;
                (home.row == row).then_some(home.column)
            })),
            Line::Column(column) => out_of_order((0..self.size.height()).filter_map(|row| {
                let home = self.home(Cell::new(row, column))?;
                (home.column == column).then_some(home.row)
            })),
        }
    }

    /// Whether the moves `left` reach the goal; `None` if the budget ran out.
    fn descend(&mut self, estimate: u32, left: u32, budget: &Budget) -> Option<bool> {
        if estimate == 0 {
            return Some(true);
        }
        if self.expanded.is_multiple_of(CHECK_INTERVAL) && budget.is_spent() {
            return None;
        }
        self.expanded = self.expanded.wrapping_add(1);

        let gap = self.gap;
        let back = self.path.last().map(|last| last.opposite());
        for direction in Direction::ALL {
            if Some(direction) == back {
                continue;
            }
            let Some(cell) = self.size.step(gap, direction.opposite(), 1) else { continue };
            let estimate = self.slide_and_estimate(cell, estimate);
            if estimate < left {
                self.path.push(direction);
                if self.descend(estimate, left - 1, budget)? {
                    return Some(true);
                }
                self.path.pop();
            }
            self.slide(gap);
        }
        Some(false)
    }

    fn slide_and_estimate(&mut self, cell: Cell, estimate: u32) -> u32 {
        let gap = self.gap;
        let home = self.homes[self.size.index(cell)];

        // Conflicts change only where the tile enters or leaves its home row or column.
        let is_sideways = cell.row == gap.row;
        let line = if is_sideways && [cell.column, gap.column].contains(&home.column) {
            Some(Line::Column(home.column))
        } else if !is_sideways && [cell.row, gap.row].contains(&home.row) {
            Some(Line::Row(home.row))
        } else {
            None
        };
        let share = |walk: &Self, cell: Cell| {
            let steps = u32::from(home.distance(cell));
            match line {
                Some(line) => steps + walk.detours(line),
                None => steps,
            }
        };

        let before = share(self, cell);
        self.slide(cell);
        estimate + share(self, gap) - before
    }

    fn slide(&mut self, cell: Cell) {
        self.homes[self.size.index(self.gap)] = self.homes[self.size.index(cell)];
        self.gap = cell;
    }
}

/// How many of these distinct places must go for the rest to be in rising order.
fn out_of_order(places: impl Iterator<Item = u8>) -> u32 {
    // Patience sorting, with a bit for the top of each pile.
    const { assert!(Size::MAX_SIDE as u32 <= u64::BITS) };
    let mut tops = 0_u64;
    let mut dropped = 0;
    for place in places {
        // The place goes on the pile with the lowest top above it, or else it starts a new pile.
        let higher = (tops >> place) << place;
        let covered = higher & higher.wrapping_neg();
        if covered != 0 {
            dropped += 1;
        }
        tops ^= covered | (1 << place);
    }
    dropped
}
