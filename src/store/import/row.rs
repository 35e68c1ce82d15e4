//! What matching and ordering need of a solve, small enough to hold millions in memory.

use std::collections::HashMap;
use std::hash::Hash;

use chrono::{NaiveDate, NaiveTime};
use engine::{Category, Marks, Millis, Solve};

use crate::turn::{self, Turn};
use crate::{Entry, SessionId, SolveId};

/// Solves of different kinds are never taken for each other because of their figures alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    /// The number that the batch has for the category.
    pub category: i64,
    dnf: bool,
    practice: bool,
    has_moves: bool,
}

/// What two solves have in common when they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Figures {
    pub kind: Kind,
    /// The time in milliseconds or, without a move count, in hundredths, as csTimer shows it.
    pub ticks: u64,
    pub moves: u32,
}

/// A solve from the file or from the history.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub id: SolveId,
    pub uid: i64,
    /// The number that the batch has for the category.
    pub category: i64,
    pub time: Millis,
    pub moves: Option<u32>,
    pub dnf: bool,
    pub practice: bool,
    pub day: Option<NaiveDate>,
    pub time_of_day: Option<NaiveTime>,
    pub session: Option<SessionId>,
    pub turn: Turn,
    /// The import that brought the solve, or 0 if none did.
    pub import: i64,
}

impl Row {
    pub fn new(entry: &Entry, category: i64) -> Self {
        Self {
            id: entry.id,
            uid: entry.uid,
            category,
            time: entry.time,
            moves: entry.moves,
            dnf: entry.dnf,
            practice: entry.marks.practice,
            day: entry.day,
            time_of_day: entry.time_of_day,
            session: entry.session,
            turn: entry.turn,
            import: entry.import.unwrap_or(0),
        }
    }

    /// The solve as far as the row holds it.
    pub fn solve(&self, category: Category) -> Solve {
        Solve {
            category,
            time: self.time,
            moves: self.moves,
            dnf: self.dnf,
            marks: Marks { practice: self.practice, ..Marks::default() },
            day: self.day,
            time_of_day: self.time_of_day,
            ..Solve::default()
        }
    }

    pub fn kind(&self) -> Kind {
        Kind {
            category: self.category,
            dnf: self.dnf,
            practice: self.practice,
            has_moves: self.moves.is_some(),
        }
    }

    pub fn figures(&self) -> Figures {
        match self.moves {
            Some(moves) => Figures { kind: self.kind(), ticks: self.time, moves },
            None => Figures { kind: self.kind(), ticks: self.time / 10, moves: 0 },
        }
    }

    /// The local day and time of day, in seconds since 1970, if both are known.
    pub fn moment(&self) -> Option<i64> {
        let time_of_day = self.time_of_day?;
        Some(turn::of_moment(self.day?, Some(time_of_day)).div_euclid(1000))
    }
}

/// Divides indexes by a key. The groups, and the indexes in each, stay in the order given.
pub fn group_by<Key: Eq + Hash>(
    indexes: impl IntoIterator<Item = usize>,
    key: impl Fn(usize) -> Key,
) -> Vec<Vec<usize>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for index in indexes {
        let place = *places.entry(key(index)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(index);
    }
    groups
}
