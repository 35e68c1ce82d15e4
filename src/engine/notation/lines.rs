//! Groups lines of input into positions, each of which is one line or a grid of several.

use std::collections::HashSet;
use std::mem;

use super::position::MAX_WORDS;
use super::{PositionError, rows};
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
        let cells = match rows.as_slice() {
            [row] if matches!(row.words[..], [word] if word.parse::<Size>().is_ok()) => {
                Some(Vec::new())
            }
            [row] => row.words.iter().map(|word| rows::number(word)).collect(),
            _ => None,
        };
        let is_plain = |cells: &Vec<usize>| {
            position.as_ref().ok().is_none_or(|board| board.size().area() == cells.len())
        };
        let Some(cells) = cells.filter(is_plain) else {
            return self.finish().into_iter().chain([Entry { line, position }]).collect();
        };
        let ended = if self.goes_on(text, &cells, position.is_ok()) { None } else { self.finish() };
        if self.widths.is_empty() {
            self.first_line = line;
        }
        self.text.extend([text, "\n"]);
        self.widths.push(cells.len());
        self.numbers.extend(cells);
        self.is_double_spaced = mem::take(&mut self.ends_in_empty_line);
        ended.into_iter().collect()
    }

    /// Call this when no more input is waiting, so that whoever wrote a whole position need not
    /// write another to get an answer.
    pub fn pause(&mut self) -> Option<Entry> {
        self.looks_whole().then(|| self.finish())?
    }

    /// Gives up whatever is held.
    pub fn finish(&mut self) -> Option<Entry> {
        let held = mem::take(self);
        (!held.widths.is_empty())
            .then(|| Entry { line: held.first_line, position: held.text.parse() })
    }

    fn goes_on(&self, text: &str, cells: &[usize], is_position: bool) -> bool {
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

    /// The top rows of a board can be a position too, so only a square needs no empty line.
    fn looks_whole(&self) -> bool {
        let size = self.text.parse().map(|board: Board| board.size());
        size.is_ok_and(|size| self.ends_in_empty_line || size.width() == size.height())
    }
}
