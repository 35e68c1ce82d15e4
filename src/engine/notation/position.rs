use std::{fmt, str::FromStr};

use super::excerpt;
use crate::{Board, Explain, Message, Size, SizeError, Tile, msg, nmsg};

const MAX_CELLS: usize = Size::MAX_SIDE as usize * Size::MAX_SIDE as usize;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum PositionError {
    Empty,
    NotANumber(String),
    TooLarge,
    Size(#[from] SizeError),
    /// `row` counts from 1.
    UnevenRow {
        row: usize,
        found: usize,
        expected: usize,
    },
    NotSquare(usize),
    WrongCount {
        found: usize,
        size: Size,
    },
    OutOfRange {
        number: usize,
        last: usize,
    },
    Repeated(Tile),
    NoGap,
    SeveralGaps,
}

impl Explain for PositionError {
    fn message(&self) -> Message {
        match self {
            Self::Empty => msg!("The position is empty; write it like 1 2 3/4 5 6/7 0 8"),
            Self::NotANumber(text) => msg!("“{text}” is not a tile’s number", text = text),
            Self::TooLarge => msg!("The position is larger than the limit of 20×20"),
            Self::Size(error) => error.message(),
            Self::UnevenRow { row, found, expected } if found < expected => nmsg!(
                "Row {row} is short: it has {n} cell instead of {expected}",
                "Row {row} is short: it has {n} cells instead of {expected}",
                *found,
                row = row,
                expected = expected
            ),
            Self::UnevenRow { row, found, expected } => nmsg!(
                "Row {row} is too long: it has {n} cell instead of {expected}",
                "Row {row} is too long: it has {n} cells instead of {expected}",
                *found,
                row = row,
                expected = expected
            ),
            Self::NotSquare(count) => nmsg!(
                "A list of {n} number does not fill a square; put “/” between the rows",
                "A list of {n} numbers does not fill a square; put “/” between the rows",
                *count
            ),
            Self::WrongCount { found, size } => nmsg!(
                "A list of {n} number does not fill a {size} board",
                "A list of {n} numbers does not fill a {size} board",
                *found,
                size = size
            ),
            Self::OutOfRange { number, last } => msg!(
                "There is no tile {number}: this board’s numbers run from 1 to {last}",
                number = number,
                last = last
            ),
            Self::Repeated(tile) => msg!("Tile {tile} is repeated", tile = tile),
            Self::NoGap => msg!("The position has no gap; write it as 0"),
            Self::SeveralGaps => msg!("The position has more than one gap (0)"),
        }
    }
}

impl Board {
    /// The position with these numbers in reading order, 0 being the gap.
    pub fn from_numbers(size: Size, numbers: &[usize]) -> Result<Self, PositionError> {
        let last = size.area();
        if numbers.len() != last {
            return Err(PositionError::WrongCount { found: numbers.len(), size });
        }
        let mut seen = vec![false; last + 1];
        let mut cells = Vec::with_capacity(last);
        for &number in numbers {
            let seen = seen.get_mut(number).ok_or(PositionError::OutOfRange { number, last })?;
            let tile = Tile::new(number as u16);
            if std::mem::replace(seen, true) {
                return Err(tile.map_or(PositionError::SeveralGaps, PositionError::Repeated));
            }
            cells.push(tile);
        }
        if seen[0] { Ok(Self::from_cells(size, cells)) } else { Err(PositionError::NoGap) }
    }
}

impl FromStr for Board {
    type Err = PositionError;

    /// Reads rows split by `/` or new lines, a flat square list, or Simon Tatham's `4x4:5,3,…`.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let text = text.trim_start_matches('\u{feff}');
        let (stated_size, text) = match text.split_once(':') {
            Some((size, rest)) => (Some(size.parse()?), rest),
            None => (None, text),
        };
        let rows = parse_rows(text)?;
        let size = match (stated_size, rows.as_slice()) {
            (_, []) => return Err(PositionError::Empty),
            (Some(size), _) => size,
            (None, [flat]) => square_size(flat.len())?,
            (None, rows) => grid_size(rows)?,
        };
        Self::from_numbers(size, &rows.concat())
    }
}

fn parse_rows(text: &str) -> Result<Vec<Vec<usize>>, PositionError> {
    let mut rows = Vec::new();
    let mut count = 0;
    for line in text.split(['/', '\n', '\r']) {
        let mut row = Vec::new();
        let words = line.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        for word in words.filter(|word| !word.is_empty()) {
            count += 1;
            if count > MAX_CELLS {
                return Err(PositionError::TooLarge);
            }
            row.push(word.parse().map_err(|_| PositionError::NotANumber(excerpt(word)))?);
        }
        if !row.is_empty() {
            rows.push(row);
        }
    }
    Ok(rows)
}

fn square_size(count: usize) -> Result<Size, PositionError> {
    let side = count.isqrt();
    if side * side != count {
        return Err(PositionError::NotSquare(count));
    }
    Ok(Size::new(side, side)?)
}

fn grid_size(rows: &[Vec<usize>]) -> Result<Size, PositionError> {
    // The commonest length counts as meant, so that a short first row is the one named.
    let votes = |length: usize| rows.iter().filter(|row| row.len() == length).count();
    let lengths = rows.iter().map(Vec::len);
    let expected = lengths.max_by_key(|&length| (votes(length), length)).unwrap_or_default();
    match (1..).zip(rows).find(|(_, cells)| cells.len() != expected) {
        Some((row, cells)) => Err(PositionError::UnevenRow { row, found: cells.len(), expected }),
        None => Ok(Size::new(expected, rows.len())?),
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.size().cells().zip(self.cells()) {
            let separator = match (cell.row, cell.column) {
                (0, 0) => "",
                (_, 0) => "/",
                _ => " ",
            };
            write!(f, "{separator}{}", tile.map_or(0, Tile::number))?;
        }
        Ok(())
    }
}
