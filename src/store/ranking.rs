//! The ranking of a category. Each query runs along an index.

use std::cmp::Reverse;
use std::ops::Range;

use engine::average::Measure;
use engine::{Category, Registry};

use crate::{Entry, Result, SolveId, Store, blocks, categories};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub ranked: u32,
    pub practice: u32,
}

/// The expressions are those of the indexes; an unknown move count comes last.
fn ranking(measure: Measure) -> &'static str {
    match measure {
        Measure::Time => "practice, time_ms, ifnull(moves, 1 << 32), day, id",
        Measure::Moves => "practice, ifnull(moves, 1 << 32), time_ms, day, id",
    }
}

impl Store {
    /// The categories that have solves, with the number in each, the fullest first.
    pub fn categories(&self, registry: &Registry) -> Result<Vec<(Category, u32)>> {
        let mut found = Vec::new();
        for (id, stored) in categories::all(&self.db)? {
            let Counts { ranked, practice } = self.counts_by_id(id)?;
            if let (Ok(category), count @ 1..) = (stored.resolve(registry), ranked + practice) {
                found.push((id, category, count));
            }
        }
        found.sort_by_key(|&(id, _, count)| (Reverse(count), id));
        Ok(found.into_iter().map(|(_, category, count)| (category, count)).collect())
    }

    pub fn solve_count(&self) -> Result<usize> {
        Ok(self.db.query_row("SELECT count(*) FROM solves", [], |row| row.get(0))?)
    }

    pub fn counts(&self, category: Category) -> Result<Counts> {
        let id = categories::find(&self.db, category)?;
        id.map_or(Ok(Counts::default()), |id| self.counts_by_id(id))
    }

    fn counts_by_id(&self, id: i64) -> Result<Counts> {
        let query = "SELECT count(*) FROM solves WHERE category = ? AND practice = 1";
        let practice = self.db.prepare_cached(query)?.query_row([id], |row| row.get(0))?;
        Ok(Counts { ranked: blocks::count(&self.db, id)? as u32, practice })
    }

    /// A stretch of the ranking, counted from 0. Practice games follow after all the others.
    pub fn records(
        &self,
        category: Category,
        sort: Measure,
        positions: Range<u32>,
    ) -> Result<Vec<Entry>> {
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT {} FROM solves WHERE category = ? ORDER BY {} LIMIT ? OFFSET ?",
            Entry::COLUMNS,
            ranking(sort)
        ))?;
        let id = categories::find(&self.db, category)?;
        let rows = statement.query_map((id, positions.len(), positions.start), Entry::from_row)?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Where [`Store::records`] has this solve, if it is in the category.
    pub fn position(&self, category: Category, sort: Measure, id: SolveId) -> Result<Option<u32>> {
        let category = categories::find(&self.db, category)?;
        let mut wanted =
            self.db.prepare_cached("SELECT id FROM solves WHERE id = ? AND category = ?")?;
        if !wanted.exists((id.0, category))? {
            return Ok(None);
        }
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT id FROM solves WHERE category = ? ORDER BY {}",
            ranking(sort)
        ))?;
        for (position, other) in (0..).zip(statement.query_map([category], |row| row.get(0))?) {
            if id == SolveId(other?) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
