//! The rules that differ from one kind of game to another. Each varies on its own.

use rand::RngCore;

use crate::{Board, Goal, Message, msg, pmsg};

/// How one puzzle is dealt, played and ranked.
///
/// A mode names the fields that it changes, and takes the rest from [`Rules::ORDINARY`].
#[derive(Debug)]
pub struct Rules {
    /// The name in settings, files and on the command line. It never changes.
    pub id: &'static str,
    pub name: fn() -> Message,
    /// The rule in one short sentence.
    pub summary: fn() -> Message,
    pub source: Source,
    pub sight: Sight,
    pub aids: &'static [Aid],
    /// Decides whether the player's act has ended the puzzle on the board.
    pub judge: fn(&Situation) -> Option<Ending>,
    pub ranking: Ranking,
    pub listing: Listing,
}

impl Rules {
    pub const ORDINARY: Self = Self {
        id: "easy",
        name: || pmsg!("mode", "Easy"),
        summary: || msg!("A full shuffle, with every tile in sight"),
        source: Source::Chance(shuffle),
        sight: Sight::Always,
        aids: &[Aid::Hint, Aid::Colors],
        judge: won_at_goal,
        ranking: Ranking::Time,
        listing: Listing::InSight,
    };
}

fn shuffle(goal: &Goal, mut rng: &mut dyn RngCore) -> Board {
    goal.shuffle(&mut rng)
}

fn won_at_goal(situation: &Situation) -> Option<Ending> {
    if situation.is_at_goal { Some(Ending::Won) } else { None }
}

/// Where the position comes from. Any mode can also start from a position that it is given.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// Every game is different.
    Chance(fn(&Goal, &mut dyn RngCore) -> Board),
    /// The day, counted from 1970-01-01, decides the position, so only its first try ranks.
    Day(fn(&Goal, i64) -> Board),
}

/// When the player may see which tile is which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Always,
    UntilFirstMove,
}

/// What a result is measured by. A game that is not measured by time shows no clock, and its undo
/// takes moves off the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// The time from the first move.
    Time,
    /// The time from when the shuffle shows. The part before the first move is the memo time.
    TimeWithMemo,
    Moves,
    /// Every game is practice, on the clock.
    TimedPractice,
    /// Every game is practice, without a clock.
    Unranked,
}

/// How the New Game dialog offers a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    InSight,
    /// It is folded away until the player asks for more modes.
    ForExperts,
    /// Its games start somewhere else.
    Unlisted,
}

/// A help that the rules may give the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    /// Hints, and the whole solution.
    Hint,
    /// The multi-colour schemes.
    Colors,
    Peek,
    Check,
}

/// What the rules are told after each act of the player's.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub act: Act,
    pub board: &'a Board,
    pub goal: &'a Goal,
    /// The moves made on this puzzle.
    pub moves: usize,
    /// All the tiles that the game asks for are home.
    pub is_at_goal: bool,
}

/// What the player has just done.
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
