//! Reads a backup into a batch.

use std::collections::{HashMap, HashSet};

use chrono::{Datelike, NaiveDate};
use engine::notation::excerpt;
use engine::{Message, Millis, Registry, msg};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{FORMAT, Uid, VERSION, WrittenSession, WrittenSolve};
use crate::categories::StoredCategory;
use crate::entry::Record;
use crate::formats::Unread;
use crate::import::{Batch, BatchSession};
use crate::{Entry, Error, Progress, Result, SessionId, Store, packing, report};

/// Some 35 years, which keeps sums of times exact.
const LONGEST_TIME: Millis = 1 << 40;

/// How far a recording may run past its solve's time, which another program may have rounded.
const TIME_TOLERANCE: Millis = 1000;

/// Read first, because a later version may change everything else.
#[derive(Deserialize)]
struct Head {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct Body<'a> {
    sessions: Vec<WrittenSession>,
    /// Read one by one, so that a bad solve does not cost the others.
    #[serde(borrow)]
    solves: Vec<&'a RawValue>,
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub fn is_json(bytes: &[u8]) -> bool {
    let inside = without_byte_order_mark(bytes).trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(b"\""))
}

/// serde's own words, without the place.
fn cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let text = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    if text.len() > 200 || text.contains(char::is_control) { excerpt(text) } else { text.into() }
}

/// Dates are checked against `today`. Without it they are trusted, as those of Quinze's own files
/// must be even if the clock was wrong.
pub fn read_json(
    bytes: &[u8],
    today: Option<NaiveDate>,
    registry: &Registry,
    progress: Progress,
) -> Result<Batch> {
    let bytes = without_byte_order_mark(bytes);
    let broken = |error: serde_json::Error| {
        let (line, cause) = (error.line(), cause(&error));
        msg!("The backup is damaged at line {line}: {cause}", line = line, cause = cause)
    };
    let head: Head = serde_json::from_slice(bytes).map_err(broken)?;
    match (head.format.as_deref(), head.version) {
        (Some(FORMAT), Some(VERSION)) => {}
        (Some(FORMAT), Some(version)) if version > VERSION => return Err(Error::Newer),
        _ => return Err(Error::Damaged),
    }
    let body: Body = serde_json::from_slice(bytes).map_err(broken)?;

    let mut reader = Reader::new(body.sessions, registry);
    let (mut line, mut counted) = (1, 0);
    for (index, raw) in body.solves.iter().enumerate() {
        report(progress, index, body.solves.len())?;
        let solve = serde_json::from_str(raw.get())
            .map_err(|error| msg!("The solve cannot be read: {cause}", cause = cause(&error)));
        if let Err(reason) = solve.and_then(|solve: WrittenSolve| {
            solve.date.zip(today).map_or(Ok(()), |(day, today)| check_date(day, today))?;
            reader.add(solve)
        }) {
            let offset = raw.get().as_ptr().addr() - bytes.as_ptr().addr();
            line += bytes[counted..offset].iter().filter(|&&byte| byte == b'\n').count() as u64;
            counted = offset;
            reader.batch.unread.push(Unread { line, reason });
        }
    }
    Ok(reader.batch)
}

/// Reads an automatic backup, in which a solve's number stands for its line.
pub fn read_database(copy: &Store, registry: &Registry, progress: Progress) -> Result<Batch> {
    let mut reader = Reader::new(super::written_sessions(copy)?, registry);
    let mut line = 0;
    super::for_each_written_solve(copy, progress, |solve| {
        line += 1;
        if let Err(reason) = reader.add(solve) {
            reader.batch.unread.push(Unread { line, reason });
        }
        Ok(())
    })?;
    Ok(reader.batch)
}

/// The limits are those of a table's dates.
fn check_date(day: NaiveDate, today: NaiveDate) -> std::result::Result<(), Message> {
    if day.year() < 1970 {
        Err(msg!("“{text}” is not a date; write it like 2021-05-23", text = day))
    } else if (day - today).num_days() > 1 {
        Err(msg!("The date “{text}” lies in the future", text = day))
    } else {
        Ok(())
    }
}

fn check_figures(solve: &WrittenSolve) -> std::result::Result<(), Message> {
    if solve.time_ms > LONGEST_TIME {
        return Err(msg!("The solve’s time is impossibly long"));
    }
    if solve.moves == Some(0) {
        return Err(msg!("“{text}” is not valid in the column “{name}”", text = 0, name = "moves"));
    }
    let Some(end) = solve.puzzles.iter().map(|puzzle| puzzle.end_time()).max() else {
        return Ok(());
    };
    let recorded: usize = solve.puzzles.iter().map(|puzzle| puzzle.moves().len()).sum();
    let miscounts = solve.moves.is_some_and(|moves| moves as usize != recorded);
    if miscounts || end > solve.time_ms + TIME_TOLERANCE {
        return Err(msg!("The solve’s moves or time do not fit its replay"));
    }
    Ok(())
}

struct Reader<'a> {
    registry: &'a Registry,
    batch: Batch,
    sessions: HashMap<Uid, SessionId>,
    seen: HashSet<Uid>,
}

impl<'a> Reader<'a> {
    fn new(written: Vec<WrittenSession>, registry: &'a Registry) -> Self {
        let mut batch = Batch { is_backup: true, ..Batch::default() };
        let mut sessions = HashMap::new();
        for WrittenSession { id, name, started, current } in written {
            sessions.entry(id).or_insert_with(|| {
                batch.sessions.push(BatchSession { uid: id.0, name, started, is_current: current });
                SessionId(batch.sessions.len() as i64 - 1)
            });
        }
        Self { registry, batch, sessions, seen: HashSet::new() }
    }

    fn add(&mut self, solve: WrittenSolve) -> std::result::Result<(), Message> {
        check_figures(&solve)?;
        let WrittenSolve { game_type, mode, width, height, picture, .. } = solve;
        let category =
            StoredCategory { game_type, mode, width, height, picture }.resolve(self.registry)?;
        let sizes = solve.puzzles.iter().map(|puzzle| puzzle.start().size());
        if !solve.puzzles.is_empty() && !sizes.eq(category.mode.sizes(category.size)) {
            return Err(msg!("The solve’s puzzles do not fit its size and mode"));
        }
        if !self.seen.insert(solve.id) {
            return Err(msg!("An earlier solve has the same id"));
        }
        let session = solve.session.and_then(|uid| self.sessions.get(&uid).copied());
        let record = Record {
            entry: Entry {
                time: solve.time_ms,
                moves: solve.moves,
                optimum: solve.optimum,
                day: solve.date,
                time_of_day: solve.time_of_day,
                marks: solve.marks,
                ..Entry::default()
            },
            uid: solve.id.0,
            category: self.batch.category_index(category),
            seat: session.map(|session| (session, solve.turn.unwrap_or(0).into())),
            import: None,
            packed: packing::pack(&solve.puzzles),
        };
        self.batch.records.push(record);
        Ok(())
    }
}
