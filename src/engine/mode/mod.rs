//! Modes: small rules on top of the game. Each ranks apart from the others.

mod challenges;
mod daily;

use std::fmt;

pub(crate) use challenges::{FewestMoves, MARATHONS, Relay};
pub(crate) use daily::Daily;

use crate::{Board, Goal, Message, Size, msg, pmsg};

/// A mode overrides the rules in which it differs.
pub trait Mode: Sync + fmt::Debug {
    /// The name in settings, files and on the command line. It never changes.
    fn id(&self) -> &'static str;

    fn name(&self) -> Message;

    /// The rule in one short sentence.
    fn summary(&self) -> Message;

    /// Whether this is the ordinary game, which needs no label and no explanation.
    fn is_plain(&self) -> bool {
        false
    }

    /// Whether the tiles go blank after the first move, so that only a Check ends the game.
    fn is_blind(&self) -> bool {
        false
    }

    /// Whether time counts. If not, solves rank by moves and undo takes moves off the count.
    fn is_timed(&self) -> bool {
        true
    }

    /// The puzzles to solve, in order and on one clock.
    fn sizes(&self, chosen: Size) -> Vec<Size> {
        vec![chosen]
    }

    /// The position that everyone gets on `day` (counted from 1970-01-01), instead of a shuffle.
    fn position_of_the_day(&self, _goal: &Goal, _day: i64) -> Option<Board> {
        None
    }
}

pub type ModeRef = &'static dyn Mode;

impl PartialEq for dyn Mode {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for dyn Mode {}

#[derive(Debug)]
pub struct Easy;

impl Mode for Easy {
    fn id(&self) -> &'static str {
        "easy"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Easy")
    }

    fn summary(&self) -> Message {
        msg!("The numbers always show")
    }

    fn is_plain(&self) -> bool {
        true
    }
}

#[derive(Debug)]
pub struct Hard;

impl Mode for Hard {
    fn id(&self) -> &'static str {
        "hard"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Hard")
    }

    fn summary(&self) -> Message {
        msg!("The numbers vanish with the first move")
    }

    fn is_blind(&self) -> bool {
        true
    }
}
