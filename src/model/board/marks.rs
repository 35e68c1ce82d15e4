//! What a hint or a lesson points out on the board.

use engine::{Cell, Push, Tile};
use solver::Hint;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HintMarks {
    /// Which tile is on its way.
    pub ring: Option<Tile>,
    /// Where it is going.
    pub flag: Option<Cell>,
    /// What to push next.
    pub arrow: Option<Push>,
}

impl HintMarks {
    pub fn of_hint(hint: Hint) -> Self {
        Self { arrow: Some(hint.push), ..Self::of_aim(hint) }
    }

    pub fn of_aim(hint: Hint) -> Self {
        Self { ring: Some(hint.reason.tile()), flag: Some(hint.target), arrow: None }
    }

    pub fn of_push(push: Push) -> Self {
        Self { arrow: Some(push), ..Self::default() }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}
