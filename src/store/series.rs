//! The solves that statistics cover, in the order of play.

use std::mem;

use engine::average::Sample;
use engine::{Category, Recording};
use rusqlite::{Connection, OptionalExtension};

use crate::blocks::{self, Row};
use crate::{Error, Result, SessionId, SolveId, Store, categories, packing};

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

impl Store {
    /// A session goes by its turns, and all time by day and then by id.
    pub fn series(&self, category: Category, scope: Scope) -> Result<Series> {
        self.read(|store| {
            let session = match scope {
                Scope::AllTime => None,
                Scope::Session(id) => Some(Some(id)),
                Scope::CurrentSession => Some(store.current_session()?),
            };
            let Some(category) = categories::find(&store.db, category)? else {
                return Ok(Series::default());
            };
            let place = |row: &Row| match session {
                None => Some((row.day.into(), row.id.0)),
                Some(session) if session == Some(row.session) => Some((row.turn.into(), row.id.0)),
                Some(_) => None,
            };
            in_order(&store.db, category, place)
        })
    }

    /// The end of the current session's series, without the memory that all of it takes.
    pub fn latest_samples(&self, category: Category, count: usize) -> Result<Vec<Sample>> {
        let mut statement = self.db.prepare_cached(
            "SELECT time_ms, moves FROM solves INDEXED BY solves_by_turn
             WHERE session = ? AND category = ? AND practice = 0
             ORDER BY turn DESC, id DESC LIMIT ?",
        )?;
        let session = self.current_session()?.map(|session| session.0);
        let arguments = (session, categories::find(&self.db, category)?, count);
        let newest_first = statement
            .query_map(arguments, |row| Ok(Sample { time: row.get(0)?, moves: row.get(1)? }))?;
        let mut samples = newest_first.collect::<rusqlite::Result<Vec<_>>>()?;
        samples.reverse();
        Ok(samples)
    }

    /// The puzzles of the `latest` solves that count and have their moves, newest first. It looks
    /// back over ten times as many, and not through a long history that was imported without any.
    pub fn recordings(
        &self,
        category: Category,
        scope: Scope,
        latest: usize,
    ) -> Result<Vec<Vec<Recording>>> {
        let ids = self.series(category, scope)?.ids;
        let mut query = self.db.prepare_cached("SELECT packed FROM recordings WHERE solve = ?")?;
        let packed = ids.iter().rev().take(latest.saturating_mul(10)).filter_map(|id| {
            query.query_row([id.0], |row| row.get::<_, Vec<u8>>(0)).optional().transpose()
        });
        packed.take(latest).map(|bytes| packing::unpack(&bytes?).ok_or(Error::Damaged)).collect()
    }
}

/// The solves that have a `place`, sorted by it.
fn in_order(
    db: &Connection,
    category: i64,
    place: impl Fn(&Row) -> Option<(i64, i64)>,
) -> Result<Series> {
    let most = blocks::count(db, category)?;
    let (mut ids, mut samples) = (Vec::with_capacity(most), Vec::with_capacity(most));
    // Solves that were played here are in order already. Only others need the memory for sorting.
    let (mut last, mut is_sorted) = (None, true);
    blocks::for_each(db, category, |row| {
        if let next @ Some(_) = place(&row) {
            is_sorted &= mem::replace(&mut last, next) < next;
            ids.push(row.id);
            samples.push(row.sample);
        }
    })?;
    if !is_sorted {
        let mut places = Vec::with_capacity(ids.len());
        blocks::for_each(db, category, |row| places.extend(place(&row).zip(Some(places.len()))))?;
        places.sort_unstable();
        (ids, samples) = places.iter().map(|&(_, index)| (ids[index], samples[index])).unzip();
    }
    Ok(Series { ids, samples })
}
