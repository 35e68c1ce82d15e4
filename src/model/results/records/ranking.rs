//! The part of a category's ranking that is in memory.

use std::collections::{BTreeSet, HashMap};

use engine::TimeFormat;
use engine::average::Measure;
use gtk::glib;
use store::{Entry, Selection, SolveId, Store};

use crate::i18n::figures;
use crate::i18n::{self, NO_VALUE};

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
    /// Only a ranking by TPS shows it.
    pub tps: Option<String>,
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
}

impl Ranking {
    /// Reads the top of the ranking and the surroundings of `positions`.
    pub fn read(store: &Store, query: Query, positions: &[u32]) -> store::Result<Self> {
        let Query { selection, sort } = query;
        let wanted: BTreeSet<u32> = positions.iter().map(|position| position / PAGE).collect();
        let mut pages = HashMap::new();
        for &page in wanted.union(&[0].into()) {
            pages.insert(page, store.records(selection, sort, page * PAGE..(page + 1) * PAGE)?);
        }
        let counts = store.counts(selection)?;
        let latest = store.latest_solve(selection)?;
        Ok(Self { query, len: counts.ranked + counts.practice, latest, pages })
    }

    pub fn has_read(&self, position: u32) -> bool {
        self.pages.contains_key(&(position / PAGE))
    }

    pub fn record(&self, position: u32, format: TimeFormat) -> Option<Record> {
        let entry = self.pages.get(&(position / PAGE))?.get((position % PAGE) as usize)?;
        let (is_latest, is_timed) =
            (self.latest == Some(entry.id), self.query.selection.category.mode.is_timed());
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| NO_VALUE.to_owned());
        let latest = is_latest.then(|| ptr!("solve", "Latest"));
        let marks = latest.into_iter().chain(figures::remarks(entry, format));
        Some(Record {
            id: entry.id,
            place: or_dash((!entry.marks.practice).then(|| i18n::count(position + 1))),
            moves: figures::moves(entry),
            time: or_dash(is_timed.then(|| i18n::time(entry.time, format))),
            date: or_dash(entry.day.map(i18n::date)),
            tps: (self.query.sort == Measure::Tps).then(|| i18n::tps(entry.sample().tps())),
            marks: marks.collect::<Vec<_>>().join(" · "),
            is_latest,
            has_replay: entry.has_recording,
        })
    }
}
