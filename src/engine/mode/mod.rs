//! Modes: the rules that differ from one kind of game to another. Each mode ranks apart.

mod blindfold;
mod daily;
mod easy;
mod fewest_moves;
mod hard;
mod light;
mod marathon;
mod relay;

use std::fmt;

pub(crate) use blindfold::Blindfold;
pub use daily::Daily;
pub use easy::Easy;
pub(crate) use fewest_moves::FewestMoves;
pub use hard::Hard;
pub(crate) use light::Light;
pub use marathon::Marathon;
use rand::RngCore;
pub(crate) use relay::Relay;

use crate::average::Measure;
use crate::{Board, Game, Message, Setup, Size};

/// What the player has just done, for a mode to judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Move,
    Check,
}

/// How the puzzle on the board has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
}

/// A help that a mode may give the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    /// Hints, and the whole solution.
    Hint,
    /// The multi-colour schemes.
    Colors,
    Peek,
    Check,
}

/// The provided methods are the rules of the ordinary game. A mode overrides those that differ.
pub trait Mode: Sync + fmt::Debug {
    /// The name in settings, files and on the command line. It never changes.
    fn id(&self) -> &'static str;

    fn name(&self) -> Message;

    /// The name in a list of modes, where one entry stands for all lengths.
    fn family_name(&self) -> Message {
        self.name()
    }

    /// The number of puzzles, if the player chooses it.
    fn length(&self) -> Option<u32> {
        None
    }

    /// The rule in one short sentence.
    fn summary(&self) -> Message;

    /// The name to show beside a game, if it needs one.
    fn label(&self) -> Option<Message> {
        Some(self.name())
    }

    /// The puzzles to solve, in order and on one clock.
    fn sizes(&self, chosen: Size) -> Vec<Size> {
        vec![chosen]
    }

    /// The start of a puzzle of `size`. `day` counts from 1970-01-01.
    fn deal(&self, setup: &Setup, size: Size, _day: i64, mut rng: &mut dyn RngCore) -> Board {
        setup.goal(size, &mut rng).shuffle(&mut rng)
    }

    /// Whether the date decides what is dealt, so that only the day's first try counts.
    fn is_dated(&self) -> bool {
        false
    }

    /// Whether its games are practice from the start.
    fn is_practice(&self) -> bool {
        false
    }

    /// Whether the clock starts as the shuffle shows. The time until the first move is memo time.
    fn has_memo(&self) -> bool {
        false
    }

    /// Whether the tiles of a running game are blank, unless the player peeks.
    fn hides_tiles(&self, _game: &Game) -> bool {
        false
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Hint, Aid::Colors]
    }

    /// Decides whether `act` has ended the puzzle on the board.
    fn judge(&self, game: &Game, _act: Act) -> Option<Ending> {
        game.is_at_goal().then_some(Ending::Won)
    }

    fn ranks_by(&self) -> Measure {
        Measure::Time
    }
}

pub type ModeRef = &'static dyn Mode;

impl dyn Mode {
    /// A game that ranks by moves shows no clock, and its undo takes moves off the count.
    pub fn is_timed(&self) -> bool {
        self.ranks_by() == Measure::Time
    }
}

impl PartialEq for dyn Mode {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for dyn Mode {}
