//! Small boards, with cells as numbers in reading order and sets of cells as bits.

use engine::{Cell, Direction, Size};

use super::MAX_CELLS;

pub type CellSet = u16;

/// Where each cell goes under a symmetry.
pub type CellMap = [u8; MAX_CELLS];

pub fn members(mut set: CellSet) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(first)
    })
}

pub struct Grid {
    neighbours: [CellSet; MAX_CELLS],
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let mut neighbours = [0; MAX_CELLS];
        for (set, cell) in neighbours.iter_mut().zip(size.cells()) {
            for neighbour in Direction::ALL.into_iter().filter_map(|way| size.step(cell, way, 1)) {
                *set |= 1 << size.index(neighbour);
            }
        }
        Self { neighbours }
    }

    pub fn neighbours(&self, cell: u8) -> CellSet {
        self.neighbours[usize::from(cell)]
    }

    /// Where the gap can go from `start` without entering `walls`.
    pub fn region(&self, start: u8, walls: CellSet) -> CellSet {
        let (mut region, mut edge) = (0, 1 << start);
        while let Some(cell) = members(edge).next() {
            region |= 1 << cell;
            edge = (edge | self.neighbours(cell)) & !walls & !region;
        }
        region
    }
}

/// Every way to turn or flip a board of one size onto a board of another.
/// Between equal sizes, the first leaves it as it is.
pub fn symmetries(from: Size, onto: Size) -> impl Iterator<Item = CellMap> {
    (0..8).filter_map(move |choice| {
        let [flip_columns, flip_rows, transpose] = [1, 2, 4].map(|bit| choice & bit != 0);
        let mut map = [0; MAX_CELLS];
        for (image, Cell { row, column }) in map.iter_mut().zip(from.cells()) {
            let row = if flip_rows { from.height() - 1 - row } else { row };
            let column = if flip_columns { from.width() - 1 - column } else { column };
            let cell = if transpose { Cell::new(column, row) } else { Cell::new(row, column) };
            *image = onto.contains(cell).then(|| onto.index(cell) as u8)?;
        }
        Some(map)
    })
}

/// A position in which every tile, and the gap, is named after its home cell.
#[derive(Clone, Copy)]
pub struct Position {
    pub tiles: [u8; MAX_CELLS],
    pub gap: u8,
}

impl Position {
    /// The same puzzle on a board of `area` cells that is turned or flipped.
    pub fn mapped(&self, map: &CellMap, area: usize) -> Self {
        let mut tiles = [0; MAX_CELLS];
        for (&image, &tile) in map.iter().zip(&self.tiles).take(area) {
            tiles[usize::from(image)] = map[usize::from(tile)];
        }
        Self { tiles, gap: map[usize::from(self.gap)] }
    }
}
