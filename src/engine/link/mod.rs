//! Replay links in the forms that slidysim uses, and other text that players pass around.
//!
//! A link carries packed JSON (see `packing`), in one of two forms:
//! - short: `[solution, TPS × 1000, position, [time of each move]]`;
//! - leaderboard: `[{width, height, time, …}, packed "solution;…;[time of each move]", …]`.

mod forms;
mod packing;
#[cfg(test)]
mod tests;
mod text;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
pub use text::{Shared, read_text};

use crate::notation::{MovesError, PositionError};
use crate::{
    Board, Classic, Direction, Explain, GameTypeRef, Goal, Message, Millis, Recording,
    RecordingError, Registry, SizeError, msg,
};

/// The limit for a link's text, and for what it inflates to.
pub const MAX_BYTES: usize = 16 << 20;

const VIEWER: &str = "https://slidysim.github.io/replay?r=";

/// What a link holds. Its moves are possible, but need not solve the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub game_type: GameTypeRef,
    pub recording: Recording,
    /// Later than the last move if the solve was blind.
    pub time: Millis,
}

impl Replay {
    pub fn is_solved(&self) -> bool {
        let end = self.recording.end();
        *Goal::of(self.game_type, &end).board() == end
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum LinkError {
    NotALink,
    /// Neither a link, nor a position, nor moves.
    UnknownText,
    Truncated,
    Damaged,
    TooLarge,
    SeveralPuzzles,
    Recording(#[from] RecordingError),
}

impl Explain for LinkError {
    fn message(&self) -> Message {
        match self {
            Self::NotALink => msg!("This is not a replay link"),
            Self::UnknownText => {
                msg!("Copy a position, a solution, a replay link or a picture first")
            }
            Self::Truncated => msg!("The link is cut short; copy all of it"),
            Self::Damaged => msg!("The link is damaged"),
            Self::TooLarge => msg!("The replay is larger than the limit of 16 MiB"),
            Self::SeveralPuzzles => msg!("Links with several puzzles cannot be read"),
            Self::Recording(error) => error.message(),
        }
    }
}

impl From<MovesError> for LinkError {
    fn from(error: MovesError) -> Self {
        Self::Recording(error.into())
    }
}

impl From<PositionError> for LinkError {
    fn from(error: PositionError) -> Self {
        Self::Recording(error.into())
    }
}

impl From<SizeError> for LinkError {
    fn from(error: SizeError) -> Self {
        PositionError::from(error).into()
    }
}

/// Whether `text` is meant as a link, be it whole or not.
pub fn is_link(text: &str) -> bool {
    ["?r=", "&r=", "//slidysim."].iter().any(|sign| text.contains(sign))
}

/// Reads the first link in `text`, which may be wrapped over lines.
pub fn read(text: &str, registry: &Registry) -> Result<Replay, LinkError> {
    if text.len() > MAX_BYTES {
        return Err(LinkError::TooLarge);
    }
    let unpack = |space: &str| {
        let link = text.replace(' ', space).replace(char::is_whitespace, "");
        match link.split_once("?r=").or_else(|| link.split_once("&r=")) {
            Some((_, packed)) => packing::unpack(packed),
            None if is_link(&link) => Err(LinkError::Truncated),
            None => Err(LinkError::NotALink),
        }
    };
    // Where percent-encoding was left out, some programs turn each "+" into a space.
    let json = unpack("").or_else(|error| match error {
        LinkError::Damaged | LinkError::Truncated => unpack("+").or(Err(error)),
        _ => Err(error),
    })?;
    let (recording, time) = forms::read(&json)?;
    Ok(Replay { game_type: type_of(&recording.end(), registry), recording, time })
}

/// A link in the short form. `begun` is the clock's reading when the puzzle came on the board.
pub fn write(recording: &Recording, begun: Millis) -> String {
    let packed = packing::pack(&forms::write(recording, begun));
    format!("{VIEWER}{}", utf8_percent_encode(&packed, NON_ALPHANUMERIC))
}

/// The type whose goal is `end`; failing that, the one within reach that has most tiles in place.
pub fn type_of(end: &Board, registry: &Registry) -> GameTypeRef {
    let closeness = |game_type: &GameTypeRef| {
        let goal = Goal::of(*game_type, end);
        let in_place = end.tiles().filter(|&(cell, tile)| goal.home(tile) == cell).count();
        (goal.is_reachable_from(end), in_place)
    };
    // Reversed, because the last of equals wins.
    registry.game_types().iter().copied().rev().max_by_key(closeness).unwrap_or(&Classic)
}

/// The position from which `moves` lead to `goal`. The error is the index of an impossible move.
pub fn start_of(goal: &Goal, moves: &[Direction]) -> Result<Board, usize> {
    let mut board = goal.board().clone();
    match board.play(moves.iter().rev().map(|direction| direction.opposite())) {
        Ok(()) => Ok(board),
        Err(undone) => Err(moves.len() - 1 - undone),
    }
}
