//! A game with what the app has to remember about it, and the form that it has in a file.

use std::io::{self, Write};

use chrono::NaiveDateTime;
use engine::{Game, Registry, SaveError};
use serde::{Deserialize, Serialize};

/// One try at a game, from its deal to its result, however often it is left and continued.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub notes: Notes,
    pub game: Game,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Notes {
    /// The history stores the result under this id, and takes each id only once. So a game that
    /// a crash has brought back after its last move cannot be stored a second time.
    ///
    /// Files before version 3 have no id, and get one as they are read.
    #[serde(default = "rand::random")]
    pub id: i64,
    /// When the player left it for another game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_at: Option<NaiveDateTime>,
    /// The id of the DNF that was stored when it was left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dnf_id: Option<i64>,
}

/// The file is one JSON object, with the fields of the notes beside those of the game.
#[derive(Serialize)]
struct Written<Save> {
    #[serde(flatten)]
    game: Save,
    #[serde(flatten)]
    notes: Notes,
}

impl Attempt {
    pub fn new(game: Game) -> Self {
        Self { notes: Notes::with_id(rand::random()), game }
    }

    pub fn read(json: &[u8], registry: &Registry) -> Result<Self, SaveError> {
        let game = Game::from_json(json, registry)?;
        let notes = serde_json::from_slice(json)?;
        Ok(Self { notes, game })
    }

    /// Writes the game as its clock read at `now`.
    pub fn write(&self, out: &mut dyn Write, now: engine::Millis) -> io::Result<()> {
        let written = Written { game: self.game.to_save(now), notes: self.notes };
        Ok(serde_json::to_writer(out, &written)?)
    }
}

impl Notes {
    pub fn with_id(id: i64) -> Self {
        Self { id, left_at: None, dnf_id: None }
    }
}
