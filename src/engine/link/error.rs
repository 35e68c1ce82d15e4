//! Why a link or other shared text cannot be read.

use crate::notation::{MovesError, PositionError};
use crate::{Explain, Message, RecordingError, SizeError, msg};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum LinkError {
    NotALink,
    /// Neither a link, nor a position, nor moves.
    UnknownText,
    Truncated,
    Damaged,
    TooLarge,
    TooManyPuzzles,
    NoSolution,
    Recording(#[from] RecordingError),
}

impl Explain for LinkError {
    fn message(&self) -> Message {
        match self {
            Self::NotALink => msg!(
                "This is not a replay link. Quinze does not go online, so a link has to hold its moves, as slidysim’s do"
            ),
            Self::UnknownText => {
                msg!("Copy a position, a solution, a replay link or a picture first")
            }
            Self::Truncated => msg!("The link is cut short; copy all of it"),
            Self::Damaged => msg!("The link is damaged"),
            Self::TooLarge => msg!("The replay is larger than the limit of 16 MiB"),
            Self::TooManyPuzzles => msg!("The link has more than the limit of 10,000 puzzles"),
            Self::NoSolution => msg!("The link holds no replay: it has a result, but no moves"),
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
