//! What the player chooses before a game.

use rand::Rng;

use crate::{Board, Category, Classic, Easy, GameTypeRef, Goal, ModeRef, Size};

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

    /// Whether the date, rather than chance, picks the position.
    pub fn is_daily(&self) -> bool {
        self.mode.position_of_the_day(&Goal::new(self.game_type, self.size), 0).is_some()
    }

    /// The start of a puzzle of `size`, for a game on `day`.
    pub(super) fn shuffle(&self, size: Size, day: i64, rng: &mut impl Rng) -> Board {
        let usual = Goal::new(self.game_type, size);
        self.mode.position_of_the_day(&usual, day).unwrap_or_else(|| match self.missing {
            Missing::Last => usual.shuffle(rng),
            Missing::Random => Goal::with_random_missing(self.game_type, size, rng).shuffle(rng),
        })
    }
}
