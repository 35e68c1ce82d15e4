//! The backup: the whole history as versioned JSON, one solve to a line.

mod read;

use std::collections::HashMap;
use std::io::Write;

use chrono::{NaiveDate, NaiveTime};
use engine::{Marks, Millis, Recording};
pub use read::{is_json, read_database, read_json};
use serde::{Deserialize, Serialize};

use crate::entry::Record;
use crate::{Error, Progress, Result, Store, categories, report, sessions};

const FORMAT: &str = "quinze-backup";
const VERSION: u64 = 1;

/// Written as sixteen hexadecimal digits, because many readers of JSON round large numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Uid(i64);

impl From<Uid> for String {
    fn from(uid: Uid) -> Self {
        format!("{:016x}", uid.0)
    }
}

impl TryFrom<String> for Uid {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(|bits| Self(bits as i64))
    }
}

#[derive(Serialize, Deserialize)]
struct WrittenSession {
    id: Uid,
    name: Option<String>,
    started: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "is_default")]
    current: bool,
}

#[derive(Serialize, Deserialize)]
struct WrittenSolve {
    id: Uid,
    #[serde(rename = "type")]
    game_type: String,
    mode: String,
    width: usize,
    height: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    picture: bool,
    time_ms: Millis,
    moves: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    optimum: Option<u32>,
    date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "is_default")]
    time_of_day: Option<NaiveTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    session: Option<Uid>,
    #[serde(skip_serializing_if = "is_default")]
    turn: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    marks: Marks,
    #[serde(default, skip_serializing_if = "is_default")]
    puzzles: Vec<Recording>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn written_sessions(store: &Store) -> Result<Vec<WrittenSession>> {
    let open = sessions::open(&store.db)?;
    let written = store.sessions()?.into_iter().map(|session| WrittenSession {
        id: Uid(session.uid),
        name: session.name,
        started: session.started,
        current: open == Some(session.id),
    });
    Ok(written.collect())
}

/// Visits every solve, oldest entry first, and returns their number.
fn for_each_written_solve(
    store: &Store,
    progress: Progress,
    mut visit: impl FnMut(WrittenSolve) -> Result<()>,
) -> Result<usize> {
    let categories = categories::all(&store.db)?;
    let uids: HashMap<_, _> = store.sessions()?.iter().map(|s| (s.id, Uid(s.uid))).collect();
    let (total, mut count) = (store.solve_count()?, 0);
    Record::for_each(&store.db, "ORDER BY id", [], |record| {
        report(progress, count, total)?;
        count += 1;
        let category = categories.get(&record.category).ok_or(Error::Damaged)?.clone();
        let seat = record.seat.and_then(|(id, turn)| Some((*uids.get(&id)?, turn as u32)));
        let (entry, (session, turn)) = (record.entry, seat.unzip());
        visit(WrittenSolve {
            id: Uid(record.uid),
            game_type: category.game_type,
            mode: category.mode,
            width: category.width,
            height: category.height,
            picture: category.picture,
            time_ms: entry.time,
            moves: entry.moves,
            optimum: entry.optimum,
            date: entry.day,
            time_of_day: entry.time_of_day,
            session,
            turn,
            marks: entry.marks,
            puzzles: record.puzzles()?,
        })
    })?;
    Ok(count)
}

/// Returns the number of solves and of bytes.
pub fn write(store: &Store, out: &mut dyn Write, progress: Progress) -> Result<(usize, u64)> {
    let mut length = 0;
    let mut put = |text: String| {
        length += text.len() as u64;
        out.write_all(text.as_bytes()).map_err(Error::Output)
    };
    put(format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\n\"sessions\":["))?;
    let mut separator = "";
    for session in written_sessions(store)? {
        put(element(&mut separator, &session)?)?;
    }
    put("\n],\n\"solves\":[".to_owned())?;
    separator = "";
    let count =
        for_each_written_solve(store, progress, |solve| put(element(&mut separator, &solve)?))?;
    put("\n]}\n".to_owned())?;
    Ok((count, length))
}

fn element(separator: &mut &str, value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value).map_err(|error| Error::Output(error.into()))?;
    Ok(format!("{}\n{json}", std::mem::replace(separator, ",")))
}
