use std::iter;

use super::excerpt;
use crate::{Direction, Explain, Message, msg};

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
        }
    }
}

fn letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Right => 'R',
    }
}

/// Reads `R2ULD` into single moves. Spaces and lower case are fine.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    let mut moves = Vec::new();
    let mut letters = (1..).zip(text.chars()).filter(|(_, c)| !c.is_whitespace()).peekable();
    while let Some((place, found)) = letters.next() {
        let direction = (Direction::ALL.into_iter())
            .find(|&direction| letter(direction) == found.to_ascii_uppercase())
            .ok_or(MovesError::NotAMove { letter: found, place })?;
        let count = iter::from_fn(|| letters.next_if(|(_, c)| c.is_ascii_digit()))
            .map(|(_, digit)| digit as usize - '0' as usize)
            .reduce(|count, digit| count.saturating_mul(10).saturating_add(digit))
            .unwrap_or(1);
        if count == 0 {
            return Err(MovesError::ZeroCount { place });
        }
        if count > MAX_MOVES - moves.len() {
            return Err(MovesError::TooMany);
        }
        moves.extend(iter::repeat_n(direction, count));
    }
    Ok(moves)
}

pub fn format_moves(moves: &[Direction]) -> String {
    let mut text = String::new();
    for run in moves.chunk_by(PartialEq::eq) {
        text.push(letter(run[0]));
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
