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
    /// `None` if the budget ran out. The layout and the automaton each take a few milliseconds.
    fn new(size: Size, budget: &Budget) -> Option<Self> {
        let layout = Layout::new(size);
        if budget.is_spent() {
            return None;
        }
        let automaton = Automaton::new(size);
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
            if wanted.contains(&table.pattern) {
                return true;
            }
            total += table.bits.len();
            total <= limit
        });
    }
}

pub struct TableStore {
    cache: Option<Cache>,
    memory_limit: usize,
    /// Locked only for moments.
    held: Mutex<Option<Tables>>,
    /// Locked while loading or building, so that two callers do not do the same work.
    fetching: Mutex<()>,
}

impl TableStore {
    pub fn new(cache: Option<Cache>) -> Self {
        Self {
            cache,
            memory_limit: MEMORY_LIMIT,
            held: Mutex::default(),
            fetching: Mutex::default(),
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
        let wanted = plan.patterns();
        let held = self.held().clone();
        if let Some(tables) = held
            && wanted.iter().all(|&pattern| tables.get(pattern).is_some())
        {
            return Some(tables);
        }

        let _turn = self.wait_for_turn(budget)?;
        let held = self.held().clone();
        let mut tables = match held {
            Some(held) if held.basics.size == plan.size => held,
            other_size => {
                drop(other_size);
                Tables::new(plan.size, budget)?
            }
        };
        tables.make_room(&wanted, self.memory_limit);
        *self.held() = Some(tables.clone());

        let basics = tables.basics.clone();
        let layout = &basics.layout;
        let mut missing = Vec::new();
        for pattern in wanted {
            if tables.get(pattern).is_some() {
                continue;
            }
            if let Some(cache) = &self.cache
                && let Ok(table) = cache.read(layout, pattern, budget)
            {
                self.add(&mut tables, table);
            } else {
                missing.push(pattern);
            }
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
            self.add(&mut tables, table);
        }

        // On the smallest boards, some arrangements cannot be reached.
        if done < total {
            progress(1.0);
        }
        Some(tables)
    }

    /// Keeps the table at once, so that it is not lost if the budget ends before the next one.
    fn add(&self, tables: &mut Tables, table: Table) {
        tables.tables.insert(0, Arc::new(table));
        *self.held() = Some(tables.clone());
    }

    fn wait_for_turn(&self, budget: &Budget) -> Option<MutexGuard<'_, ()>> {
        while !budget.is_spent() {
            match self.fetching.try_lock() {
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
        let mut store = TableStore::new(None);
        let fetch = |store: &TableStore, plan| {
            let held = store.fetch(&plan, Workers::ONE, &Budget::default(), &|_| ()).unwrap();
            assert!(store.has(&plan));
            held.tables.iter().map(|table| table.bits.len()).sum()
        };
        fetch(&store, plan(5, 0));
        store.memory_limit = fetch(&store, plan(5, 2));
        assert!(store.has(&plan(5, 0)));

        assert!(fetch(&store, plan(5, 4)) <= store.memory_limit);
        assert!(store.has(&plan(5, 2)) && !store.has(&plan(5, 0)));

        fetch(&store, plan(4, 0));
        assert!(!store.has(&plan(5, 4)));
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
