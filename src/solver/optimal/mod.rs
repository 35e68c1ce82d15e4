//! Fewest-move solutions for boards of up to 16 cells.
//!
//! The search is IDA*, guided by additive pattern databases: the tiles are split into groups,
//! a table tells how many moves each group needs at least, and the sum never overestimates.
//!
//! - `frame` turns any goal into one of a few standard ones, and `plan` picks their groups.
//! - `layout` numbers the arrangements of a group; `table` keeps one bit for each, which `build`
//!   works out and `cache` stores. `tables` is all that one standard goal needs.
//! - `search` walks the move sequences that `automaton` does not know to be redundant.
//! - `plain` does without tables, for boards of any size.

mod automaton;
mod build;
mod cache;
mod frame;
mod grid;
mod layout;
mod plain;
mod plan;
mod search;
mod table;
mod tables;
mod workers;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use engine::{Board, Direction};

use self::cache::Cache;
use self::frame::Frame;
use self::plan::Plan;
use self::tables::Tables;
use self::workers::Workers;
use crate::Budget;

pub use plain::{lower_bound, shortest_within};

pub const MAX_CELLS: usize = 16;

/// Tables of earlier goals are dropped to keep all of them within this many bytes.
const MEMORY_LIMIT: usize = 64_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Search {
    /// No solution is shorter than this one.
    Solved(Vec<Direction>),
    /// The budget ran out, the board is too large, or there is no solution.
    Stopped { lower_bound: u32 },
}

/// Finds shortest solutions, and keeps the tables that they take.
pub struct Searcher {
    cache: Option<Cache>,
    workers: Workers,
    /// The most recently used come last.
    recent: Mutex<Vec<Arc<Tables>>>,
    /// Held while loading or building, so that two callers do not do the same work.
    preparing: Mutex<()>,
}

impl Searcher {
    /// Without a folder, tables last only as long as the searcher.
    pub fn new(cache_dir: Option<PathBuf>) -> Self {
        Self {
            cache: cache_dir.map(Cache::new),
            workers: Workers::available(),
            recent: Mutex::default(),
            preparing: Mutex::default(),
        }
    }

    /// Whether the tables for `goal` are in memory or on disk. This never waits for a build, and
    /// reads only a file's header: damage further in is found by [`Searcher::prepare`].
    pub fn is_ready(&self, goal: &Board) -> bool {
        Frame::of(goal).is_some_and(|frame| {
            let plan = frame.plan();
            self.recall(&plan).is_some() || self.cache.as_ref().is_some_and(|c| c.holds(&plan))
        })
    }

    /// Loads or builds the tables for `goal`; a build reports its `progress` from 0 to 1.
    /// Returns false if the budget ran out or the board is too large.
    pub fn prepare(&self, goal: &Board, budget: &Budget, progress: &(dyn Fn(f64) + Sync)) -> bool {
        Frame::of(goal).and_then(|frame| self.tables(frame.plan(), budget, progress)).is_some()
    }

    /// Searches on all cores, after preparing if need be. The solution is the same on any
    /// number of cores.
    pub fn solve(&self, position: &Board, goal: &Board, budget: &Budget) -> Search {
        if position == goal {
            return Search::Solved(Vec::new());
        }
        let stopped =
            |proved: u32| Search::Stopped { lower_bound: proved.max(lower_bound(position, goal)) };
        let (Some(frame), Some(homes)) = (Frame::of(goal), plain::solvable_homes(position, goal))
        else {
            return stopped(0);
        };
        let Some(tables) = self.tables(frame.plan(), budget, &|_| ()) else {
            return stopped(0);
        };
        match search::shortest_path(&tables, frame.position(&homes), self.workers, budget) {
            Ok(path) => Search::Solved(frame.moves(position.gap(), &path)),
            Err(proved) => stopped(proved),
        }
    }

    fn tables(
        &self,
        plan: Plan,
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Option<Arc<Tables>> {
        let _turn = loop {
            let turn = self.preparing.try_lock();
            if let Some(tables) = self.recall(&plan) {
                return Some(tables);
            }
            match turn {
                _ if budget.is_spent() => return None,
                Ok(turn) => break turn,
                Err(TryLockError::Poisoned(turn)) => break turn.into_inner(),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
            }
        };
        let mut tables = Tables::empty(plan);
        self.make_room(tables.bytes());
        if !self.cache.as_ref().is_some_and(|cache| tables.load(cache, budget)) {
            tables.build(self.workers, budget, progress)?;
            if let Some(cache) = &self.cache {
                tables.store(cache, budget);
            }
        }
        let tables = Arc::new(tables);
        self.recent().push(tables.clone());
        Some(tables)
    }

    fn recall(&self, plan: &Plan) -> Option<Arc<Tables>> {
        let mut recent = self.recent();
        let index = recent.iter().position(|tables| tables.plan == *plan)?;
        recent[index..].rotate_left(1);
        recent.last().cloned()
    }

    fn make_room(&self, bytes: usize) {
        let mut recent = self.recent();
        let mut total = bytes + recent.iter().map(|tables| tables.bytes()).sum::<usize>();
        while total > MEMORY_LIMIT && !recent.is_empty() {
            total -= recent.remove(0).bytes();
        }
    }

    fn recent(&self) -> MutexGuard<'_, Vec<Arc<Tables>>> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
