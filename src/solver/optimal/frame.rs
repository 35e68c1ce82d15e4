//! Any goal is a standard one with the tiles renamed and the board turned or flipped.
//!
//! A standard board is no wider than it is high, and the gap's home comes as early in reading
//! order as symmetry allows. A 4×4 is left with three homes: corner, edge and centre.

use engine::{Board, Cell, Direction, Push, Size};

use super::grid::{CellMap, Position, SLOTS, symmetries};
use super::plan::{Plan, has_tables};

pub struct Frame {
    size: Size,
    standard_size: Size,
    to_standard: CellMap,
    gap_home: usize,
}

impl Frame {
    /// `None` if there are no tables for this size.
    pub fn of(goal: &Board) -> Option<Self> {
        let size = goal.size();
        if !has_tables(size) {
            return None;
        }

        let width = size.width();
        let height = size.height();
        let standard_size = Size::clamped(width.min(height), width.max(height));
        let gap_home = size.index(goal.gap());
        let to_standard = symmetries(size, standard_size).min_by_key(|map| map[gap_home])?;
        Some(Self { size, standard_size, to_standard, gap_home })
    }

    pub fn plan(&self) -> Plan {
        Plan::new(self.standard_size, self.to_standard[self.gap_home])
    }

    /// The standard form of the position whose cells' contents belong in `homes`.
    pub fn position(&self, homes: &[Cell]) -> Position {
        let mut position = Position { tiles: [0; SLOTS], gap: 0 };
        for (cell, &home) in homes.iter().enumerate() {
            position.tiles[cell] = self.size.index(home) as u8;
            if self.size.index(home) == self.gap_home {
                position.gap = cell as u8;
            }
        }
        position.mapped(&self.to_standard, self.size.area())
    }

    /// The moves that take the gap from `gap` along a `path` of standard cells.
    pub fn moves(&self, mut gap: Cell, path: &[u8]) -> Vec<Direction> {
        let mut moves = Vec::new();
        for standard in path {
            let Some(index) = self.to_standard.iter().position(|image| image == standard) else {
                continue;
            };
            let cell = self.size.cell_at(index);
            if let Some(push) = Push::from_cell(cell, gap) {
                moves.push(push.direction);
            }
            gap = cell;
        }
        moves
    }
}
