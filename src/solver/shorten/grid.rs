//! A board as plain numbers, and how far it looks from solved.

use engine::{Board, Cell, Direction, Goal, Size};

/// A cell's place in reading order. A tile, and the gap, is named after its home.
pub(super) type Index = u16;

/// Scores count in these parts of a move.
pub(super) const MOVE: i32 = 64;

/// What each kind of disorder is expected to cost, in moves. The values were found by trial.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// For each step along rows and columns between a tile and its home.
    steps: f64,
    /// For the square of the straight line between them. This draws in the tiles that are
    /// furthest out, and favours diagonals, which are cheaper to travel.
    square: f64,
    /// For two tiles that are in their home row or column, but in the wrong order.
    conflict: f64,
}

impl Weights {
    /// For the last layers, where nothing else guides the search.
    pub const ENDING: Self = Self { steps: 0.2, square: 0.45, conflict: 2.0 };

    /// Mild enough that the task at hand comes first.
    pub fn beside_a_task(size: Size) -> Self {
        Self { steps: 1.0, square: 1.1 / f64::from(size.width().max(size.height())), conflict: 1.0 }
    }
}

pub(super) struct Grid {
    size: Size,
    cells: Vec<Cell>,
    /// By rows and columns from home.
    costs: [[i32; Size::MAX_SIDE as usize]; Size::MAX_SIDE as usize],
    conflict: i32,
    blank: Index,
}

impl Grid {
    pub fn new(goal: &Goal, weights: Weights) -> Self {
        let size = goal.size();
        let score = |moves: f64| (moves * f64::from(MOVE)).round() as i32;
        let cost = |rows: f64, columns: f64| {
            weights.steps * (rows + columns) + weights.square * (rows * rows + columns * columns)
        };
        Self {
            size,
            cells: size.cells().collect(),
            costs: std::array::from_fn(|rows| {
                std::array::from_fn(|columns| score(cost(rows as f64, columns as f64)))
            }),
            conflict: score(weights.conflict),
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

    pub fn disorder(&self, tiles: &[Index], gap: Index) -> i32 {
        let placed = (0..).zip(tiles).filter(|&(index, _)| index != gap);
        let shares = placed.map(|(index, &tile)| {
            let (cell, home) = (self.cell(index), self.cell(tile));
            let conflicts = self.conflicts(tiles, cell, home, |cell| cell)
                + self.conflicts(tiles, cell, home, transposed);
            // Each conflict is met from both of its tiles.
            self.cost(cell, home) + conflicts * self.conflict / 2
        });
        shares.sum()
    }

    /// How the disorder changes when the tile on `from` slides into the gap on `to`.
    pub fn change(&self, tiles: &[Index], from: Index, to: Index, direction: Direction) -> i32 {
        let home = self.cell(tiles[usize::from(from)]);
        let (from, to) = (self.cell(from), self.cell(to));
        let conflicts = |cell| match direction {
            Direction::Up | Direction::Down => self.conflicts(tiles, cell, home, |cell| cell),
            Direction::Left | Direction::Right => self.conflicts(tiles, cell, home, transposed),
        };
        self.cost(to, home) - self.cost(from, home)
            + (conflicts(to) - conflicts(from)) * self.conflict
    }

    fn cost(&self, cell: Cell, home: Cell) -> i32 {
        let (rows, columns) = (cell.row.abs_diff(home.row), cell.column.abs_diff(home.column));
        self.costs[usize::from(rows)][usize::from(columns)]
    }

    /// The tiles in the same row, as seen through `view`, that the one on `cell` has to pass.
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
        let width = view(Cell::new(self.size.height(), self.size.width())).column;
        let conflicts = (0..width).filter(|&column| {
            let tile = tiles[usize::from(self.index(view(Cell::new(cell.row, column))))];
            let other = view(self.cell(tile));
            (other.row == cell.row)
                & (tile != self.blank)
                & (column != cell.column)
                & ((column < cell.column) != (other.column < home.column))
        });
        conflicts.count() as i32
    }
}

fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.column, cell.row)
}
