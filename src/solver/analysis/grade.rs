//! How a split compares with the fewest moves that would have done.

use std::ops::Range;

use engine::{Direction, Millis, Tile};

/// Some moves of a solve that brought some tiles home, with a shortest way to do the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedStep {
    /// The tiles that were home at its start, and are again at its end.
    pub earlier: Vec<Tile>,
    /// The tiles that it brings home, by number.
    pub tiles: Vec<Tile>,
    /// The indices of its moves.
    pub moves: Range<usize>,
    /// The time that went on pauses.
    pub pause: Millis,
    pub shortest: Vec<Direction>,
}

impl PlayedStep {
    /// The fewest moves that would have done.
    pub fn par(&self) -> usize {
        self.shortest.len()
    }

    pub fn over_par(&self) -> usize {
        self.moves.len() - self.par()
    }
}

/// How much a review works out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The par of each split and step.
    Steps,
    /// Also what each move lost, which takes a search for every move.
    EveryMove,
}

/// What a split lost is its [`execution`](Self::execution) plus its [`plan`](Self::plan).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    /// The split taken as one step. Its par is the split's optimum.
    pub whole: PlayedStep,
    /// The steps that the player took, which cover the split's moves.
    pub steps: Vec<PlayedStep>,
    /// What each move lost: 0, 1 or 2. They add up to the moves over the optimum. `None` without
    /// [`Detail::EveryMove`], or if the time ran out.
    pub lost: Option<Vec<u8>>,
}

impl Grade {
    pub fn optimum(&self) -> usize {
        self.whole.par()
    }

    /// The moves over par in the steps. A drill mends this.
    pub fn execution(&self) -> usize {
        self.steps.iter().map(PlayedStep::over_par).sum()
    }

    /// What the steps would cost over the optimum even at par. A better technique mends this.
    pub fn plan(&self) -> usize {
        self.whole.over_par() - self.execution()
    }
}
