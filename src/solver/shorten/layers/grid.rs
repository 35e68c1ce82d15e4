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
    /// The cost of a tile that is some rows and columns from home. That offset, read as a cell, is
    /// the index.
    costs: Vec<i32>,
    /// By tile: the factor on its cost, in the parts of [`MOVE`].
    urgencies: Vec<i32>,
    blank: Index,
}

impl Grid {
    pub fn new(goal: &Goal) -> Self {
        let size = goal.size();
        let side = f64::from(size.width().max(size.height()));
        let gap = goal.board().gap();
        let square = SQUARE / side;
        let urgency = |home: Cell| {
            let far = f64::from(home.row.abs_diff(gap.row).max(home.column.abs_diff(gap.column)));
            ((URGENCY * (far / side - 0.6)).exp() * f64::from(MOVE)) as i32
        };
        let cost = |offset: Cell| {
            let rows = f64::from(offset.row);
            let columns = f64::from(offset.column);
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
        let mut tiles = vec![self.blank; self.size.area()];
        for (cell, tile) in board.tiles() {
            tiles[self.size.index(cell)] = self.index(goal.home(tile));
        }
        tiles
    }

    /// How the disorder changes when the tile on `from` slides into the gap on `to`.
    pub fn change(&self, tiles: &[Index], from: Index, to: Index, direction: Direction) -> i32 {
        let tile = tiles[usize::from(from)];
        let home = self.cell(tile);
        let urgency = self.urgencies[usize::from(tile)];
        let from = self.cell(from);
        let to = self.cell(to);
        let conflicts = |cell| match direction {
            Direction::Up | Direction::Down => self.conflicts(tiles, cell, home, |cell| cell),
            Direction::Left | Direction::Right => self.conflicts(tiles, cell, home, transposed),
        };

        let distance_change = (self.cost(to, home) - self.cost(from, home)) * urgency / MOVE;
        let conflict_change = (conflicts(to) - conflicts(from)) * CONFLICT;
        distance_change + conflict_change
    }

    fn cost(&self, cell: Cell, home: Cell) -> i32 {
        let rows = cell.row.abs_diff(home.row);
        let columns = cell.column.abs_diff(home.column);
        self.costs[self.size.index(Cell::new(rows, columns))]
    }

    /// How many tiles the one on `cell` has to pass, if it is in its home row. With `transposed` as
    /// the `view`, this counts in its column instead.
    #[inline]
    fn conflicts(
        &self,
        tiles: &[Index],
        cell: Cell,
        home: Cell,
        view: impl Fn(Cell) -> Cell,
    ) -> i32 {
        let cell = view(cell);
        let home = view(home);
        if cell.row != home.row {
            return 0;
        }

        let index = |column| self.size.index(view(Cell::new(cell.row, column)));
        let width = view(Cell::new(self.size.height(), self.size.width())).column;
        let first = index(0);
        let step = index(1) - index(0);
        let own = index(home.column);

        let mut count = 0;
        for column in 0..width {
            let tile = tiles[first + usize::from(column) * step];
            let belongs_in_row = (view(self.cell(tile)).row == cell.row) & (tile != self.blank);
            let is_on_wrong_side = (column < cell.column) != (usize::from(tile) < own);
            // `&` and a sum stand in for `&&` and `if`, whose branches the processor could not predict.
            count += i32::from(belongs_in_row & (column != cell.column) & is_on_wrong_side);
        }
        count
    }
}

fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.column, cell.row)
}
