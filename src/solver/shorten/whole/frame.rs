//! A region of a board as bytes, with a wall round it so that every cell has four neighbours.

use engine::{Board, Cell, Direction, Goal};

use crate::Region;

/// The longest side of a region whose cells and wall can be numbered in a byte.
pub const MAX_SIDE: u8 = 14;

/// What each cell holds. A tile, and the gap, is named after its home; the wall holds [`WALL`].
///
/// Only the first [`Frame::length`] bytes count. The full length spares look-ups a bounds check.
pub type Tiles = [u8; 256];

pub const WALL: u8 = 0;

pub struct Frame {
    region: Region,
    /// The gap's home.
    pub blank: u8,
    /// By cell: its row and column in the region.
    places: [[u8; 2]; 256],
    /// By direction: what to add to the gap's cell to find the tile that would slide that way.
    offsets: [u8; 4],
}

impl Frame {
    /// No side of `region` may exceed [`MAX_SIDE`], and it must hold the gap's home.
    pub fn new(region: Region, goal: &Goal) -> Self {
        let stride = region.width() + 1;
        let offsets = [stride, stride.wrapping_neg(), 1, u8::MAX];
        let mut frame = Self { region, blank: WALL, places: [[u8::MAX; 2]; 256], offsets };
        frame.blank = frame.index(goal.board().gap());
        for cell in region.cells() {
            frame.places[usize::from(frame.index(cell))] =
                [cell.row - region.top, cell.column - region.left];
        }
        frame
    }

    /// The height and the width.
    pub fn sides(&self) -> [u8; 2] {
        [self.region.height(), self.region.width()]
    }

    /// The number of cells, with the wall. Rows share the wall between them.
    pub fn length(&self) -> usize {
        usize::from(self.region.height() + 2) * usize::from(self.stride())
    }

    pub fn stride(&self) -> u8 {
        self.offsets[0]
    }

    pub fn cells(&self) -> impl Iterator<Item = u8> {
        self.region.cells().map(|cell| self.index(cell))
    }

    #[inline]
    pub fn place(&self, cell: u8) -> [u8; 2] {
        self.places[usize::from(cell)]
    }

    /// The cell whose tile slides in `direction` into a gap on `gap`.
    #[inline]
    pub fn source(&self, gap: u8, direction: Direction) -> u8 {
        gap.wrapping_add(self.offsets[direction as usize])
    }

    /// The rows and the columns between two cells.
    pub fn apart(&self, one: u8, other: u8) -> [u8; 2] {
        let one = self.place(one);
        let other = self.place(other);
        [one[0].abs_diff(other[0]), one[1].abs_diff(other[1])]
    }

    /// The tiles of a board that is solved outside the region, and the gap's cell.
    pub fn encode(&self, board: &Board, goal: &Goal) -> (Tiles, u8) {
        let mut tiles = [WALL; 256];
        for cell in self.region.cells() {
            let home = match board.tile(cell) {
                Some(tile) => self.index(goal.home(tile)),
                None => self.blank,
            };
            tiles[usize::from(self.index(cell))] = home;
        }
        (tiles, self.index(board.gap()))
    }

    fn index(&self, cell: Cell) -> u8 {
        (cell.row - self.region.top + 1) * self.stride() + cell.column - self.region.left
    }
}
