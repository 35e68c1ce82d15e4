//! The result of a finished game.

use serde::{Deserialize, Serialize};

use crate::{GameTypeRef, Millis, ModeRef, Recording, Size};

/// Solves are ranked and averaged against the others of their category.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Category {
    pub game_type: GameTypeRef,
    pub mode: ModeRef,
    /// For a relay, the size of the first puzzle.
    pub size: Size,
    pub picture: bool,
}

/// What set a game apart from a plain, uninterrupted one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// A hint, a repeated shuffle or a given position: counts for neither records nor averages.
    pub practice: bool,
    pub paused: bool,
    pub peeked: bool,
    pub random_missing: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solve {
    pub category: Category,
    pub time: Millis,
    pub moves: u32,
    pub marks: Marks,
    /// One recording, or several for a marathon or a relay.
    pub puzzles: Vec<Recording>,
}

/// Tiles per second, which is undefined while the time is zero.
pub fn tps(moves: u32, time: Millis) -> Option<f64> {
    (time > 0).then(|| f64::from(moves) * 1000.0 / time as f64)
}
