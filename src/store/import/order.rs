//! Works out the turns of a file's solves, whatever the order of its rows.

use std::collections::HashSet;

use super::batch::Batch;
use super::row::{Row, group_by};
use crate::SessionId;
use crate::turn;

/// What a reader has put in the place of each row's turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// The solve's number in its session, or 0 if the file gives none.
    Counted,
    /// Unix time, which unlike the local clock never goes back.
    UnixTime,
}

impl Batch {
    /// Replaces the rows' numbers by turns. Those of undated solves count up from 0.
    pub(super) fn give_turns(&mut self, numbers: Numbers) {
        let played: HashSet<SessionId> = (self.sessions.iter())
            .filter(|session| session.started.is_some())
            .map(|session| SessionId(session.id.0))
            .collect();
        let rows = &mut self.rows;

        // Without a session, nothing places an undated solve among the dated ones.
        let series = |row: &Row| (row.session, row.session.is_none() && row.day.is_none());
        let mut undated = 0;
        for mut indexes in group_by(0..rows.len(), |at| series(&rows[at])) {
            let was_played = rows[indexes[0]].session.is_some_and(|uid| played.contains(&uid));
            sort(&mut indexes, rows, numbers, was_played);

            let mut previous = None;
            for at in indexes {
                let row = &mut rows[at];
                let own = match row.day {
                    Some(day) => turn::of_moment(day, row.time_of_day),
                    None => {
                        undated += 1;
                        undated
                    }
                };
                row.turn = turn::after(previous, own);
                previous = Some(row.turn);
            }
        }
    }
}

/// Sorts by moment or else by number. Where neither tells, the rows stay as they are.
fn sort(indexes: &mut [usize], rows: &[Row], numbers: Numbers, was_played: bool) {
    let is_dated = indexes.iter().all(|&at| rows[at].day.is_some());
    // Numbers repeat where files were joined, or where two computers played in one session.
    let has_distinct_numbers = || {
        let mut seen = HashSet::new();
        indexes.iter().all(|&at| seen.insert(rows[at].turn))
    };
    // Quinze's own count is better than a clock that may have been set back.
    let goes_by_number =
        numbers == Numbers::UnixTime || ((was_played || !is_dated) && has_distinct_numbers());

    if goes_by_number {
        indexes.sort_by_key(|&at| rows[at].turn);
    } else if is_dated {
        indexes.sort_by_key(|&at| (rows[at].day, rows[at].time_of_day, rows[at].turn));
    }
}
