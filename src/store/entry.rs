//! A solve with its place in the history, and the limits that every stored solve keeps.

use std::ops::Deref;

use engine::{Message, Millis, Solve, msg};

use crate::turn::Turn;

/// This is some 35 years, which keeps sums of times exact.
pub const LONGEST_TIME: Millis = 1 << 40;

/// How far a recording may run past its solve's time, which another program may have rounded.
const TIME_TOLERANCE: Millis = 1000;

/// The condition for a row that [`Entry::from_row`] accepts, for queries that read only an index.
pub const IS_READABLE: &str = "typeof(time_ms) = 'integer' AND +time_ms BETWEEN 0 AND 1 << 40";

/// Names a solve within one database. It is never used again for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SolveId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub i64);

/// A solve and its place in the history. Lists leave its puzzles out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: SolveId,
    pub solve: Solve,
    pub has_recording: bool,
    /// This is random, and names the solve in every copy of the history.
    pub(crate) uid: i64,
    pub(crate) session: Option<SessionId>,
    pub(crate) turn: Turn,
    pub(crate) import: Option<i64>,
}

impl Deref for Entry {
    type Target = Solve;

    fn deref(&self) -> &Solve {
        &self.solve
    }
}

impl Entry {
    pub(crate) fn new(solve: Solve) -> Self {
        Self { solve, uid: rand::random(), ..Self::default() }
    }

    pub fn session(&self) -> Option<SessionId> {
        self.session
    }
}

/// Refuses what no game could have given. All that is read from the database passes.
pub fn check(solve: &Solve) -> Result<(), Message> {
    if solve.time.max(solve.memo_time.unwrap_or(0)) > LONGEST_TIME {
        return Err(msg!("The solve’s time is impossibly long"));
    }
    if solve.moves == Some(0) && !solve.dnf {
        return Err(msg!("“{text}” is not valid in the column “{name}”", text = 0, name = "moves"));
    }
    let Some(end) = solve.puzzles.iter().map(|puzzle| puzzle.end_time()).max() else {
        return Ok(());
    };
    let recorded: usize = solve.puzzles.iter().map(|puzzle| puzzle.moves().len()).sum();
    // The replay of an unfinished run may lack its last puzzle.
    let fits = |moves| recorded == moves || (solve.dnf && recorded < moves);
    let miscounts = solve.moves.is_some_and(|moves| !fits(moves as usize));
    if miscounts || end > solve.time + TIME_TOLERANCE {
        return Err(msg!("The solve’s moves or time do not fit its replay"));
    }
    let mut sizes = solve.category.mode.sizes(solve.category.size);
    if solve.dnf {
        sizes.truncate(solve.puzzles.len());
    }
    if !solve.puzzles.iter().map(|puzzle| puzzle.start().size()).eq(sizes) {
        return Err(msg!("The solve’s puzzles do not fit its size and mode"));
    }
    Ok(())
}
