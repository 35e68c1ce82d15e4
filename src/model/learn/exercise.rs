//! What the player is asked to do in one round, and how it went.

use engine::Board;
use solver::Solution;

use super::step::Step;

/// A heading and a sentence or two, shown beside the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    pub title: String,
    pub text: String,
}

/// A step from a given position.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub step: Step,
    pub start: Board,
    /// It shows whenever no hint does.
    pub task: Caption,
    pub help: Help,
    pub hints: Hints,
    /// Another step that could be taken from the same position, whose par is wanted too.
    pub alternative: Option<Step>,
}

impl Exercise {
    /// An exercise in which the moves are counted against par.
    pub fn against_par(step: Step, start: Board, text: String) -> Self {
        let task = Caption { title: step.task(), text };
        Self { step, start, task, help: Help::OnRequest, hints: Hints::Shortest, alternative: None }
    }

    pub fn has_par(&self) -> bool {
        self.hints == Hints::Shortest
    }
}

/// How much the board shows without being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// A hint for every move.
    Arrows,
    /// Which tile goes where, but not what to push.
    Aim,
    OnRequest,
}

/// What a hint consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hints {
    /// The next push of the method, as an arrow and no other mark.
    ArrowOnly,
    /// The next push of the method, with its aim and its reason.
    Method,
    /// The next move of a shortest way.
    Shortest,
}

/// How a finished attempt went.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub start: Board,
    pub moves: u32,
    /// The shortest way that was found, if the exercise has a par.
    pub shortest: Option<Solution>,
    pub shortest_alternative: Option<Solution>,
    /// The player asked for a hint, or watched the shortest way before.
    pub helped: bool,
    /// The player had finished this position before, or started it over.
    pub repeated: bool,
}

impl Outcome {
    pub fn par(&self) -> Option<u32> {
        proved_length(self.shortest.as_ref()?)
    }
}

/// The number of moves, if it is proved that no way is shorter.
pub fn proved_length(way: &Solution) -> Option<u32> {
    if way.optimal { Some(way.moves.len() as u32) } else { None }
}
