//! What records and statistics ask of the history. Each query runs along an index.

use std::cmp::Reverse;
use std::ops::Range;

use engine::average::{Measure, Sample};
use engine::{Category, Recording};

use crate::categories::Categories;
use crate::entry::IS_READABLE;
use crate::{Entry, Result, SessionId, SolveId, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub ranked: u32,
    pub practice: u32,
}

/// Which of a category's solves statistics cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    CurrentSession,
    Session(SessionId),
    AllTime,
}

/// Solves that count, in the order of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub ids: Vec<SolveId>,
    pub samples: Vec<Sample>,
}

/// The clauses for a category's ranking. The order is that of an index.
fn ranking(sort: Measure) -> String {
    let figures = match sort {
        Measure::Time => "time_ms, ifnull(moves, 1 << 32)",
        Measure::Moves => "ifnull(moves, 1 << 32), time_ms",
    };
    format!(
        "WHERE category = ? AND dnf = 0 AND practice BETWEEN 0 AND 1 AND {IS_READABLE}
         ORDER BY practice, {figures}, day, id"
    )
}

impl Store {
    fn category_id(&self, category: Category) -> Result<Option<i64>> {
        Ok(Categories::of(self)?.id(category))
    }

    /// The categories that have solves, with the number in each, the fullest first.
    pub fn categories(&self) -> Result<Vec<(Category, u32)>> {
        let mut found = Vec::new();
        for (id, category) in Categories::of(self)?.0 {
            let Counts { ranked, practice } = self.counts_by_id(Some(id))?;
            found.push((category, ranked + practice));
        }
        found.retain(|&(_, count)| count > 0);
        found.sort_by_key(|&(_, count)| Reverse(count));
        Ok(found)
    }

    pub fn solve_count(&self) -> Result<usize> {
        Ok(self.number("SELECT count(*) FROM solves", [])?.unwrap_or(0) as usize)
    }

    pub fn is_empty(&self) -> Result<bool> {
        Ok(self.number("SELECT id FROM solves", [])?.is_none())
    }

    pub fn counts(&self, category: Category) -> Result<Counts> {
        self.counts_by_id(self.category_id(category)?)
    }

    fn counts_by_id(&self, id: Option<i64>) -> Result<Counts> {
        let query = format!(
            "SELECT count(*) FROM solves WHERE (category, dnf, practice) = (?, 0, ?) AND {IS_READABLE}"
        );
        let count = |practice| self.number(&query, (id, practice)).map(|n| n.unwrap_or(0) as u32);
        Ok(Counts { ranked: count(false)?, practice: count(true)? })
    }

    /// A stretch of the ranking, counted from 0. Practice games follow after all the others.
    pub fn records(
        &self,
        category: Category,
        sort: Measure,
        positions: Range<u32>,
    ) -> Result<Vec<Entry>> {
        let (categories, mut entries) = (Categories::of(self)?, Vec::new());
        let params = (categories.id(category), positions.len(), positions.start);
        self.for_each(&categories, &(ranking(sort) + " LIMIT ? OFFSET ?"), params, |entry| {
            entries.push(entry);
            Ok(())
        })?;
        Ok(entries)
    }

    /// Where [`Store::records`] has this solve, if it is in the category.
    pub fn position(&self, category: Category, sort: Measure, id: SolveId) -> Result<Option<u32>> {
        let mut statement = self.db.prepare(&format!("SELECT id FROM solves {}", ranking(sort)))?;
        let ids = statement.query_map([self.category_id(category)?], |row| row.get(0))?;
        for (position, other) in (0..).zip(ids) {
            if id == SolveId(other?) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// The solve that was played last on this computer, if it is in `category`.
    pub fn latest_solve(&self, category: Category) -> Result<Option<SolveId>> {
        let query =
            "SELECT id FROM state CROSS JOIN solves ON id = latest_solve WHERE category = ?";
        Ok(self.number(query, [self.category_id(category)?])?.map(SolveId))
    }

    /// A session goes by its turns, and all time by day and then by id.
    pub fn series(&self, category: Category, scope: Scope) -> Result<Series> {
        self.end_of_series(category, scope, u32::MAX as usize)
    }

    /// The last `count` solves of the current session.
    pub fn latest_samples(&self, category: Category, count: usize) -> Result<Vec<Sample>> {
        Ok(self.end_of_series(category, Scope::CurrentSession, count)?.samples)
    }

    /// The puzzles of the `latest` solves that count and have their moves, newest first. It looks
    /// back over ten times as many, and not through a long history that was imported without any.
    pub fn recordings(
        &self,
        category: Category,
        scope: Scope,
        latest: usize,
    ) -> Result<Vec<Vec<Recording>>> {
        let (categories, mut found) = (Categories::of(self)?, Vec::new());
        for &id in self.end_of_series(category, scope, latest * 10)?.ids.iter().rev() {
            if found.len() < latest
                && let Some(mut entry) = self.find(&categories, id)?
                && entry.has_recording
                && self.load_puzzles(&mut entry)?
            {
                found.push(entry.solve.puzzles);
            }
        }
        Ok(found)
    }

    fn end_of_series(&self, category: Category, scope: Scope, count: usize) -> Result<Series> {
        let (order, filter, session) = match scope {
            Scope::AllTime => ("day", "", None),
            Scope::Session(id) => ("turn", "session = ?2 AND", Some(id)),
            Scope::CurrentSession => ("turn", "session = ?2 AND", self.current_session()?),
        };
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT id, time_ms, moves FROM solves INDEXED BY solves_by_{order}
             WHERE {filter} category = ?1 AND practice = 0 AND dnf = 0 AND {IS_READABLE}
             ORDER BY {order} DESC, id DESC LIMIT ?3"
        ))?;
        let params = (self.category_id(category)?, session.map(|session| session.0), count);
        let (mut rows, mut series) = (statement.query(params)?, Series::default());
        while let Some(row) = rows.next()? {
            series.ids.push(SolveId(row.get(0)?));
            series.samples.push(Sample { time: row.get(1)?, moves: row.get(2).unwrap_or(None) });
        }
        series.ids.reverse();
        series.samples.reverse();
        Ok(series)
    }
}
