//! Small boards, with cells as numbers in reading order and sets of cells as bits.

use engine::{Cell, Size};

pub type CellSet = u32;

/// The length of lists by cell.
pub const SLOTS: usize = CellSet::BITS as usize;

/// Where each cell goes under a symmetry.
pub type CellMap = [u8; SLOTS];

/// The cells of `set`, lowest first.
pub fn members(mut set: CellSet) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let first = set.trailing_zeros() as u8;
        set &= set - 1;
        Some(first)
    })
}

pub struct Grid {
    width: u8,
    pub cells: CellSet,
    first_column: CellSet,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        Self { width: size.width(), cells: (1 << size.area()) - 1, first_column }
    }

    /// The cells beside any of `set`.
    pub fn beside(&self, set: CellSet) -> CellSet {
        let right = (set << 1) & !self.first_column;
        let left = (set & !self.first_column) >> 1;
        let below = set << self.width;
        let above = set >> self.width;
        (right | left | below | above) & self.cells
    }

    pub fn neighbours(&self, cell: u8) -> CellSet {
        self.beside(1 << cell)
    }

    /// Where the gap can go from `start` without entering `walls`.
    pub fn region(&self, start: u8, walls: CellSet) -> CellSet {
        let mut region = 0;
        let mut edge = 1 << start;
        while edge != 0 {
            region |= edge;
            edge = self.beside(edge) & !walls & !region;
        }
        region
    }
}

/// Every way to turn or flip a board of one size onto a board of another.
/// Between equal sizes, the first leaves it as it is.
pub fn symmetries(from: Size, onto: Size) -> impl Iterator<Item = CellMap> {
    (0..8).filter_map(move |choice| {
        let flip_columns = choice & 1 != 0;
        let flip_rows = choice & 2 != 0;
        let transpose = choice & 4 != 0;

        let mut map = [0; SLOTS];
        for (image, Cell { row, column }) in map.iter_mut().zip(from.cells()) {
            let row = if flip_rows { from.height() - 1 - row } else { row };
            let column = if flip_columns { from.width() - 1 - column } else { column };
            let cell = if transpose { Cell::new(column, row) } else { Cell::new(row, column) };
            if !onto.contains(cell) {
                return None;
            }
            *image = onto.index(cell) as u8;
        }
        Some(map)
    })
}

/// A position in which every tile, and the gap, is named after its home cell.
#[derive(Clone, Copy)]
pub struct Position {
    pub tiles: [u8; SLOTS],
    pub gap: u8,
}

impl Position {
    /// The same puzzle on a board of `area` cells that is turned or flipped.
    pub fn mapped(&self, map: &CellMap, area: usize) -> Self {
        let mut tiles = [0; SLOTS];
        for (&image, &tile) in map.iter().zip(&self.tiles).take(area) {
            tiles[usize::from(image)] = map[usize::from(tile)];
        }
        Self { tiles, gap: map[usize::from(self.gap)] }
    }
}
