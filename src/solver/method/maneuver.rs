//! A stretch of the method.

use engine::{Cell, Direction};

use super::Reason;

/// Some moves with one purpose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maneuver {
    pub reason: Reason,
    /// Where [`Reason::tile`] ends up. It is not there before the moves.
    pub target: Cell,
    /// Never empty.
    pub moves: Vec<Direction>,
}
