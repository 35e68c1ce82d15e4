//! What the player chooses before a game.

use rand::Rng;

use crate::{Category, Classic, Easy, GameTypeRef, Goal, ModeRef, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Missing {
    #[default]
    Last,
    Random,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub game_type: GameTypeRef,
    pub mode: ModeRef,
    pub size: Size,
    pub missing: Missing,
    /// The app's name for the picture on the tiles.
    pub picture: Option<String>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            game_type: &Classic,
            mode: &Easy,
            size: Size::default(),
            missing: Missing::Last,
            picture: None,
        }
    }
}

impl Setup {
    pub fn category(&self) -> Category {
        Category {
            game_type: self.game_type,
            mode: self.mode,
            size: self.size,
            picture: self.picture.is_some(),
        }
    }

    /// The goal of a puzzle of `size`, with the missing tile that the player has asked for.
    pub fn goal(&self, size: Size, rng: &mut impl Rng) -> Goal {
        match self.missing {
            Missing::Last => Goal::new(self.game_type, size),
            Missing::Random => Goal::with_random_missing(self.game_type, size, rng),
        }
    }
}
