//! Positions: `1 2 3/4 5 6/7 0 8`, and the grids and lists that others write.

use std::{fmt, str::FromStr};

use percent_encoding::percent_decode_str;

use super::rows::{self, Row};
use super::{LINE_ENDS, after_first_line, excerpt};
use crate::{Board, Explain, Message, Size, SizeError, Tile, msg, nmsg};

/// The cells of the largest board, and a line that gives its size.
pub(super) const MAX_WORDS: usize = Size::MAX_SIDE as usize * Size::MAX_SIDE as usize + 2;

/// Several times what the largest board takes with box lines round its cells.
const MAX_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum PositionError {
    Empty,
    NotANumber(String),
    TooLarge,
    NoGameId,
    /// So many positions are joined by semicolons, as those of a marathon are.
    Several(usize),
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
            Self::TooLarge => msg!("The position is larger than the limit of 50×50"),
            Self::NoGameId => msg!(
                "The link holds no position, and Quinze does not go online; copy the position from the page"
            ),
            Self::Several(count) => nmsg!(
                "This is {n} position; give one at a time",
                "These are {n} positions; give one at a time",
                *count
            ),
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
            if number > last {
                return Err(PositionError::OutOfRange { number, last });
            }
            let tile = Tile::new(number as u16);
            if seen[number] {
                return Err(match tile {
                    Some(tile) => PositionError::Repeated(tile),
                    None => PositionError::SeveralGaps,
                });
            }
            seen[number] = true;
            cells.push(tile);
        }
        if seen[0] { Ok(Self::from_cells(size, cells)) } else { Err(PositionError::NoGap) }
    }
}

impl FromStr for Board {
    type Err = PositionError;

    /// Reads a grid or a flat list, with or without a size, a line number or a web link before it.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let cut = (MAX_BYTES..text.len()).find(|&end| text.is_char_boundary(end));
        let text = text[..cut.unwrap_or(text.len())].trim_start_matches('\u{feff}');
        if text.split_whitespace().next().is_some_and(|word| word.contains("://")) {
            return game_id(text)?.parse();
        }

        let (size, text) = stated_size(text)?;
        let rows = rows::read(text, MAX_WORDS + 1);
        if cut.is_some() || rows.iter().map(|row| row.words.len()).sum::<usize>() > MAX_WORDS {
            // A long text of words is no position at all, rather than a large one.
            if let Some(first) = rows.first() {
                numbers_of(first)?;
            }
            return Err(PositionError::TooLarge);
        }

        let grid = Grid { rows: &rows, size, has_lines: text.trim().contains(LINE_ENDS) };
        let plain = grid.board();
        if plain.is_ok() {
            return plain;
        }
        if text.contains(';') {
            let parts = text.split(';').filter(|part| !part.trim().is_empty());
            if let Ok(boards) = parts.map(str::parse).collect::<Result<Vec<Self>, _>>()
                && boards.len() > 1
            {
                return Err(PositionError::Several(boards.len()));
            }
        }

        // If no rarer form fits either, the plain reading has the most helpful error.
        grid.below_its_size()
            .or_else(|| grid.after_a_line_number())
            .or_else(|| grid.of_single_digits())
            .unwrap_or(plain)
    }
}

/// The end of a link to one of Simon Tatham's games: `…#3x3:1,2,…`.
fn game_id(link: &str) -> Result<String, PositionError> {
    let link = percent_decode_str(link.trim()).decode_utf8_lossy();
    let is_outside_id = |symbol: char| !symbol.is_ascii_digit() && !"x:,".contains(symbol);
    match link.rsplit(is_outside_id).next() {
        Some(id) if id.contains(':') => Ok(id.to_owned()),
        _ => Err(PositionError::NoGameId),
    }
}

/// Splits off a leading `4x4`, which a colon or the end of its line follows.
fn stated_size(text: &str) -> Result<(Option<Size>, &str), SizeError> {
    let mut rest = text.trim_start();
    while rest.starts_with('#') {
        rest = after_first_line(rest).trim_start();
    }

    let Some(end) = rest.find([':', '\n', '\r', '#']) else { return Ok((None, text)) };
    let (head, rest) = rest.split_at(end);
    // Without a colon, `1 x 3` is a row with a gap.
    let is_row = !rest.starts_with(':') && head.trim().contains(char::is_whitespace);
    if is_row {
        return Ok((None, text));
    }
    match head.parse() {
        Err(SizeError::Malformed(_)) => Ok((None, text)),
        size => Ok((Some(size?), rest.trim_start_matches(':'))),
    }
}

type Reading = Result<Board, PositionError>;

