//! Bounds and short searches without tables, for boards of any size.
//!
//! The estimate is the sum of the tiles' distances from home, plus two moves for each tile that
//! has to leave its own row or column to let others pass (linear conflicts).

use engine::{Board, Cell, Direction, Size};

use crate::Budget;

/// How many positions are expanded between looks at the clock.
const CHECK_INTERVAL: u32 = 256;

/// Longer solutions are out of this search's reach, and would strain the stack.
const MAX_DEPTH: u32 = 2000;

/// No solution is shorter than this. It is 0 if the boards differ in size or tiles.
pub fn lower_bound(position: &Board, goal: &Board) -> u32 {
    homes(position, goal).map_or(0, |homes| Walk::new(position, homes).estimate())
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
    let mut visited = vec![false; homes.len()];
    let mut swaps = homes.len();
    for mut index in 0..homes.len() {
        // A cycle takes one swap fewer than it has cells.
        swaps -= usize::from(!visited[index]);
        while !std::mem::replace(&mut visited[index], true) {
            index = goal.size().index(homes[index]);
        }
    }
    (swaps % 2 == usize::from(position.gap().distance(goal.gap()) % 2)).then_some(homes)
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
    let homes = position.cells().iter();
    homes.map(|tile| tile.map_or(Some(goal.gap()), |tile| by_tile[tile.index()])).collect()
}

#[derive(Clone, Copy)]
enum Line {
    Row(u8),
    Column(u8),
}

struct Walk {
    size: Size,
    /// By cell; the gap's entry is stale.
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
        (cell != self.gap).then(|| self.homes[self.size.index(cell)])
    }

    fn estimate(&self) -> u32 {
        let distances = self.size.cells().filter_map(|cell| Some(self.home(cell)?.distance(cell)));
        let rows = (0..self.size.height()).map(Line::Row);
        let lines = rows.chain((0..self.size.width()).map(Line::Column));
        distances.map(u32::from).chain(lines.map(|line| self.detours(line))).sum()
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
        let (gap, back) = (self.gap, self.path.last().map(|last| last.opposite()));
        for direction in Direction::ALL.into_iter().filter(|&direction| Some(direction) != back) {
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
        let (gap, home) = (self.gap, self.homes[self.size.index(cell)]);
        // Conflicts change only where the tile enters or leaves a line of its own.
        let line = if cell.row == gap.row {
            [cell.column, gap.column].contains(&home.column).then_some(Line::Column(home.column))
        } else {
            [cell.row, gap.row].contains(&home.row).then_some(Line::Row(home.row))
        };
        let share = |walk: &Self, cell: Cell| {
            u32::from(home.distance(cell)) + line.map_or(0, |line| walk.detours(line))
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
    let (mut tops, mut dropped) = (0_u64, 0);
    for place in places {
        let higher = tops >> place << place;
        dropped += u32::from(higher != 0);
        tops ^= (higher & higher.wrapping_neg()) | 1 << place;
    }
    dropped
}
