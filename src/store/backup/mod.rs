//! The backup: the whole history as versioned JSON, one solve to a line.

mod values;

use std::fs::File;
use std::io::{self, Write};

use chrono::NaiveDate;
use engine::notation::excerpt;
use engine::{Message, Registry, Solve, msg};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::categories::{Categories, CategoryName};
use crate::progress::report_item;
use crate::turn::{self, Turn};
use crate::{Entry, Error, Progress, Result, SessionId, Store, entry};

const FORMAT: &str = "quinze-backup";
const VERSION: u64 = 3;

/// Written as sixteen hexadecimal digits, because many readers of JSON round large numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Uid(pub i64);

impl From<Uid> for String {
    fn from(uid: Uid) -> Self {
        format!("{:016x}", uid.0)
    }
}

impl TryFrom<String> for Uid {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(|bits| Self(bits as i64))
    }
}

/// A session outside any one database. There, an [`Entry`] names its session by this uid.
#[derive(Debug, Serialize, Deserialize)]
pub struct FileSession {
    pub id: Uid,
    pub name: Option<String>,
    pub started: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub current: bool,
}

/// What a line holds beside the fields of the [`Solve`] itself.
#[derive(Serialize, Deserialize)]
struct Label {
    id: Uid,
    #[serde(skip_serializing_if = "Option::is_none")]
    session: Option<Uid>,
    turn: Option<Turn>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    label: Label,
    #[serde(flatten)]
    category: CategoryName,
    #[serde(flatten)]
    solve: &'a Solve,
}

pub struct Writer<'a> {
    out: &'a mut dyn Write,
    separator: &'static str,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write, sessions: &[FileSession]) -> Result<Self> {
        write!(out, "{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\n\"sessions\":[")?;
        let mut writer = Self { out, separator: "\n" };
        sessions.iter().try_for_each(|session| writer.element(session))?;
        write!(writer.out, "\n],\n\"solves\":[")?;
        Ok(Self { separator: "\n", ..writer })
    }

    pub fn add(&mut self, entry: &Entry) -> Result<()> {
        let session = entry.session.map(|session| Uid(session.0));
        let label = Label { id: Uid(entry.uid), session, turn: Some(entry.turn) };
        self.element(&Line { label, category: CategoryName::of(entry.category), solve: entry })
    }

    pub fn finish(self) -> Result<()> {
        Ok(write!(self.out, "\n]}}\n")?)
    }

    fn element(&mut self, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(io::Error::from)?;
        Ok(write!(self.out, "{}{json}", std::mem::replace(&mut self.separator, ",\n"))?)
    }
}

impl Store {
    /// The sessions, and a function that makes an entry name its session as they do.
    pub(crate) fn file_sessions(&self) -> Result<(Vec<FileSession>, impl Fn(&mut Entry) + use<>)> {
        let (stored, open) = (self.sessions()?, self.open_session()?);
        let sessions = stored.iter().map(|session| FileSession {
            id: Uid(session.uid),
            name: session.name.clone(),
            started: session.started,
            current: open == Some(session.id),
        });
        Ok((sessions.collect(), move |entry: &mut Entry| {
            let index = |id| stored.binary_search_by_key(&id, |session| session.id).ok();
            entry.session = entry.session.and_then(index).map(|index| SessionId(stored[index].uid));
        }))
    }

    /// Writes the solves that `filter` picks. Returns their number, and the number of solves and
    /// replays that were too damaged to write.
    pub(crate) fn write_backup(
        &self,
        filter: &str,
        out: &mut dyn Write,
        progress: Progress,
    ) -> Result<(usize, usize)> {
        let (sessions, name_session) = self.file_sessions()?;
        let mut writer = Writer::new(out, &sessions)?;
        let (total, mut written, mut bad_replays) = (self.solve_count()?, 0, 0);
        let clauses = format!("{filter} ORDER BY id");
        let bad_rows = self.for_each(&Categories::of(self)?, &clauses, [], |mut entry| {
            report_item(progress, written, total)?;
            written += 1;
            bad_replays += usize::from(!self.load_puzzles(&mut entry)?);
            name_session(&mut entry);
            writer.add(&entry)
        })?;
        for entry in self.waiting_solves()? {
            writer.add(entry)?;
            written += 1;
        }
        writer.finish()?;
        Ok((written, bad_rows + bad_replays))
    }
}

pub enum Item {
    Session(FileSession),
    Solve(Box<Entry>),
}

/// Reads a backup as a stream, and tells `visit` of each line's item or of why it is unreadable.
/// Dates are trusted, because a backup restores whatever was stored, even under a wrong clock.
/// Returns the version of the format.
pub fn read(
    file: &File,
    registry: &Registry,
    progress: Progress,
    mut visit: impl FnMut(u64, Result<Item, Message>) -> Result<()>,
) -> Result<u64> {
    let mut is_backup = false;
    let mut version = 1;
    let mut is_last_item_bad = false;
    let cut = values::for_each(file, progress, |key, line, json| {
        let item = match key {
            b"sessions" => parse(json).map(Item::Session),
            b"solves" => parse_solve(json, registry).map(|entry| Item::Solve(entry.into())),
            b"format" => {
                is_backup |= parse(json).is_ok_and(|format: String| format == FORMAT);
                return Ok(());
            }
            b"version" => {
                version = parse(json).unwrap_or(version);
                return if is_backup && version > VERSION { Err(Error::Newer) } else { Ok(()) };
            }
            _ => return Ok(()),
        };
        is_last_item_bad = item.is_err();
        visit(line, item)
    })?;

    if !is_backup {
        return Err(Error::Damaged);
    }
    // A cut in the middle of an item has been reported with that item.
    if let Some(line) = cut
        && !is_last_item_bad
    {
        visit(line, Err(cut_short()))?;
    }
    Ok(version)
}

fn parse_solve(json: &[u8], registry: &Registry) -> Result<Entry, Message> {
    let Label { id, session, turn } = parse(json)?;
    let category = parse::<CategoryName>(json)?.resolve(registry)?;
    let solve = Solve { category, ..parse(json)? };
    entry::check(&solve)?;
    let session = session.map(|uid| SessionId(uid.0));
    let turn = turn::within_limits(turn.unwrap_or(0));
    Ok(Entry { solve, uid: id.0, session, turn, ..Entry::default() })
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Message> {
    serde_json::from_slice(json).map_err(|error| {
        // The place that serde adds counts from the start of this one value.
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
        let is_plain = cause.len() <= 200 && !cause.contains(char::is_control);
        let cause = if is_plain { cause.to_owned() } else { excerpt(cause) };
        if error.is_eof() {
            cut_short()
        } else {
            msg!("The solve cannot be read: {cause}", cause = cause)
        }
    })
}

fn cut_short() -> Message {
    msg!("The backup is cut short here")
}