/// The words of a position, and the ways to read them.
#[derive(Clone, Copy)]
struct Grid<'a> {
    rows: &'a [Row<'a>],
    /// The size that the text states, if it does.
    size: Option<Size>,
    /// Whether the rows are lines, rather than parts of one line.
    has_lines: bool,
}

impl Grid<'_> {
    fn board(self) -> Reading {
        let mut numbers = self.rows.iter().map(numbers_of).collect::<Result<Vec<_>, _>>()?;
        if !numbers.iter().flatten().any(|&number| number == 0)
            && let Some((row, column)) = self.empty_cell()
        {
            numbers[row].insert(column, 0);
        }

        let size = match (self.size, numbers.as_slice()) {
            (_, []) => return Err(PositionError::Empty),
            (None, [flat]) => square_size(flat.len())?,
            (None, rows) => grid_size(rows)?,
            // Some programs state the height first, which the rows then show. Rows that fit the
            // size neither way are a flat list that was wrapped.
            (Some(size), rows) => {
                let turned = Size::clamped(size.height(), size.width());
                if grid_size(rows) == Ok(turned) { turned } else { size }
            }
        };
        Board::from_numbers(size, &numbers.concat())
    }

    /// The row and column of a gap that is written as nothing.
    fn empty_cell(self) -> Option<(usize, usize)> {
        if let [flat] = self.rows {
            return Some((0, flat.empty_field()?));
        }
        let (index, short) = self.rows.iter().enumerate().min_by_key(|(_, row)| row.words.len())?;
        // The last rows show the columns best, because copying can lose the first one's indent.
        let full = self.rows.iter().rev().filter(|row| row.words.len() > short.words.len());
        let full: Vec<&Row> = full.take(2).collect();
        Some((index, short.empty_column(&full, self.has_lines)?))
    }

    /// Reads what follows a first line that gives its side, both sides, or its number of tiles.
    fn below_its_size(self) -> Option<Reading> {
        let (first, rows) = self.rows.split_first().filter(|(_, rows)| !rows.is_empty())?;
        let stated = numbers_of(first).ok()?;
        let below = Self { rows, ..self }.board();
        let states_size = match &below {
            Ok(board) => describes(&stated, board.size()),
            // A faulty grid is still known by its number of rows, and then its own error is given.
            Err(_) => self.has_lines && stated == [rows.len()] && rows.len() > 2,
        };
        if states_size { Some(below) } else { None }
    }

    /// Reads a flat list after its line number, as in files of benchmarks. It must lack the last
    /// tile, or else any ten numbers that were meant as a 5×2 could pass for a numbered 3×3.
    fn after_a_line_number(self) -> Option<Reading> {
        let [flat] = self.rows else { return None };
        let board = square(numbers_of(flat).ok()?.get(1..)?).ok()?;
        let area = board.size().area();
        let is_usual = area >= 9 && usize::from(board.missing_number()) == area;
        if is_usual && self.size.is_none() { Some(Ok(board)) } else { None }
    }

    /// Reads 9 digits or 16 hexadecimal ones, in one word or in one word for each row.
    fn of_single_digits(self) -> Option<Reading> {
        let words: Vec<&str> = self.rows.iter().flat_map(|row| row.words.iter().copied()).collect();
        let length = words.first()?.chars().count();
        let is_even = words.iter().all(|word| word.chars().count() == length);
        if !is_even || ![(1, 9), (3, 3), (1, 16), (4, 4)].contains(&(words.len(), length)) {
            return None;
        }
        // On a 3×3, `B` is no digit but the gap.
        let radix = if words.len() * length == 9 { 10 } else { 16 };
        let digit = |symbol: char| match symbol.to_digit(radix) {
            Some(digit) => Some(digit as usize),
            None => rows::number(&symbol.to_string()),
        };
        Some(square(&words.concat().chars().map(digit).collect::<Option<Vec<_>>>()?))
    }
}

/// Whether `numbers` are the board's side, both its sides, or its number of tiles or cells.
fn describes(numbers: &[usize], size: Size) -> bool {
    let width = usize::from(size.width());
    let height = usize::from(size.height());
    match *numbers {
        [side] if side == width && side == height => true,
        [count] => count == size.area() || count == size.area() - 1,
        _ => numbers == [width, height] || numbers == [height, width],
    }
}

fn numbers_of(row: &Row) -> Result<Vec<usize>, PositionError> {
    let number = |word| rows::number(word).ok_or_else(|| PositionError::NotANumber(excerpt(word)));
    row.words.iter().copied().map(number).collect()
}

fn square(numbers: &[usize]) -> Reading {
    Board::from_numbers(square_size(numbers.len())?, numbers)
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
