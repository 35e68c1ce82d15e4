//! Tells apart the kinds of text that players share.

use super::{LinkError, MAX_BYTES, Replay, is_link, read};
use crate::notation::{Mover, MovesError, PositionError, is_move, parse_moves, parse_moves_on};
use crate::{Board, Direction, RecordingError, Registry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shared {
    Position(Board),
    /// Moves alone, which may be a scramble or a solution.
    Moves(Vec<Direction>),
    /// A position and the moves that follow it.
    Solution(Board, Vec<Direction>),
    Link(Replay),
}

pub fn read_text(text: &str, registry: &Registry) -> Result<Shared, LinkError> {
    if is_link(text) {
        return read(text, registry).map(Shared::Link);
    }
    if text.len() > MAX_BYTES {
        return Err(LinkError::TooLarge);
    }
    let not_a_position = match text.parse() {
        Ok(position) => return Ok(Shared::Position(position)),
        Err(error) => error,
    };
    let not_moves = match parse_moves(text) {
        Ok(moves) if moves.is_empty() => return Err(LinkError::UnknownText),
        Ok(moves) => return Ok(Shared::Moves(moves)),
        Err(error) => error,
    };
    // Moves begin with their first letter. Numbers of tiles need a line of their own, and so do
    // moves after a position that has letters itself.
    let splits = [first_move(text), text.trim_end().rfind('\n')];
    let mut readings = splits.into_iter().flatten().map(|split| solution(text.split_at(split)));
    let first = readings.next();
    if let Some(solution) = first.clone().into_iter().chain(readings).find(Result::is_ok) {
        return solution;
    }
    // Text that is no notation at all gets no complaint about its first word.
    match (not_a_position, not_moves, first) {
        (_, error @ (MovesError::TooMany | MovesError::ZeroCount { .. }), _) => Err(error.into()),
        (PositionError::NotANumber(_), _, Some(Err(error))) if is_about_notation(&error) => {
            Err(error)
        }
        (error, ..) => {
            Err(Some(error.into()).filter(is_about_notation).unwrap_or(LinkError::UnknownText))
        }
    }
}

fn first_move(text: &str) -> Option<usize> {
    let mut is_comment = false;
    text.find(|symbol| {
        is_comment = symbol == '#' || (is_comment && symbol != '\n');
        !is_comment && is_move(symbol)
    })
}

fn solution((position, moves): (&str, &str)) -> Result<Shared, LinkError> {
    let start = position.parse()?;
    let moves = parse_moves_on(&start, moves, Mover::Tiles)?;
    Ok(Shared::Solution(start, moves))
}

fn is_about_notation(error: &LinkError) -> bool {
    use PositionError::{Empty, NoGameId, NotANumber};
    !matches!(
        error,
        LinkError::Recording(RecordingError::Position(Empty | NotANumber(_) | NoGameId))
    )
}
