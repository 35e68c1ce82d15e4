//! The shortest solution that the time allows.

use std::path::PathBuf;

use engine::{Board, Direction, Explain, Goal, Message, msg};

use crate::Budget;
use crate::method::{Steps, plan::LayerOrder};
use crate::optimal::{self, Search, Searcher};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub moves: Vec<Direction>,
    /// Whether it is proved that no solution is shorter.
    pub optimal: bool,
    /// No solution has fewer moves than this.
    pub lower_bound: usize,
}

impl Solution {
    fn new(moves: Vec<Direction>, lower_bound: usize) -> Self {
        Self { optimal: moves.len() == lower_bound, moves, lower_bound }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum SolveError {
    Unsolvable,
    Cancelled,
}

impl Explain for SolveError {
    fn message(&self) -> Message {
        match self {
            Self::Unsolvable => msg!("This position cannot be solved"),
            Self::Cancelled => msg!("Cancelled"),
        }
    }
}

/// The layer-by-layer solution, found at once and without tables.
pub fn quick(position: &Board, goal: &Goal) -> Result<Solution, SolveError> {
    let steps =
        Steps::new(position, goal, LayerOrder::ShortestFirst).ok_or(SolveError::Unsolvable)?;
    let mut moves = Vec::new();
    for direction in steps.flat_map(|step| step.moves) {
        if moves.pop_if(|last| *last == direction.opposite()).is_none() {
            moves.push(direction);
        }
    }
    Ok(Solution::new(moves, optimal::lower_bound(position, goal.board()) as usize))
}

/// Solves any board. Keep one for many positions, because it holds the tables.
pub struct Solver {
    searcher: Searcher,
}

impl Solver {
    /// Tables are kept in `cache_dir`, or else only in memory.
    pub fn new(cache_dir: Option<PathBuf>) -> Self {
        Self { searcher: Searcher::new(cache_dir) }
    }

    pub fn searcher(&self) -> &Searcher {
        &self.searcher
    }

    /// An optimal solution if the budget allows, or else the best one found.
    ///
    /// `progress` is told how far (0 to 1) the building of tables is, if any are built.
    pub fn solve(
        &self,
        position: &Board,
        goal: &Goal,
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Solution, SolveError> {
        let mut best = quick(position, goal)?;
        if !best.optimal
            && goal.size().area() <= optimal::MAX_CELLS
            && self.searcher.prepare(goal.board(), budget, progress)
        {
            best = match self.searcher.solve(position, goal.board(), budget) {
                Search::Solved(moves) => {
                    Solution { lower_bound: moves.len(), optimal: true, moves }
                }
                Search::Stopped { lower_bound } => {
                    Solution::new(best.moves, best.lower_bound.max(lower_bound as usize))
                }
            };
        }
        if budget.cancel.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(best) }
    }
}
