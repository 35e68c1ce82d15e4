//! What records and statistics ask of the history.
//!
//! Each query runs along an index. Only TPS, memo times and devices are looked up in the table.

use std::ops::Range;

use engine::average::{Measure, Sample};
use engine::{Category, Device, Recording};

use crate::categories::Categories;
use crate::entry::IS_READABLE;
use crate::{Entry, Result, SessionId, SolveId, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub ranked: u32,
    pub practice: u32,
}

/// The solves of a category, or only those of them that were made with one device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub category: Category,
    pub device: Option<Device>,
}

impl From<Category> for Selection {
    fn from(category: Category) -> Self {
        Self { category, device: None }
    }
}

/// Which of a category's solves statistics cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    CurrentSession,
    Session(SessionId),
    AllTime,
}

/// Attempts that count, DNFs among them, in the order of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub ids: Vec<SolveId>,
    pub samples: Vec<Sample>,
}

/// The condition for the readable solves of the category `?1` that were made with `device`.
pub(crate) fn selected(device: Option<Device>) -> String {
    match device {
        Some(device) => format!("category = ?1 AND {IS_READABLE} AND device = {}", device as u8),
        None => format!("category = ?1 AND {IS_READABLE}"),
    }
}

/// The order of a ranking. For time and for moves, it is that of an index.
fn order(sort: Measure) -> String {
    let figures = match sort {
        Measure::Time => "time_ms, ifnull(moves, 1 << 32)",
        Measure::Moves => "ifnull(moves, 1 << 32), time_ms",
        Measure::Tps => "moves * 1.0 / max(time_ms - ifnull(memo_ms, 0), 0) DESC, time_ms",
    };
    format!("ORDER BY practice, {figures}, day, id")
}

/// The query for the ids of a ranking.
fn ranking(device: Option<Device>, sort: Measure) -> String {
    let selected = selected(device);
    let order = order(sort);
    format!(
        "SELECT id FROM solves WHERE {selected} AND dnf = 0 AND practice BETWEEN 0 AND 1 {order}"
    )
}

impl Store {
    pub(crate) fn category_id(&self, category: Category) -> Result<Option<i64>> {
        Ok(Categories::of(self)?.id(category))
    }

    pub fn solve_count(&self) -> Result<usize> {
        Ok(self.number("SELECT count(*) FROM solves", [])?.unwrap_or(0) as usize)
    }

    pub fn is_empty(&self) -> Result<bool> {
        Ok(self.number("SELECT id FROM solves", [])?.is_none())
    }

    pub fn counts(&self, selection: impl Into<Selection>) -> Result<Counts> {
        let Selection { category, device } = selection.into();
        let id = self.category_id(category)?;
        let selected = selected(device);
        let query =
            format!("SELECT count(*) FROM solves WHERE {selected} AND (dnf, practice) = (0, ?2)");
        let ranked = self.number(&query, (id, false))?.unwrap_or(0);
        let practice = self.number(&query, (id, true))?.unwrap_or(0);
        Ok(Counts { ranked: ranked as u32, practice: practice as u32 })
    }

    /// A stretch of the ranking, counted from 0. Practice games follow after all the others.
    pub fn records(
        &self,
        selection: impl Into<Selection>,
        sort: Measure,
        positions: Range<u32>,
    ) -> Result<Vec<Entry>> {
        let Selection { category, device } = selection.into();
        let clauses =
            format!("WHERE id IN ({} LIMIT ?2 OFFSET ?3) {}", ranking(device, sort), order(sort));
        let categories = Categories::of(self)?;
        let mut entries = Vec::new();
        let params = (categories.id(category), positions.len(), positions.start);
        self.for_each(&categories, &clauses, params, |entry| {
            entries.push(entry);
            Ok(())
        })?;
        Ok(entries)
    }

