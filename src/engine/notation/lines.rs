//! Groups lines of input into positions, each of which is one line or a grid of several.

use std::collections::HashSet;
use std::mem;

use super::PositionError;
use super::position::MAX_WORDS;
use super::rows::{self, Row};
use crate::{Board, Size};

/// A position, or the reason why the lines from `line` on make none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub line: u64,
    pub position: Result<Board, PositionError>,
}

/// Holds lines back while they may be the top of a grid. Even `1 2 0 3`, which is a position,
/// may be a 4×4's first row.
#[derive(Debug, Default)]
pub struct PositionLines {
    text: String,
    first_line: u64,
    /// The number of cells in each held line.
    widths: Vec<usize>,
    numbers: HashSet<usize>,
    ends_in_empty_line: bool,
    /// Whether an empty line also came before the last row.
    is_double_spaced: bool,
}

impl PositionLines {
    /// Takes the line with this number, and returns the entries that are now complete.
    pub fn push(&mut self, line: u64, text: &str) -> Vec<Entry> {
        let text = text.trim_end_matches(['\n', '\r']);
        let rows = rows::read(text, MAX_WORDS + 1);
        if rows.is_empty() {
            self.ends_in_empty_line |= text.trim().is_empty() && !self.widths.is_empty();
            return Vec::new();
        }

        let position = text.parse::<Board>();
        let mut complete = Vec::new();
        let Some(cells) = cells_of_grid_line(&rows, position.as_ref().ok()) else {
            complete.extend(self.finish());
            complete.push(Entry { line, position });
            return complete;
        };
        if !self.continues_grid(text, &cells, position.is_ok()) {
            complete.extend(self.finish());
        }

        if self.widths.is_empty() {
            self.first_line = line;
        }
        self.text.extend([text, "\n"]);
        self.widths.push(cells.len());
        self.numbers.extend(cells);
        self.is_double_spaced = mem::take(&mut self.ends_in_empty_line);
        complete
    }

    /// Call this when no more input is waiting, so that whoever wrote a whole position need not
    /// write another to get an answer.
    pub fn pause(&mut self) -> Option<Entry> {
        if self.looks_whole() { self.finish() } else { None }
    }

    /// Reads the held lines as one position, and starts afresh.
    pub fn finish(&mut self) -> Option<Entry> {
        let held = mem::take(self);
        if held.widths.is_empty() {
            return None;
        }
        Some(Entry { line: held.first_line, position: held.text.parse() })
    }

    /// Whether the line `text`, which has these `cells`, belongs to the lines that are held.
    fn continues_grid(&self, text: &str, cells: &[usize], is_position: bool) -> bool {
        // One repeated tile is a slip within the grid. The next position repeats most of them.
        let repeated = cells.iter().filter(|number| self.numbers.contains(number)).count();
        let is_too_tall = self.widths.len() > usize::from(Size::MAX_SIDE) + 1;
        let is_closed = self.ends_in_empty_line && !self.is_double_spaced && self.widths.len() > 1;
        if cells.is_empty()
            || repeated * 2 > cells.len()
            || is_too_tall
            || (is_closed && self.looks_whole())
        {
            false
        } else if self.widths.contains(&cells.len()) {
            true
        } else if is_position {
            [&self.text, text].concat().parse::<Board>().is_ok()
        } else {
            !self.looks_whole()
        }
    }

    /// Whether the held lines are a position that no further row is likely to follow. The top rows
    /// of a board can be a position too, so any but a square has to end in an empty line.
    fn looks_whole(&self) -> bool {
        let Ok(board) = self.text.parse::<Board>() else { return false };
        self.ends_in_empty_line || board.size().width() == board.size().height()
    }
}

/// The numbers of a line that may be part of a grid. A line that gives the grid's size has none.
/// `position` is what the line means on its own.
fn cells_of_grid_line(rows: &[Row], position: Option<&Board>) -> Option<Vec<usize>> {
    let [row] = rows else { return None };
    if let [word] = row.words[..]
        && word.parse::<Size>().is_ok()
    {
        return Some(Vec::new());
    }

    // A position that has a line number, or all its tiles in one word, is no row of a grid.
    if position.is_some_and(|board| board.size().area() != row.words.len()) {
        return None;
    }
    row.words.iter().map(|word| rows::number(word)).collect()
}
