//! Records and statistics, as queries on the one table of solves. Each runs along an index.

use std::ops::Range;

use engine::average::{Measure, Sample};
use engine::{Category, Recording, Registry};
use rusqlite::{OptionalExtension, params};

use crate::{Entry, Error, Result, SessionId, SolveId, Store, categories, packing};

/// Which of a category's solves statistics cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    CurrentSession,
    Session(SessionId),
    AllTime,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub ranked: u32,
    pub practice: u32,
}

/// Solves that count, in the order of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub ids: Vec<SolveId>,
    pub samples: Vec<Sample>,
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
        let stored = categories::all(&self.db)?;
        let mut statement = self.db.prepare_cached(
            "SELECT category, count(*) FROM solves GROUP BY category ORDER BY 2 DESC, 1",
        )?;
        let counts = statement.query_map([], |row| <(i64, u32)>::try_from(row))?;
        let counts = counts.collect::<rusqlite::Result<Vec<_>>>()?;
        let known = |(id, count)| Some((stored.get(&id)?.resolve(registry).ok()?, count));
        Ok(counts.into_iter().filter_map(known).collect())
    }

    pub fn solve_count(&self) -> Result<usize> {
        Ok(self.db.query_row("SELECT count(*) FROM solves", [], |row| row.get(0))?)
    }

    pub fn counts(&self, category: Category) -> Result<Counts> {
        let id = categories::find(&self.db, category)?;
        let mut statement = self
            .db
            .prepare_cached("SELECT count(*) FROM solves WHERE category = ? AND practice = ?")?;
        let mut count = |practice| statement.query_row(params![id, practice], |row| row.get(0));
        Ok(Counts { ranked: count(false)?, practice: count(true)? })
    }

    /// Whether more than `count` solves are ranked. It looks no further, unlike [`Store::counts`].
    pub fn ranks_more_than(&self, category: Category, count: usize) -> Result<bool> {
        let mut statement = self.db.prepare_cached(
            "SELECT 1 FROM solves WHERE category = ? AND practice = 0 LIMIT 1 OFFSET ?",
        )?;
        Ok(statement.exists((categories::find(&self.db, category)?, count))?)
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

    /// All solves of a category in a scope, or only the `latest` so many.
    pub fn series(&self, category: Category, scope: Scope, latest: Option<u32>) -> Result<Series> {
        const ALL_TIME: &str = "SELECT id, time_ms, moves FROM solves
            WHERE category = ?1 AND practice = 0 ORDER BY day DESC, id DESC LIMIT ?3";
        // The plus keeps SQLite from choosing an index on the category.
        const SESSION: &str = "SELECT id, time_ms, moves FROM solves
            WHERE session = ?2 AND +category = ?1 AND practice = 0
            ORDER BY turn DESC, id DESC LIMIT ?3";
        let (query, session) = match scope {
            Scope::CurrentSession => (SESSION, self.current_session()?),
            Scope::Session(id) => (SESSION, Some(id)),
            Scope::AllTime => (ALL_TIME, None),
        };
        let (category, limit) =
            (categories::find(&self.db, category)?, latest.map_or(-1, i64::from));
        let mut statement = self.db.prepare_cached(query)?;
        let mut rows = statement.query((category, session.map(|id| id.0), limit))?;
        let mut series = Series::default();
        while let Some(row) = rows.next()? {
            series.ids.push(SolveId(row.get(0)?));
            series.samples.push(Sample { time: row.get(1)?, moves: row.get(2)? });
        }
        series.ids.reverse();
        series.samples.reverse();
        Ok(series)
    }

    /// The puzzles of the `latest` solves that count and have their moves, newest first. It looks
    /// back over ten times as many, and not through a long history that was imported without any.
    pub fn recordings(
        &self,
        category: Category,
        scope: Scope,
        latest: u32,
    ) -> Result<Vec<Vec<Recording>>> {
        let ids = self.series(category, scope, Some(latest.saturating_mul(10)))?.ids;
        let mut query = self.db.prepare_cached("SELECT packed FROM recordings WHERE solve = ?")?;
        let packed = ids.iter().rev().filter_map(|id| {
            query.query_row([id.0], |row| row.get::<_, Vec<u8>>(0)).optional().transpose()
        });
        packed
            .take(latest as usize)
            .map(|bytes| packing::unpack(&bytes?).ok_or(Error::Damaged))
            .collect()
    }
}
