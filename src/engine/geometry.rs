//! Sizes, cells and directions.

use std::{fmt, str::FromStr};

use crate::message::excerpt;
use crate::{Explain, Message, msg};

/// A board's width and height, each within [`Size::MIN_SIDE`] and [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u8,
    height: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum SizeError {
    Malformed(String),
    OutOfRange { width: usize, height: usize },
}

impl Explain for SizeError {
    fn message(&self) -> Message {
        match self {
            Self::Malformed(text) => {
                msg!("“{text}” is not a size; write width and height like 4x4", text = text)
            }
            Self::OutOfRange { width, height } => msg!(
                "A board of {width}×{height} is outside the limits of 2×2 to 50×50",
                width = width,
                height = height
            ),
        }
    }
}

impl Size {
    pub const MIN_SIDE: u8 = 2;
    pub const MAX_SIDE: u8 = 50;

    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let sides = usize::from(Self::MIN_SIDE)..=usize::from(Self::MAX_SIDE);
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(SizeError::OutOfRange { width, height });
        }
        Ok(Self { width: width as u8, height: height as u8 })
    }

    /// The nearest size within the limits.
    pub fn clamped(width: u8, height: u8) -> Self {
        Self {
            width: width.clamp(Self::MIN_SIDE, Self::MAX_SIDE),
            height: height.clamp(Self::MIN_SIDE, Self::MAX_SIDE),
        }
    }

    pub fn width(self) -> u8 {
        self.width
    }

    pub fn height(self) -> u8 {
        self.height
    }

    /// The smallest size that both this and `other` fit into.
    #[must_use]
    pub fn max_sides(self, other: Self) -> Self {
        Self { width: self.width.max(other.width), height: self.height.max(other.height) }
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The cell at these coordinates, if they lie on the board.
    pub fn cell(self, row: i32, column: i32) -> Option<Cell> {
        let cell = Cell::new(row.try_into().ok()?, column.try_into().ok()?);
        if self.contains(cell) { Some(cell) } else { None }
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.column < self.width
    }

    /// All cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell_at(index))
    }

    /// A cell's place in reading order.
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.width) + usize::from(cell.column)
    }

    /// The inverse of [`Size::index`].
    pub fn cell_at(self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell::new((index / width) as u8, (index % width) as u8)
    }

    /// The cell `distance` steps from `cell`, unless that is off the board.
    pub fn step(self, cell: Cell, direction: Direction, distance: u8) -> Option<Cell> {
        let (rows, columns) = direction.delta();
        self.cell(
            i32::from(cell.row) + rows * i32::from(distance),
            i32::from(cell.column) + columns * i32::from(distance),
        )
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 4, height: 4 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let malformed = || SizeError::Malformed(excerpt(text));
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or_else(malformed)?;
        let width = width.trim().parse().map_err(|_| malformed())?;
        let height = height.trim().parse().map_err(|_| malformed())?;
        Self::new(width, height)
    }
}

/// A place on the board, counted from zero at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

impl Cell {
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The number of steps to `other` along rows and columns.
    pub fn distance(self, other: Cell) -> u8 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// The way that tiles go; the gap goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The change in row and in column.
    pub fn delta(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}
