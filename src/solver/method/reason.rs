//! Why a step is taken.

use engine::{Direction, Explain, Message, Tile, msg};

/// In a layer's closing steps, `first` and `last` are its last two tiles; `last` belongs in the
/// corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A tile that can go straight home.
    Place { tile: Tile },
    /// `first` goes one cell too far, into the corner.
    ToCorner { first: Tile, last: Tile },
    /// Like `ToCorner`, but the direct way would shut `last` in.
    Untangle { first: Tile, last: Tile },
    /// `last` goes to the cell on this `side` of the corner.
    Park { first: Tile, last: Tile, side: Direction },
    /// Both go home, one behind the other.
    TurnIn { first: Tile, last: Tile },
    /// Only a 2×2 square is left.
    Rotate { tiles: [Tile; 3] },
}

impl Reason {
    /// The tiles concerned, starting with the one that is heading for the step's target.
    pub fn tiles(&self) -> Vec<Tile> {
        match *self {
            Self::Place { tile } => vec![tile],
            Self::ToCorner { first, .. } => vec![first],
            Self::Park { last, .. } => vec![last],
            Self::Untangle { first, last } => vec![first, last],
            Self::TurnIn { first, last } => vec![last, first],
            Self::Rotate { tiles } => tiles.to_vec(),
        }
    }
}

impl Explain for Reason {
    fn message(&self) -> Message {
        match *self {
            // Translators: In all hints, the placeholders are the numbers of tiles.
            Self::Place { tile } => {
                msg!("Bring {tile} home: get the gap ahead of it, then slide it in", tile = tile)
            }
            Self::ToCorner { first, last } => {
                msg!("Bring {first} to the corner where {last} belongs", first = first, last = last)
            }
            Self::Untangle { first, last } => msg!(
                "Move {last} out of the way, so that {first} can take the corner without trapping it",
                first = first,
                last = last
            ),
            Self::Park { first, last, side: Direction::Down } => msg!(
                "Park {last} under its corner, so that {first} and {last} can turn in together",
                first = first,
                last = last
            ),
            Self::Park { first, last, side: Direction::Up } => msg!(
                "Park {last} above its corner, so that {first} and {last} can turn in together",
                first = first,
                last = last
            ),
            Self::Park { first, last, side: Direction::Left | Direction::Right } => msg!(
                "Park {last} beside its corner, so that {first} and {last} can turn in together",
                first = first,
                last = last
            ),
            // Translators: The two tiles slide round a corner into their places.
            Self::TurnIn { first, last } => {
                msg!("Turn {first} and {last} in together", first = first, last = last)
            }
            Self::Rotate { .. } => msg!("Circle the last three tiles until they are home"),
        }
    }
}
