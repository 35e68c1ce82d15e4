//! The shortest solution that the time allows.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use engine::{Board, Direction, Explain, Goal, Message, msg};

use crate::Budget;
use crate::method::{Maneuvers, plan::LayerOrder};
use crate::optimal::{self, Search, Searcher};
use crate::shorten::shorten;

/// With a higher lower bound, a search without tables is unlikely to end in time.
const PLAIN_REACH: usize = 50;
/// Enough to come close to the optimum on a small board, should the proof not end in time.
const SHORTENING_RESERVE: Duration = Duration::from_millis(500);
/// On the 5×5, enough to load the tables and prove an easy position.
const FIRST_PROOF: Duration = Duration::from_millis(250);
/// On the 5×5, a longer search for short solutions gains next to nothing.
const SHORTENING_BEFORE_PROOF: Duration = Duration::from_secs(6);
/// With less time, the build of a 5×5 table is unlikely to end, and all of it would be lost.
const TIME_TO_BUILD: Duration = Duration::from_secs(8);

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
    let maneuvers =
        Maneuvers::new(position, goal, LayerOrder::ShortestFirst).ok_or(SolveError::Unsolvable)?;

    // One step can begin by taking back the last move of the step before. Both moves are dropped.
    let mut moves = Vec::new();
    for direction in maneuvers.flat_map(|maneuver| maneuver.moves) {
        if moves.last() == Some(&direction.opposite()) {
            moves.pop();
        } else {
            moves.push(direction);
        }
    }

    let lower_bound = optimal::lower_bound(position, goal.board());
    Ok(Solution::new(moves, lower_bound as usize))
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
    /// Tables that are missing are built within the budget, and `progress` is told how far (0 to 1)
    /// that is.
    pub fn solve(
        &self,
        position: &Board,
        goal: &Goal,
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Solution, SolveError> {
        self.search(position, goal, budget, Some(progress))
    }

    /// Like [`Solver::solve`], but does without tables that are not ready.
    pub fn solve_without_building(
        &self,
        position: &Board,
        goal: &Goal,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        self.search(position, goal, budget, None)
    }

    /// Missing tables are built only if `progress` is given.
    fn search(
        &self,
        position: &Board,
        goal: &Goal,
        budget: &Budget,
        progress: Option<&(dyn Fn(f64) + Sync)>,
    ) -> Result<Solution, SolveError> {
        let mut job =
            Job { searcher: &self.searcher, position, goal, best: quick(position, goal)? };
        let is_small = goal.size().area() <= optimal::MAX_CELLS;
        let is_ready = self.searcher.is_ready(goal.board());
        let may_build = progress.is_some()
            && optimal::has_tables(goal.size())
            && (is_small || budget.time_left() >= TIME_TO_BUILD);
        let progress = progress.unwrap_or(&|_| ());

        if !is_ready {
            // An easy position should not have to wait for tables. A small board builds them soon,
            // so it gives this search little time.
            let limit = Duration::from_millis(if is_small { 50 } else { 1000 });
            job.prove_without_tables(&budget.share(0.2).at_most(limit));
        }

        if !is_ready && !may_build {
            job.shorten(budget);
        } else if is_small {
            job.prove(&budget.reserving(SHORTENING_RESERVE), progress);
            job.shorten(budget);
        } else if is_ready {
            // On a 5×5 a proof is often out of reach, so most of the time goes to shortening. That helps the
            // proof too: with the optimum in hand, it can skip its last and longest round.
            job.prove(&budget.share(0.05).at_most(FIRST_PROOF), progress);
            job.shorten(&budget.share(0.75).at_most(SHORTENING_BEFORE_PROOF));
            job.prove(budget, progress);
        } else {
            job.shorten(&budget.share(0.15).at_most(SHORTENING_BEFORE_PROOF));
            job.prove(budget, progress);
        }

        if budget.cancel.is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        Ok(job.best)
    }
}

/// The work on one position. Each step improves `best`, unless that is already proved.
struct Job<'a> {
    searcher: &'a Searcher,
    position: &'a Board,
    goal: &'a Goal,
    best: Solution,
}

impl Job<'_> {
    fn prove_without_tables(&mut self, budget: &Budget) {
        if self.best.optimal || self.best.lower_bound > PLAIN_REACH {
            return;
        }

        let most = self.best.moves.len() as u32;
        if let Some(moves) =
            optimal::shortest_within(self.position, self.goal.board(), most, budget)
        {
            self.best = Solution::proved(moves);
        }
    }

    fn prove(&mut self, budget: &Budget, progress: &(dyn Fn(f64) + Sync)) {
        let goal = self.goal.board();
        let known = self.best.moves.len();
        if self.best.optimal || !self.searcher.prepare(goal, budget, progress) {
            return;
        }

        self.best = match self.searcher.solve_below(self.position, goal, known, budget) {
            Search::Solved(moves) => Solution::proved(moves),
            Search::Stopped { lower_bound } => {
                let lower_bound = self.best.lower_bound.max(lower_bound as usize);
                Solution::new(mem::take(&mut self.best.moves), lower_bound)
            }
        };
    }

    fn shorten(&mut self, budget: &Budget) {
        if self.best.optimal {
            return;
        }

        let known = mem::take(&mut self.best.moves);
        let lower_bound = self.best.lower_bound;
        let moves = shorten(self.position, self.goal, known, lower_bound, budget);
        self.best = Solution::new(moves, lower_bound);
    }
}
