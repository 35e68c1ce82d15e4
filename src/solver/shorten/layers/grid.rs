//! A board as plain numbers, and how far it looks from solved.

use engine::{Board, Cell, Direction, Goal, Size};

/// A cell's place in reading order. A tile, and the gap, is named after its home.
pub(super) type Index = u16;

/// Scores count in these parts of a move.
pub(super) const MOVE: i32 = 64;

// What each kind of disorder is expected to cost, in moves. The values were found by trial, and
// are mild enough that the task at hand comes first.

/// For each step along rows and columns between a tile and its home.
const STEP: f64 = 1.0;
/// For the square of the straight line between them, over the board's longer side. This draws in
/// the tiles that are furthest out, and favours diagonals, which are cheaper to travel.
const SQUARE: f64 = 2.0;
/// Both count for more where a home is far from the gap's, since such tiles are needed sooner. This
/// is the logarithm of the factor between one side of the board and the other.
const URGENCY: f64 = 2.7;
/// For two tiles that are in their home row or column, but in the wrong order.
const CONFLICT: i32 = MOVE;

pub(super) struct Grid {
    size: Size,
    cells: Vec<Cell>,
    /// By the cell that is as far from the top left as a tile is from home.
    costs: Vec<i32>,
    /// By tile: the factor on its cost, in the parts of [`MOVE`].
    urgencies: Vec<i32>,
    blank: Index,
}

impl Grid {
    pub fn new(goal: &Goal) -> Self {
        let size = goal.size();
        let (side, gap) = (f64::from(size.width().max(size.height())), goal.board().gap());
        let square = SQUARE / side;
        let urgency = |home: Cell| {
            let far = f64::from(home.row.abs_diff(gap.row).max(home.column.abs_diff(gap.column)));
            ((URGENCY * (far / side - 0.6)).exp() * f64::from(MOVE)) as i32
        };
        let cost = |offset: Cell| {
            let (rows, columns) = (f64::from(offset.row), f64::from(offset.column));
            let moves = STEP * (rows + columns) + square * (rows * rows + columns * columns);
            (moves * f64::from(MOVE)).round() as i32
        };
        Self {
            size,
            cells: size.cells().collect(),
            costs: size.cells().map(cost).collect(),
            urgencies: size.cells().map(urgency).collect(),
            blank: size.index(goal.board().gap()) as Index,
        }
    }

    pub fn cell(&self, index: Index) -> Cell {
        self.cells[usize::from(index)]
    }

    pub fn index(&self, cell: Cell) -> Index {
        self.size.index(cell) as Index
    }

    pub fn encode(&self, board: &Board, goal: &Goal) -> Vec<Index> {
        let homes =
            board.cells().iter().map(|tile| tile.map_or(goal.board().gap(), |t| goal.home(t)));
        homes.map(|home| self.index(home)).collect()
    }

    /// How the disorder changes when the tile on `from` slides into the gap on `to`.
    pub fn change(&self, tiles: &[Index], from: Index, to: Index, direction: Direction) -> i32 {
        let tile = tiles[usize::from(from)];
        let (home, urgency) = (self.cell(tile), self.urgencies[usize::from(tile)]);
        let (from, to) = (self.cell(from), self.cell(to));
        let conflicts = |cell| match direction {
            Direction::Up | Direction::Down => self.conflicts(tiles, cell, home, |cell| cell),
            Direction::Left | Direction::Right => self.conflicts(tiles, cell, home, transposed),
        };
        (self.cost(to, home) - self.cost(from, home)) * urgency / MOVE
            + (conflicts(to) - conflicts(from)) * CONFLICT
    }

    fn cost(&self, cell: Cell, home: Cell) -> i32 {
        let (rows, columns) = (cell.row.abs_diff(home.row), cell.column.abs_diff(home.column));
        self.costs[self.size.index(Cell::new(rows, columns))]
    }

    /// The tiles in the same row, as seen through `view`, that the one on `cell` has to pass.
    #[inline]
    fn conflicts(
        &self,
        tiles: &[Index],
        cell: Cell,
        home: Cell,
        view: impl Fn(Cell) -> Cell,
    ) -> i32 {
        let (cell, home) = (view(cell), view(home));
        if cell.row != home.row {
            return 0;
        }
        let index = |column| self.size.index(view(Cell::new(cell.row, column)));
        let width = view(Cell::new(self.size.height(), self.size.width())).column;
        let (first, step, own) = (index(0), index(1) - index(0), index(home.column));
        let mut count = 0;
        for column in 0..width {
            let tile = tiles[first + usize::from(column) * step];
            count += i32::from(
                (view(self.cell(tile)).row == cell.row)
                    & (tile != self.blank)
                    & (column != cell.column)
                    & ((column < cell.column) != (usize::from(tile) < own)),
            );
        }
        count
    }
}

fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.column, cell.row)
}
