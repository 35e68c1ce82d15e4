//! A position, and the pushes that change it.

use std::{cmp::Ordering, fmt, num::NonZeroU16};

use crate::{Cell, Direction, Size};

/// A numbered tile. The gap is the absence of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile(NonZeroU16);

impl Tile {
    /// The tile with this number; 0 stands for the gap.
    pub fn new(number: u16) -> Option<Self> {
        NonZeroU16::new(number).map(Self)
    }

    pub fn number(self) -> u16 {
        self.0.get()
    }

    /// The number counted from zero, for look-up tables.
    pub fn index(self) -> usize {
        usize::from(self.number() - 1)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A line of tiles that slide together. Each tile counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub direction: Direction,
    pub tiles: u8,
}

impl Push {
    pub fn single(direction: Direction) -> Self {
        Self { direction, tiles: 1 }
    }

    /// The push that starts at `cell`, if that is in line with the gap.
    pub fn from_cell(cell: Cell, gap: Cell) -> Option<Self> {
        let direction = match (cell.row.cmp(&gap.row), cell.column.cmp(&gap.column)) {
            (Ordering::Equal, Ordering::Less) => Direction::Right,
            (Ordering::Equal, Ordering::Greater) => Direction::Left,
            (Ordering::Less, Ordering::Equal) => Direction::Down,
            (Ordering::Greater, Ordering::Equal) => Direction::Up,
            _ => return None,
        };
        Some(Self { direction, tiles: cell.distance(gap) })
    }

    #[must_use]
    pub fn reversed(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }
}

/// A position: distinct tiles numbered up to the board's area, and exactly one gap.
///
/// It is written and read by `Display` and `FromStr`; see [`crate::notation`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    cells: Vec<Option<Tile>>,
    gap: Cell,
}

impl Board {
    /// The caller must make sure that `cells` hold distinct tiles and exactly one gap.
    pub(crate) fn from_cells(size: Size, cells: Vec<Option<Tile>>) -> Self {
        let gap = cells.iter().position(Option::is_none).unwrap_or_default();
        Self { size, cells, gap: size.cell_at(gap) }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn gap(&self) -> Cell {
        self.gap
    }

    /// The tile in `cell`; `None` for the gap and for cells off the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        if self.size.contains(cell) { self.cells[self.size.index(cell)] } else { None }
    }

    /// What each cell holds, in reading order.
    pub fn cells(&self) -> &[Option<Tile>] {
        &self.cells
    }

    /// Every tile with its cell, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.size.cells().zip(&self.cells).filter_map(|(cell, tile)| Some((cell, (*tile)?)))
    }

    pub fn find(&self, tile: Tile) -> Option<Cell> {
        let index = self.cells.iter().position(|&held| held == Some(tile))?;
        Some(self.size.cell_at(index))
    }

    /// The one number up to the area that is not on the board.
    pub fn missing_number(&self) -> u16 {
        // It is what the tiles lack of the sum of all numbers.
        let area = self.size.area();
        let present: usize = self.cells.iter().flatten().map(|tile| tile.index() + 1).sum();
        (area * (area + 1) / 2 - present) as u16
    }

    /// Slides one tile into the gap. Returns false if there is no tile on that side.
    pub fn slide(&mut self, direction: Direction) -> bool {
        let Some(source) = self.size.step(self.gap, direction.opposite(), 1) else {
            return false;
        };
        self.cells.swap(self.size.index(source), self.size.index(self.gap));
        self.gap = source;
        true
    }

    /// Plays the whole push, or nothing if the line is too short for it.
    pub fn push(&mut self, push: Push) -> bool {
        let farthest = self.size.step(self.gap, push.direction.opposite(), push.tiles);
        if push.tiles == 0 || farthest.is_none() {
            return false;
        }

        for _ in 0..push.tiles {
            self.slide(push.direction);
        }
        true
    }

    /// The cells that the tiles of `push` have arrived in, if that was the last push.
    pub fn cells_filled_by(&self, push: Push) -> impl Iterator<Item = Cell> {
        (1..=push.tiles).filter_map(move |steps| self.size.step(self.gap, push.direction, steps))
    }

    /// Plays `moves` up to the first impossible one, whose index (from 0) is the error.
    pub fn play(&mut self, moves: impl IntoIterator<Item = Direction>) -> Result<(), usize> {
        for (index, direction) in moves.into_iter().enumerate() {
            if !self.slide(direction) {
                return Err(index);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
