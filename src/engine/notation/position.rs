use std::{fmt, str::FromStr};

use percent_encoding::percent_decode_str;

use super::excerpt;
use super::rows::{self, Row};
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
            Self::NoGameId => msg!("The link does not end in a position such as 3x3:1,2,3,…"),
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
            rows.first().map(numbers_of).transpose()?;
            return Err(PositionError::TooLarge);
        }
        let grid = Grid { rows: &rows, size, has_lines: text.trim().contains(['\n', '\r']) };
        // The plain reading comes first, and its error is the one that is reported.
        grid.board().or_else(|error| {
            let other = grid.below_its_size().or_else(|| grid.after_a_line_number());
            other.or_else(|| grid.of_single_digits()).unwrap_or(Err(error))
        })
    }
}

/// The end of a link to one of Simon Tatham's games: `…#3x3:1,2,…`.
fn game_id(link: &str) -> Result<String, PositionError> {
    let link = percent_decode_str(link.trim()).decode_utf8_lossy();
    let id = link.rsplit(|symbol: char| !symbol.is_ascii_digit() && !"x:,".contains(symbol)).next();
    id.filter(|id| id.contains(':')).map(String::from).ok_or(PositionError::NoGameId)
}

/// Splits off a leading `4x4`, which a colon or the end of its line follows.
fn stated_size(text: &str) -> Result<(Option<Size>, &str), SizeError> {
    let mut rest = text.trim_start();
    while let Some(comment) = rest.strip_prefix('#') {
        rest = comment.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    let Some(end) = rest.find([':', '\n', '\r', '#']) else { return Ok((None, text)) };
    let (head, rest) = rest.split_at(end);
    // Without a colon, `1 x 3` is a row with a gap.
    let is_row = !rest.starts_with(':') && head.trim().contains(char::is_whitespace);
    match head.parse() {
        Err(SizeError::Malformed(_)) => Ok((None, text)),
        _ if is_row => Ok((None, text)),
        size => Ok((Some(size?), rest.trim_start_matches(':'))),
    }
}

type Reading = Result<Board, PositionError>;

#[derive(Clone, Copy)]
struct Grid<'a> {
    rows: &'a [Row<'a>],
    size: Option<Size>,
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
            // Some put the height first, and the rows tell. Other rows are a list that was wrapped.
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
        Some((index, short.empty_column(&full.take(2).collect::<Vec<_>>(), self.has_lines)?))
    }

    /// Reads what follows a first line that gives its side, both sides, or its number of tiles.
    fn below_its_size(self) -> Option<Reading> {
        let (first, rows) = self.rows.split_first().filter(|(_, rows)| !rows.is_empty())?;
        let stated = numbers_of(first).ok()?;
        let below = Self { rows, ..self }.board();
        let fits = match (&below, stated.as_slice()) {
            (Ok(board), stated) => {
                let size = board.size();
                let (width, height) = (size.width().into(), size.height().into());
                let square = [width].into_iter().filter(|_| width == height);
                let mut single = square.chain([size.area() - 1, size.area()]);
                single.any(|number| stated == [number])
                    || stated == [width, height]
                    || stated == [height, width]
            }
            (Err(_), stated) => self.has_lines && stated == [rows.len()] && rows.len() > 2,
        };
        fits.then_some(below)
    }

    /// Lists of benchmarks number their lines. They have the usual tiles, which tells them from a
    /// list of ten that was meant as a 5×2.
    fn after_a_line_number(self) -> Option<Reading> {
        let [flat] = self.rows else { return None };
        let board = square(numbers_of(flat).ok()?.get(1..)?).ok()?;
        let area = board.size().area();
        let is_usual = area >= 9 && usize::from(board.missing_number()) == area;
        (is_usual && self.size.is_none()).then_some(Ok(board))
    }

    /// Reads 9 digits or 16 hexadecimal ones, in one word or in one word for each row.
    fn of_single_digits(self) -> Option<Reading> {
        let words: Vec<&str> = self.rows.iter().flat_map(|row| row.words.iter().copied()).collect();
        let length = words.first()?.chars().count();
        let is_even = words.iter().all(|word| word.chars().count() == length);
        if !is_even || ![(1, 9), (3, 3), (1, 16), (4, 4)].contains(&(words.len(), length)) {
            return None;
        }
        let digit = |symbol: char| match symbol.to_digit(16) {
            Some(digit) => Some(digit as usize),
            None => rows::number(&symbol.to_string()),
        };
        Some(square(&words.concat().chars().map(digit).collect::<Option<Vec<_>>>()?))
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
