//! Lists of moves: `R2ULD`, and the same in words, in arrows or as the tiles to push.

use std::iter;

use super::{after_first_line, excerpt, is_wrapping};
use crate::{Board, Direction, Explain, Message, Push, Tile, msg};

pub const MAX_MOVES: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum MovesError {
    /// `place` counts characters from 1.
    NotAMove {
        letter: char,
        place: usize,
    },
    ZeroCount {
        place: usize,
    },
    TooMany,
    /// The entry at `index` of a list of tiles, counted from 1, names no tile that can be pushed.
    CannotPush {
        tile: String,
        index: usize,
    },
}

impl Explain for MovesError {
    fn message(&self) -> Message {
        match self {
            Self::NotAMove { letter, place } => msg!(
                "“{letter}” at character {place} is not a move; use U, D, L and R",
                letter = excerpt(&letter.to_string()),
                place = place
            ),
            Self::ZeroCount { place } => {
                msg!("The move at character {place} has a count of zero", place = place)
            }
            Self::TooMany => msg!("The list is longer than the limit of 1,000,000 moves"),
            Self::CannotPush { tile, index } => msg!(
                "Move {index} is impossible: no tile {tile} is in line with the gap",
                index = index,
                tile = tile
            ),
        }
    }
}

/// Whose way a list of moves names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mover {
    #[default]
    Tiles,
    Gap,
}

impl Mover {
    /// Turns this mover's ways into those of the tiles, and back.
    pub fn convert(self, moves: &[Direction]) -> Vec<Direction> {
        match self {
            Self::Tiles => moves.to_vec(),
            Self::Gap => moves.iter().map(|direction| direction.opposite()).collect(),
        }
    }

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Tiles => Self::Gap,
            Self::Gap => Self::Tiles,
        }
    }
}

fn word(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "UP",
        Direction::Down => "DOWN",
        Direction::Left => "LEFT",
        Direction::Right => "RIGHT",
    }
}

/// The direction of a letter or an arrow. csTimer's arrows are the half-width ones.
fn direction_of(symbol: char) -> Option<Direction> {
    match symbol {
        'U' | 'u' | '↑' | '⬆' | '\u{ffea}' => Some(Direction::Up),
        'D' | 'd' | '↓' | '⬇' | '\u{ffec}' => Some(Direction::Down),
        'L' | 'l' | '←' | '⬅' | '\u{ffe9}' => Some(Direction::Left),
        'R' | 'r' | '→' | '➡' | '\u{ffeb}' => Some(Direction::Right),
        _ => None,
    }
}

/// Whether a move can begin with `symbol`.
pub fn is_move(symbol: char) -> bool {
    direction_of(symbol).is_some()
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;->".contains(symbol) || is_wrapping(symbol)
}

/// What follows the separators and comments at the start of `text`.
fn skip_separators(mut text: &str) -> &str {
    text = text.trim_start_matches(is_separator);
    while text.starts_with('#') {
        text = after_first_line(text).trim_start_matches(is_separator);
    }
    // A list of words may end as a sentence does.
    if text.trim_end() == "." { "" } else { text }
}

/// The place, counted in characters from 1, at which `rest` begins in `text`.
fn place_of(rest: &str, text: &str) -> usize {
    text[..text.len() - rest.len()].chars().count() + 1
}

/// Reads letters, words or arrows, each with an optional count, into single moves.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    parse_moves_up_to(text, MAX_MOVES)
}

/// Like [`parse_moves`], with a limit of the caller's own.
pub fn parse_moves_up_to(text: &str, most: usize) -> Result<Vec<Direction>, MovesError> {
    let mut moves = Vec::new();
    let mut rest = skip_separators(text);
    // Between letters or words, an arrow means "then", and must not pass for a move.
    let has_letters = rest.starts_with(|symbol: char| symbol.is_ascii());
    while let Some(letter) = rest.chars().next() {
        let direction = match direction_of(letter) {
            Some(direction) if letter.is_ascii() == has_letters => direction,
            _ => return Err(MovesError::NotAMove { letter, place: place_of(rest, text) }),
        };

        let word = word(direction);
        let is_word = rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let length = if is_word { word.len() } else { letter.len_utf8() };
        let (count, after) = split_count(&rest[length..]);
        if count == 0 {
            return Err(MovesError::ZeroCount { place: place_of(rest, text) });
        }

        extend(&mut moves, direction, count, most)?;
        rest = skip_separators(after);
    }
    Ok(moves)
}

/// The count at the start of `text`, which is 1 if none is written, and what follows it. Spaces
/// within a count are skipped, since a long list may have been wrapped there.
fn split_count(text: &str) -> (usize, &str) {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    let written = &text[..text.len() - after.len()];
    let mut count: Option<usize> = None;
    for digit in written.chars().filter_map(|symbol| symbol.to_digit(10)) {
        count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
    }
    (count.unwrap_or(1), after)
}

/// Reads the ways that `mover` goes from `start`, or the numbers of the tiles to push, into the
/// ways that the tiles go.
pub fn parse_moves_on(
    start: &Board,
    text: &str,
    mover: Mover,
) -> Result<Vec<Direction>, MovesError> {
    let mut rest = skip_separators(text);
    if !rest.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return Ok(mover.convert(&parse_moves(text)?));
    }

    let mut board = start.clone();
    let mut moves = Vec::new();
    for index in 1.. {
        let Some(letter) = rest.chars().next() else { break };
        let after = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let number = &rest[..rest.len() - after.len()];
        if number.is_empty() {
            return Err(MovesError::NotAMove { letter, place: place_of(rest, text) });
        }

        let Some(push) = push_of_tile(&board, number) else {
            return Err(MovesError::CannotPush { tile: excerpt(number), index });
        };
        board.push(push);
        extend(&mut moves, push.direction, push.tiles.into(), MAX_MOVES)?;
        rest = skip_separators(after);
    }
    Ok(moves)
}

fn push_of_tile(board: &Board, number: &str) -> Option<Push> {
    let tile = Tile::new(number.parse().ok()?)?;
    Push::from_cell(board.find(tile)?, board.gap())
}

fn extend(
    moves: &mut Vec<Direction>,
    way: Direction,
    count: usize,
    most: usize,
) -> Result<(), MovesError> {
    if count > most - moves.len() {
        return Err(MovesError::TooMany);
    }
    moves.extend(iter::repeat_n(way, count));
    Ok(())
}

pub fn format_moves(moves: &[Direction]) -> String {
    let mut text = String::new();
    for run in moves.chunk_by(PartialEq::eq) {
        text.push_str(&word(run[0])[..1]);
        if run.len() > 1 {
            text.push_str(&run.len().to_string());
        }
    }
    text
}

/// The number of runs in one direction.
pub fn count_pushes(moves: &[Direction]) -> usize {
    moves.chunk_by(PartialEq::eq).count()
}
