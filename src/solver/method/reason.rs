//! Why some moves of the method are made.

use engine::{Explain, Message, Tile, msg};

/// `first` and `last` are the last two tiles of a line. The home of `last` is the line's corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A tile can go straight home.
    Place { tile: Tile },
    /// `first` goes one cell too far, into the corner.
    ToCorner { first: Tile, last: Tile },
    /// `last` moves away, because `first` in the corner would shut it in.
    Untangle { first: Tile, last: Tile },
    /// `last` goes next to the corner, on the unsolved side.
    LineUp { first: Tile, last: Tile },
    /// Both go home, one behind the other.
    TurnIn { first: Tile, last: Tile },
    /// Only a 2×2 square is left, and `tile` is one of its tiles that is not home.
    Rotate { tile: Tile },
}

impl Reason {
    /// The tile that the moves bring to their target.
    pub fn tile(&self) -> Tile {
        match *self {
            Self::Place { tile } | Self::Rotate { tile } => tile,
            Self::ToCorner { first, .. } => first,
            Self::Untangle { last, .. } | Self::LineUp { last, .. } | Self::TurnIn { last, .. } => {
                last
            }
        }
    }
}

/// Each sentence follows one that says which tile goes where, such as "Bring 3 to the flag."
impl Explain for Reason {
    fn message(&self) -> Message {
        match *self {
            // Translators: This follows "Bring 3 to the flag." A tile’s home is its place in the goal.
            Self::Place { .. } => msg!("That is its home."),
            // Translators: This follows "Bring 3 to the flag." The placeholder is a tile’s number.
            Self::ToCorner { last, .. } => msg!("It waits in the corner for {last}.", last = last),
            // Translators: This follows "Bring 4 to the flag." The placeholder is a tile’s number.
            Self::Untangle { first, .. } => {
                msg!("That keeps it from being trapped behind {first}.", first = first)
            }
            // Translators: This follows "Bring 4 to the flag." The placeholder is a tile’s number.
            Self::LineUp { first, .. } => msg!("There it lines up with {first}.", first = first),
            // Translators: The two tiles slide round a corner into their places.
            Self::TurnIn { first, last } => {
                msg!("Turn {first} and {last} in together.", first = first, last = last)
            }
            Self::Rotate { .. } => msg!("Move the last three tiles round in a circle."),
        }
    }
}
