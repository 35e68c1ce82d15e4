//! Keeps tables in memory, and gets those that are missing from the cache or by building them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use engine::Size;

use super::automaton::Automaton;
use super::build;
use super::cache::Cache;
use super::layout::Layout;
use super::plan::{Pattern, Plan};
use super::table::Table;
use crate::Budget;
use crate::workers::Workers;

/// Tables of earlier goals are dropped to keep all of them within this many bytes, which is
/// room for those of every 4×4 goal, or of one 5×5 goal.
const MEMORY_LIMIT: usize = 56_000_000;

/// What all goals of one size have in common.
pub struct Basics {
    pub size: Size,
    pub layout: Layout,
    pub automaton: Automaton,
}

/// Tables for boards of one size.
#[derive(Clone)]
pub struct Tables {
    pub basics: Arc<Basics>,
    /// The newest come first.
    tables: Vec<Arc<Table>>,
}

impl Tables {
    /// Each of the two parts takes a few milliseconds.
    fn new(size: Size, budget: &Budget) -> Option<Self> {
        let layout = Layout::new(size);
        let automaton = (!budget.is_spent()).then(|| Automaton::new(size))?;
        Some(Self { basics: Arc::new(Basics { size, layout, automaton }), tables: Vec::new() })
    }

    pub fn get(&self, pattern: Pattern) -> Option<&Table> {
        self.tables.iter().map(|table| &**table).find(|table| table.pattern == pattern)
    }

    /// Drops the oldest other tables until those and the `wanted` ones fit in `limit` bytes.
    fn make_room(&mut self, wanted: &[Pattern], limit: usize) {
        let bytes = |pattern| Table::bytes(&self.basics.layout, pattern);
        let mut total: usize = wanted.iter().copied().map(bytes).sum();
        self.tables.retain(|table| {
            wanted.contains(&table.pattern) || {
                total += table.bits.len();
                total <= limit
            }
        });
    }
}

pub struct Shelf {
    cache: Option<Cache>,
    memory_limit: usize,
    /// Locked only for moments.
    held: Mutex<Option<Tables>>,
    /// Locked while loading or building, so that two callers do not do the same work.
    stocking: Mutex<()>,
}

impl Shelf {
    pub fn new(cache: Option<Cache>) -> Self {
        Self {
            cache,
            memory_limit: MEMORY_LIMIT,
            held: Mutex::default(),
            stocking: Mutex::default(),
        }
    }

    pub fn has(&self, plan: &Plan) -> bool {
        let held = self.held().clone();
        plan.patterns().into_iter().all(|pattern| {
            held.as_ref().is_some_and(|held| held.get(pattern).is_some())
                || self.cache.as_ref().is_some_and(|cache| cache.holds(pattern))
        })
    }

    /// Tables that include the plan's, or `None` if the budget ran out.
    pub fn fetch(
        &self,
        plan: &Plan,
        workers: Workers,
        budget: &Budget,
        progress: &dyn Fn(f64),
    ) -> Option<Tables> {
        let mut missing = plan.patterns();
        let is_complete = |held: &Tables| missing.iter().all(|&wanted| held.get(wanted).is_some());
        if let Some(tables) = self.held().clone().filter(is_complete) {
            return Some(tables);
        }
        let _turn = self.wait_for_turn(budget)?;
        let held = self.held().clone().filter(|held| held.basics.size == plan.size);
        let mut tables = held.or_else(|| Tables::new(plan.size, budget))?;
        tables.make_room(&missing, self.memory_limit);
        *self.held() = Some(tables.clone());
        missing.retain(|&pattern| tables.get(pattern).is_none());

        let layout = &tables.basics.clone().layout;
        let mut add = |table| {
            tables.tables.insert(0, Arc::new(table));
            *self.held() = Some(tables.clone());
        };
        if let Some(cache) = &self.cache {
            missing.retain(|&pattern| cache.read(layout, pattern, budget).map(&mut add).is_err());
        }
        let total: usize = missing.iter().map(|&pattern| build::entries(layout, pattern)).sum();
        let mut done = 0;
        for pattern in missing {
            let table = build::table(layout, pattern, workers, budget, |count| {
                done += count;
                progress(done as f64 / total as f64);
            })?;
            if let Some(cache) = &self.cache {
                // A cache that cannot be written only costs another build.
                let _ = cache.write(&table, budget);
            }
            add(table);
        }
        // On the smallest boards, some arrangements cannot be reached.
        if done < total {
            progress(1.0);
        }
        Some(tables)
    }

    fn wait_for_turn(&self, budget: &Budget) -> Option<MutexGuard<'_, ()>> {
        while !budget.is_spent() {
            match self.stocking.try_lock() {
                Ok(turn) => return Some(turn),
                Err(TryLockError::Poisoned(turn)) => return Some(turn.into_inner()),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
            }
        }
        None
    }

    fn held(&self) -> MutexGuard<'_, Option<Tables>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_of_earlier_goals_give_way() {
        let plan = |height, gap_home| Plan::new(Size::clamped(2, height), gap_home);
        let mut shelf = Shelf::new(None);
        let fetch = |shelf: &Shelf, plan| {
            let held = shelf.fetch(&plan, Workers::ONE, &Budget::default(), &|_| ()).unwrap();
            assert!(shelf.has(&plan));
            held.tables.iter().map(|table| table.bits.len()).sum()
        };
        fetch(&shelf, plan(5, 0));
        shelf.memory_limit = fetch(&shelf, plan(5, 2));
        assert!(shelf.has(&plan(5, 0)));

        assert!(fetch(&shelf, plan(5, 4)) <= shelf.memory_limit);
        assert!(shelf.has(&plan(5, 2)) && !shelf.has(&plan(5, 0)));

        fetch(&shelf, plan(4, 0));
        assert!(!shelf.has(&plan(5, 4)));
    }

    #[test]
    fn the_tables_of_any_goal_fit_and_so_do_those_of_all_4x4_goals() {
        for (width, height, gap_homes) in [
            (4, 4, &[0, 1, 5][..]),
            (3, 5, &[0, 1, 3, 4, 6, 7]),
            (2, 8, &[0, 2, 4, 6]),
            (5, 5, &[0, 1, 2, 6, 7, 12]),
        ] {
            let size = Size::clamped(width, height);
            let layout = Layout::new(size);
            let bytes = |gap_homes: &[u8]| -> usize {
                let patterns = gap_homes.iter().flat_map(|&home| Plan::new(size, home).patterns());
                let distinct = std::collections::BTreeSet::from_iter(patterns);
                distinct.into_iter().map(|pattern| Table::bytes(&layout, pattern)).sum()
            };
            let together = if width == 4 { gap_homes.len() } else { 1 };
            assert!(gap_homes.chunks(together).all(|homes| bytes(homes) <= MEMORY_LIMIT));
        }
    }
}
