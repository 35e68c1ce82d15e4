//! Finds positions and moves among other figures: in a spreadsheet's row, a line of a timer's list,
//! or the text of an average.
//!
//! Each line is cut into fields. A field counts only if all of it, after any figures or labels at
//! its start, is a position or a list of moves. So a faulty one is never read as a shorter one.

use super::{LINE_ENDS, PositionError, is_move, parse_moves};
use crate::{Board, Direction};

/// These part the fields of a line, and so does a run of spaces.
const SEPARATORS: [char; 5] = ['\t', ';', '|', '·', '"'];
/// Fewer letters than this could as well be a word, such as "URL" or "DULL".
const SHORTEST_SCRAMBLE: usize = 5;

/// What a text holds, in its order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    pub positions: Vec<Board>,
    pub move_lists: Vec<Vec<Direction>>,
}

/// The error is that of a field which is plainly meant as a position.
pub fn find_in_fields(text: &str) -> Result<Found, PositionError> {
    let mut found = Found::default();
    let mut has_bare_moves = false;
    for line in text.split(LINE_ENDS) {
        has_bare_moves |= moves_of(line).is_some();
        let is_list = line.contains(';');
        for field in line.split(SEPARATORS).flat_map(|part| part.split("  ")) {
            // Commas part either the tiles of a position or the columns of a CSV file.
            if !found.add(field, is_list)? && field.contains(',') {
                for column in field.split(',') {
                    found.add(column, is_list)?;
                }
            }
        }
    }

    if found.positions.is_empty() {
        found.move_lists.retain(|moves| moves.len() >= SHORTEST_SCRAMBLE);
        // A line of nothing but moves is part of a longer list, whose rest could not be read.
        if has_bare_moves {
            found.move_lists.clear();
        }
    }
    Ok(found)
}

impl Found {
    /// Returns whether `field` held anything. `is_list` says that its line has semicolons.
    fn add(&mut self, field: &str, is_list: bool) -> Result<bool, PositionError> {
        let field = without_labels(field);
        if let Some(moves) = moves_of(field) {
            self.move_lists.push(moves);
            return Ok(true);
        }

        let mut position = field.parse::<Board>();
        if position.is_err() && is_list && is_meant_as_position(field) {
            // 15puzzle.uk misplaces the slashes in some marathons, and all its boards are square.
            position = field.replace('/', " ").parse().or(position);
        }
        match position {
            // Any four small numbers could be a 2×2, so that needs its slash.
            Ok(board) if board.size().area() > 4 || field.contains('/') => {
                self.positions.push(board);
                Ok(true)
            }
            Err(error) if is_meant_as_position(field) => Err(error),
            _ => Ok(false),
        }
    }
}

/// Skips the leading words that can be neither tiles nor moves, such as `1.`, `(21.50)` or
/// `Scramble:`.
fn without_labels(field: &str) -> &str {
    let mut rest = field.trim();
    while let Some((word, after)) = rest.split_once(' ') {
        let is_figure = word.contains(['.', ':'])
            && word.contains(|symbol: char| symbol.is_ascii_digit())
            && !word.contains(['/', '[', ',']);
        if !is_figure && !word.ends_with(':') {
            break;
        }
        rest = after.trim_start();
    }
    rest
}

/// Only capitals and arrows count here, because a name or a word may be spelled with moves.
fn moves_of(field: &str) -> Option<Vec<Direction>> {
    let is_notation = |symbol: char| {
        symbol == ' ' || symbol.is_ascii_digit() || (is_move(symbol) && !symbol.is_lowercase())
    };
    if !field.chars().all(is_notation) {
        return None;
    }
    parse_moves(field).ok().filter(|moves| !moves.is_empty())
}

/// Whether `field` has only numbers, spaces and slashes, and more of them than a date has.
fn is_meant_as_position(field: &str) -> bool {
    field.contains('/')
        && field.chars().all(|symbol| symbol.is_ascii_digit() || " /".contains(symbol))
        && field.split([' ', '/']).filter(|number| !number.is_empty()).count() >= 8
}
