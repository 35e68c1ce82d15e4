//! The result of a game.

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::average::Sample;
use crate::{Classic, DisplayRef, GameTypeRef, Millis, Mode, Numbers, Recording, Size};

/// Solves are ranked and averaged against the others of their category.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Category {
    pub game_type: GameTypeRef,
    pub mode: Mode,
    pub display: DisplayRef,
    /// For a relay, the size of the first puzzle.
    pub size: Size,
    pub picture: bool,
}

impl Default for Category {
    fn default() -> Self {
        Self {
            game_type: &Classic,
            mode: Mode::EASY,
            display: &Numbers,
            size: Size::default(),
            picture: false,
        }
    }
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

/// What the moves were made with. Leaderboards rank these apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Device {
    Mouse,
    Keyboard,
    Touch,
}

impl Device {
    pub const ALL: [Self; 3] = [Self::Mouse, Self::Keyboard, Self::Touch];
}

/// A result, in the one shape that it has from the game or an imported file to the history and
/// its lists. Whatever its source did not tell is `None` or empty.
///
/// The serialized form is that of a backup, which names the category beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solve {
    #[serde(skip)]
    pub category: Category,
    #[serde(rename = "time_ms")]
    pub time: Millis,
    pub moves: Option<u32>,
    /// The length of the shortest solution, over all the puzzles.
    #[serde(skip_serializing_if = "is_default")]
    pub optimum: Option<u32>,
    /// The part of `time` before the first move of a blindfold game.
    #[serde(rename = "memo_ms", skip_serializing_if = "is_default")]
    pub memo_time: Option<Millis>,
    /// The attempt did not finish. It keeps its place in the session, and never ranks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dnf: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub device: Option<Device>,
    /// The app's name for the picture on the tiles.
    #[serde(skip_serializing_if = "is_default")]
    pub picture_name: Option<String>,
    /// The day whose daily puzzle this was, which need not be the day it was finished on.
    #[serde(skip_serializing_if = "is_default")]
    pub daily: Option<NaiveDate>,
    /// The calendar day where the solve was made. It never shifts with the time zone.
    #[serde(rename = "date")]
    pub day: Option<NaiveDate>,
    #[serde(skip_serializing_if = "is_default")]
    pub time_of_day: Option<NaiveTime>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    /// One recording, or several for a marathon or a relay.
    #[serde(default, skip_serializing_if = "is_default")]
    pub puzzles: Vec<Recording>,
}

impl Solve {
    /// What statistics need of it.
    pub fn sample(&self) -> Sample {
        Sample {
            time: self.time,
            memo: self.memo_time.unwrap_or(0),
            moves: self.moves,
            dnf: self.dnf,
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
