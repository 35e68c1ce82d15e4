//! The part of a category's ranking that is in memory.

use std::collections::{BTreeSet, HashMap};

use engine::TimeFormat;
use engine::average::Measure;
use gtk::glib;
use store::{Entry, Selection, SolveId, Store};

use crate::i18n::{self, NO_VALUE, figures};

/// Solves are read this many at a time.
const PAGE: u32 = 256;

/// A row of the ranking, in the player's language.
#[derive(Clone, Debug, PartialEq, Eq, glib::Boxed)]
#[boxed_type(name = "QuinzeRecord", nullable)]
pub struct Record {
    pub id: SolveId,
    pub place: String,
    pub moves: String,
    pub time: String,
    pub date: String,
    pub tps: String,
    pub marks: String,
    pub is_latest: bool,
    pub has_replay: bool,
}

/// Which solves are ranked, and by what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub selection: Selection,
    pub sort: Measure,
}

pub struct Ranking {
    pub query: Query,
    pub len: u32,
    /// This is the solve that was played last, if it is in the ranking.
    pub latest: Option<SolveId>,
    pages: HashMap<u32, Vec<Entry>>,
    format: TimeFormat,
}

impl Ranking {
    /// Reads the top of the ranking and the surroundings of `positions`. Its times have the
    /// `preferred` format, unless two that differ would read alike in that.
    pub fn read(
        store: &Store,
        query: Query,
        positions: &[u32],
        preferred: TimeFormat,
    ) -> store::Result<Self> {
        let Query { selection, sort } = query;
        let mut wanted: BTreeSet<u32> = positions.iter().map(|position| position / PAGE).collect();
        wanted.insert(0);

        let mut pages = HashMap::new();
        for page in wanted {
            pages.insert(page, store.records(selection, sort, page * PAGE..(page + 1) * PAGE)?);
        }

        let times = pages.values().flatten().map(|entry| entry.time);
        let format = figures::distinguishing_format(times, preferred);
        let counts = store.counts(selection)?;
        let latest = store.latest_solve(selection)?;
        Ok(Self { query, len: counts.ranked + counts.practice, latest, pages, format })
    }

    pub fn has_read(&self, position: u32) -> bool {
        self.pages.contains_key(&(position / PAGE))
    }

    pub fn record(&self, position: u32) -> Option<Record> {
        let entry = self.pages.get(&(position / PAGE))?.get((position % PAGE) as usize)?;
        let is_latest = self.latest == Some(entry.id);

        let mut marks = figures::remarks(entry, self.format);
        if is_latest {
            marks.insert(0, ptr!("solve", "Latest"));
        }

        let mut record = Record {
            id: entry.id,
            place: NO_VALUE.to_owned(),
            moves: figures::moves(entry),
            time: NO_VALUE.to_owned(),
            date: NO_VALUE.to_owned(),
            tps: NO_VALUE.to_owned(),
            marks: marks.join(" · "),
            is_latest,
            has_replay: entry.has_recording,
        };
        if !entry.marks.practice {
            record.place = i18n::count(position + 1);
        }
        if entry.category.mode.is_timed() {
            record.time = i18n::time(entry.time, self.format);
            record.tps = i18n::tps(entry.sample().tps());
        }
        if let Some(day) = entry.day {
            record.date = i18n::date(day);
        }
        Some(record)
    }
}
