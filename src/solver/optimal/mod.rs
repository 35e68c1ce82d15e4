//! Fewest-move solutions for boards of up to 16 cells, and for the 5×5.
//!
//! The search is IDA*, guided by additive pattern databases: the tiles are split into groups,
//! a table tells how many moves each group needs at least, and the sum never overestimates.
//!
//! - `frame` turns any goal into one of a few standard ones, and `plan` picks their groups.
//! - `layout` numbers the arrangements of a group, by their `shapes`; `table` keeps one bit for
//!   each, which `build` works out and `cache` stores. `store` holds the tables in use.
//! - `search` walks the move sequences that `automaton` does not know to be redundant;
//!   `expand` is its inner loop, on `packed` boards.
//! - `plain` does without tables, for boards of any size.

mod automaton;
mod build;
mod cache;
mod expand;
mod frame;
mod grid;
mod layout;
mod packed;
mod plain;
mod plan;
mod search;
mod shapes;
mod store;
mod table;

use std::path::PathBuf;

use engine::{Board, Direction};

use self::cache::Cache;
use self::frame::Frame;
use self::store::TableStore;
use crate::Budget;
use crate::workers::Workers;

pub use plain::{lower_bound, shortest_within};

pub use plan::{MAX_CELLS, has_tables};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Search {
    /// No solution is shorter than this one.
    Solved(Vec<Direction>),
    /// The budget ran out, the board is too large, or there is no solution.
    Stopped { lower_bound: u32 },
}

/// Finds shortest solutions, and keeps the tables that they take.
pub struct Searcher {
    store: TableStore,
    workers: Workers,
}

impl Searcher {
    /// Without a folder, tables last only as long as the searcher.
    pub fn new(cache_dir: Option<PathBuf>) -> Self {
        Self { store: TableStore::new(cache_dir.map(Cache::new)), workers: Workers::available() }
    }

    /// Whether the tables for `goal` are in memory or on disk. This never waits for a build, and
    /// reads only the files' headers: damage further in is found by [`Searcher::prepare`].
    pub fn is_ready(&self, goal: &Board) -> bool {
        Frame::of(goal).is_some_and(|frame| self.store.has(&frame.plan()))
    }

    /// Loads or builds the tables for `goal`; a build reports its `progress` from 0 to 1.
    /// Returns false if the budget ran out or the board is too large.
    pub fn prepare(&self, goal: &Board, budget: &Budget, progress: &(dyn Fn(f64) + Sync)) -> bool {
        let Some(frame) = Frame::of(goal) else { return false };
        self.store.fetch(&frame.plan(), self.workers, budget, progress).is_some()
    }

    /// Searches on all cores, after preparing if need be. The solution is the same on any
    /// number of cores.
    pub fn solve(&self, position: &Board, goal: &Board, budget: &Budget) -> Search {
        self.solve_below(position, goal, usize::MAX, budget)
    }

    /// Like [`Searcher::solve`], but stops once it has ruled out all solutions below `length`.
    pub fn solve_below(
        &self,
        position: &Board,
        goal: &Board,
        length: usize,
        budget: &Budget,
    ) -> Search {
        if position == goal {
            return Search::Solved(Vec::new());
        }

        let stopped =
            |proved: u32| Search::Stopped { lower_bound: proved.max(lower_bound(position, goal)) };
        let Some(frame) = Frame::of(goal) else { return stopped(0) };
        let Some(homes) = plain::solvable_homes(position, goal) else { return stopped(0) };
        let plan = frame.plan();
        let Some(tables) = self.store.fetch(&plan, self.workers, budget, &|_| ()) else {
            return stopped(0);
        };

        let start = frame.position(&homes);
        let below = u8::try_from(length).unwrap_or(u8::MAX);
        match search::shortest_path(&tables, &plan, start, below, self.workers, budget) {
            Ok(path) => Search::Solved(frame.moves(position.gap(), &path)),
            Err(proved) => stopped(proved),
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::{Classic, Goal, Size};
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn any_number_of_threads_finds_the_same_solution() {
        // With the gap at home in the middle, one table serves both halves.
        let goal = Goal::with_missing(&Classic, Size::clamped(5, 3), 8).unwrap();
        let mut searcher = Searcher::new(None);
        let mut rng = StdRng::seed_from_u64(15);
        for _ in 0..12 {
            let position = goal.shuffle(&mut rng);
            let mut solve_on = |threads| {
                searcher.workers = Workers(threads);
                searcher.solve(&position, goal.board(), &Budget::default())
            };

            let alone = solve_on(1);
            assert!(matches!(alone, Search::Solved(_)));
            assert_eq!(solve_on(2), alone, "{position}");
            assert_eq!(solve_on(3), alone, "{position}");
        }
    }
}
