//! Tells apart the kinds of text that players share.

use super::{LinkError, MAX_BYTES, Replay, is_link, read};
use crate::notation::{
    Found, LINE_ENDS, Mover, MovesError, PositionError, find_in_fields, is_move, parse_moves,
    parse_moves_on,
};
use crate::{Board, Direction, RecordingError, Registry};

/// Only so much of a text is searched for notation among other figures.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shared {
    Position(Board),
    /// Moves alone, which may be a scramble or a solution.
    Moves(Vec<Direction>),
    /// A position and the moves that follow it.
    Solution(Board, Vec<Direction>),
    Link(Replay),
    /// A list of positions, solutions or scrambles.
    Several {
        count: usize,
        first: Box<Shared>,
    },
}

pub fn read_text(text: &str, registry: &Registry) -> Result<Shared, LinkError> {
    if is_link(text) {
        return read(text, registry).map(Shared::Link);
    }
    if text.len() > MAX_BYTES {
        return Err(LinkError::TooLarge);
    }

    let error = match read_notation(text) {
        Ok(shared) => return Ok(shared),
        Err(error) => error,
    };
    if text.len() > MAX_SEARCHED_BYTES {
        return Err(error);
    }
    let has_faulty_moves = matches!(error, LinkError::Recording(RecordingError::Moves(_)));
    match first_of(find_in_fields(text)?) {
        // Playing the position would hide that its moves could not be read.
        Some(Shared::Position(_)) if has_faulty_moves => Err(error),
        Some(shared) => Ok(shared),
        None => Err(error),
    }
}

/// Reads a text that is nothing but a position, moves, or one and then the other.
fn read_notation(text: &str) -> Result<Shared, LinkError> {
    let position_error = match text.parse() {
        Ok(position) => return Ok(Shared::Position(position)),
        Err(error) => error,
    };
    let moves_error = match parse_moves(text) {
        Ok(moves) if moves.is_empty() => return Err(LinkError::UnknownText),
        Ok(moves) => return Ok(Shared::Moves(moves)),
        Err(error) => error,
    };

    // Moves begin with their first letter. Numbers of tiles need a line of their own, and so do
    // moves after a position that has letters itself.
    let mut solution_error = None;
    for split in [first_move(text), text.trim_end().rfind(LINE_ENDS)].into_iter().flatten() {
        match read_solution(&text[..split], &text[split..]) {
            Ok(solution) => return Ok(solution),
            Err(error) => _ = solution_error.get_or_insert(error),
        }
    }

    // The error comes from the reading that got furthest.
    if matches!(moves_error, MovesError::TooMany | MovesError::ZeroCount { .. }) {
        return Err(moves_error.into());
    }
    let error = match position_error {
        PositionError::NotANumber(_) => solution_error.unwrap_or(LinkError::UnknownText),
        // A link without a query or a fragment was not meant to hold a game.
        PositionError::NoGameId if !text.contains(['?', '#']) => LinkError::UnknownText,
        other => other.into(),
    };
    // Text that is no notation at all gets no complaint about its first word.
    match error {
        LinkError::Recording(RecordingError::Position(
            PositionError::Empty | PositionError::NotANumber(_),
        )) => Err(LinkError::UnknownText),
        error => Err(error),
    }
}

/// The index of the first move that stands neither in a comment nor within a word such as `null`.
fn first_move(text: &str) -> Option<usize> {
    let mut is_comment = false;
    let mut is_within_word = false;
    for (index, symbol) in text.char_indices() {
        is_comment = symbol == '#' || (is_comment && !LINE_ENDS.contains(&symbol));
        if is_move(symbol) && !is_comment && !is_within_word {
            return Some(index);
        }
        is_within_word = symbol.is_alphabetic();
    }
    None
}

fn read_solution(position: &str, moves: &str) -> Result<Shared, LinkError> {
    let start = position.parse()?;
    let moves = parse_moves_on(&start, moves, Mover::Tiles)?;
    Ok(Shared::Solution(start, moves))
}

/// Moves belong to the positions only if there is a list for each.
fn first_of(found: Found) -> Option<Shared> {
    let Found { positions, move_lists } = found;
    let count = if positions.is_empty() { move_lists.len() } else { positions.len() };
    let has_moves_for_each = move_lists.len() == count;

    let first = match (positions.into_iter().next(), move_lists.into_iter().next()) {
        (Some(start), Some(moves)) if has_moves_for_each => Shared::Solution(start, moves),
        (Some(position), _) => Shared::Position(position),
        (None, Some(moves)) => Shared::Moves(moves),
        (None, None) => return None,
    };
    if count == 1 { Some(first) } else { Some(Shared::Several { count, first: Box::new(first) }) }
}
