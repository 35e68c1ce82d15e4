//! All that the search needs for one standard goal.

use super::automaton::Automaton;
use super::build;
use super::cache::Cache;
use super::layout::Layout;
use super::plan::Plan;
use super::table::Table;
use super::workers::Workers;
use crate::Budget;

pub struct Tables {
    pub plan: Plan,
    pub layout: Layout,
    pub automaton: Automaton,
    /// One for each of the plan's groups.
    pub tables: Vec<Table>,
}

impl Tables {
    /// Tables that are yet to be loaded or built.
    pub fn empty(plan: Plan) -> Self {
        let layout = Layout::new(plan.size, &plan.groups);
        let tables = plan.groups.iter().map(|&group| Table::empty(&layout, group)).collect();
        Self { automaton: Automaton::new(plan.size), plan, layout, tables }
    }

    pub fn bytes(&self) -> usize {
        self.layout.bytes() + self.tables.iter().map(|table| table.bits.len()).sum::<usize>()
    }

    /// Leaves the tables empty if it fails.
    pub fn load(&mut self, cache: &Cache, budget: &Budget) -> bool {
        let parts = self.tables.iter_mut().map(|table| &mut table.bits[..]);
        let loaded = cache.read(&self.plan, parts, budget).is_ok();
        if !loaded {
            self.tables.iter_mut().for_each(|t| *t = Table::empty(&self.layout, t.group));
        }
        loaded
    }

    /// A cache that cannot be written only costs another build, so failure is not reported.
    pub fn store(&self, cache: &Cache, budget: &Budget) {
        let parts: Vec<&[u8]> = self.tables.iter().map(|table| &table.bits[..]).collect();
        let _ = cache.write(&self.plan, &parts, budget);
    }

    /// `None` if the budget ran out.
    pub fn build(
        &mut self,
        workers: Workers,
        budget: &Budget,
        progress: &dyn Fn(f64),
    ) -> Option<()> {
        let total: usize = self.tables.iter().map(|t| build::arrangements(t, &self.layout)).sum();
        let mut done = 0;
        for table in &mut self.tables {
            build::fill(table, &self.layout, self.plan.gap_home, workers, budget, |count| {
                done += count;
                progress(done as f64 / total as f64);
            })?;
        }
        // On the smallest boards, some arrangements cannot be reached.
        if done < total {
            progress(1.0);
        }
        Some(())
    }
}
