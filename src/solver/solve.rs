//! The shortest solution that the time allows.

use std::path::PathBuf;
use std::time::Duration;

use engine::{Board, Direction, Explain, Goal, Message, msg};

use crate::Budget;
use crate::method::{Steps, plan::LayerOrder};
use crate::optimal::{self, Search, Searcher};
use crate::shorten::shorten;

/// With a higher lower bound, a search without tables is unlikely to end in time.
const PLAIN_REACH: usize = 50;
/// Enough to come close to the optimum on a small board, should the proof not end in time.
const SHORTENING_RESERVE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub moves: Vec<Direction>,
    /// Whether it is proved that no solution is shorter.
    pub optimal: bool,
    /// No solution has fewer moves than this.
    pub lower_bound: usize,
}

impl Solution {
    pub(crate) fn new(moves: Vec<Direction>, lower_bound: usize) -> Self {
        Self { optimal: moves.len() == lower_bound, moves, lower_bound }
    }

    fn proved(moves: Vec<Direction>) -> Self {
        Self { optimal: true, lower_bound: moves.len(), moves }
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
        if !best.optimal {
            best = self.try_to_prove(best, position, goal.board(), budget, progress);
        }
        if !best.optimal {
            let moves = shorten(position, goal, best.moves, best.lower_bound, budget);
            best = Solution::new(moves, best.lower_bound);
        }
        if budget.cancel.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(best) }
    }

    /// An optimal solution, or else `known` with the best bound reached. Leaves some time over.
    fn try_to_prove(
        &self,
        known: Solution,
        position: &Board,
        goal: &Board,
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Solution {
        let is_small = goal.size().area() <= optimal::MAX_CELLS;
        if known.lower_bound <= PLAIN_REACH && !self.searcher.is_ready(goal) {
            // On a small board this only spares easy positions the wait for tables.
            let limit = Duration::from_millis(if is_small { 50 } else { 2000 });
            let budget = budget.share(0.25).at_most(limit);
            let max_moves = known.moves.len() as u32;
            if let Some(moves) = optimal::shortest_within(position, goal, max_moves, &budget) {
                return Solution::proved(moves);
            }
        }
        let budget = budget.reserving(SHORTENING_RESERVE);
        if !is_small || !self.searcher.prepare(goal, &budget, progress) {
            return known;
        }
        match self.searcher.solve(position, goal, &budget) {
            Search::Solved(moves) => Solution::proved(moves),
            Search::Stopped { lower_bound } => {
                Solution::new(known.moves, known.lower_bound.max(lower_bound as usize))
            }
        }
    }
}
