//! What the player chooses before a game.

use rand::Rng;

use crate::{Board, Category, Classic, DisplayRef, GameTypeRef, Goal, Mode, Numbers, Size, Source};

/// Which number the board lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Missing {
    #[default]
    Last,
    Random,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub game_type: GameTypeRef,
    pub mode: Mode,
    pub display: DisplayRef,
    pub size: Size,
    pub missing: Missing,
    /// The app's name for the picture on the tiles.
    pub picture: Option<String>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            game_type: &Classic,
            mode: Mode::EASY,
            display: &Numbers,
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
            display: self.display,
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

    /// The start of a puzzle of `size`. `day` counts from 1970-01-01.
    pub(crate) fn deal(&self, size: Size, day: i64, rng: &mut impl Rng) -> Board {
        match self.mode.rules().source {
            Source::Chance(deal) => deal(&self.goal(size, rng), rng),
            // Everyone gets the same puzzle, so the choice of the missing tile does not apply.
            Source::Day(deal) => deal(&Goal::new(self.game_type, size), day),
        }
    }
}