    /// Where [`Store::records`] has this solve, if it is in the category.
    pub fn position(
        &self,
        selection: impl Into<Selection>,
        sort: Measure,
        id: SolveId,
    ) -> Result<Option<u32>> {
        let Selection { category, device } = selection.into();
        let mut statement = self.db.prepare(&ranking(device, sort))?;
        let ids = statement.query_map([self.category_id(category)?], |row| row.get(0))?;
        for (position, other) in (0..).zip(ids) {
            if id == SolveId(other?) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// The daily puzzles that were solved at the first try, in all categories, without their moves.
    pub fn daily_solves(&self) -> Result<Vec<Entry>> {
        let categories = Categories::of(self)?;
        let mut entries = Vec::new();
        for (id, _) in categories.0.iter().filter(|(_, category)| category.mode.is_dated()) {
            let clause = "WHERE (category, dnf, practice) = (?, 0, 0)";
            self.for_each(&categories, clause, [id], |entry| {
                entries.push(entry);
                Ok(())
            })?;
        }
        entries.sort_by_key(|entry| entry.id);
        Ok(entries)
    }

    /// The solve that was played last on this computer, if it finished and is in the selection.
    pub fn latest_solve(&self, selection: impl Into<Selection>) -> Result<Option<SolveId>> {
        let Selection { category, device } = selection.into();
        let query = format!(
            "SELECT id FROM state CROSS JOIN solves ON id = latest_solve WHERE dnf = 0 AND {}",
            selected(device)
        );
        Ok(self.number(&query, [self.category_id(category)?])?.map(SolveId))
    }

    /// A session's solves come in the order of play. Those of all time are sorted by day first.
    pub fn series(&self, selection: impl Into<Selection>, scope: Scope) -> Result<Series> {
        self.end_of_series(selection.into(), scope, u32::MAX as usize)
    }

    /// The last `count` attempts of the current session.
    pub fn latest_samples(&self, category: Category, count: usize) -> Result<Vec<Sample>> {
        Ok(self.end_of_series(category.into(), Scope::CurrentSession, count)?.samples)
    }

    /// The puzzles of the `latest` solves that count and have their moves, newest first. Only ten
    /// times as many solves are looked at, since a long imported history may have no moves at all.
    pub fn recordings(
        &self,
        selection: impl Into<Selection>,
        scope: Scope,
        latest: usize,
    ) -> Result<Vec<Vec<Recording>>> {
        let categories = Categories::of(self)?;
        let mut found = Vec::new();
        let series = self.end_of_series(selection.into(), scope, latest * 10)?;

        for &id in series.ids.iter().rev() {
            if found.len() == latest {
                break;
            }
            let Some(mut entry) = self.find(&categories, id)? else { continue };
            if entry.has_recording && !entry.dnf && self.load_puzzles(&mut entry)? {
                found.push(entry.solve.puzzles);
            }
        }
        Ok(found)
    }

    fn end_of_series(&self, selection: Selection, scope: Scope, count: usize) -> Result<Series> {
        let Selection { category, device } = selection;
        let selected = selected(device);
        let memo = if category.mode.has_memo() { "memo_ms" } else { "0" };
        let session = match scope {
            Scope::AllTime => None,
            Scope::Session(id) => Some(id),
            Scope::CurrentSession => self.current_session()?,
        };
        let source = match scope {
            Scope::AllTime => "INDEXED BY solves_by_day WHERE",
            _ => "INDEXED BY solves_by_turn WHERE session = ?2 AND",
        };
        let day = if scope == Scope::AllTime { "day DESC," } else { "" };

        let mut statement = self.db.prepare_cached(&format!(
            "SELECT id, time_ms, {memo}, moves, dnf IS 1 FROM solves
             {source} {selected} AND practice = 0
             ORDER BY {day} turn DESC, time_ms DESC, moves DESC, dnf DESC LIMIT ?3"
        ))?;
        let params = (self.category_id(category)?, session.map(|session| session.0), count);
        let mut rows = statement.query(params)?;
        let mut series = Series::default();

        while let Some(row) = rows.next()? {
            series.ids.push(SolveId(row.get(0)?));
            series.samples.push(Sample {
                time: row.get(1)?,
                memo: row.get(2).unwrap_or(0),
                moves: row.get(3).unwrap_or(None),
                dnf: row.get(4)?,
            });
        }
        series.ids.reverse();
        series.samples.reverse();
        Ok(series)
    }
}
