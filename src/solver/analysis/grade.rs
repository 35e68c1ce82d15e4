//! How a split compares with the fewest moves that would have done.

use super::PlayedStep;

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
