//! The backup: the whole history as versioned JSON, one solve to a line.

mod values;

use std::collections::HashMap;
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
use crate::{Award, DrillTry, Entry, Error, Progress, Result, SessionId, Store, entry};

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
    /// Writes all that precedes the solves.
    pub fn new(
        out: &'a mut dyn Write,
        sessions: &[FileSession],
        awards: &[Award],
        tries: &[DrillTry],
    ) -> Result<Self> {
        writeln!(out, "{{\"format\":\"{FORMAT}\",\"version\":{VERSION},")?;
        let mut writer = Self { out, separator: "" };

        writer.whole_array("sessions", sessions)?;
        if !awards.is_empty() {
            writer.whole_array("stars", awards)?;
        }
        if !tries.is_empty() {
            writer.whole_array("tries", tries)?;
        }
        writer.start_array("solves")?;
        Ok(writer)
    }

    pub fn add(&mut self, entry: &Entry) -> Result<()> {
        let session = entry.session.map(|session| Uid(session.0));
        let label = Label { id: Uid(entry.uid), session, turn: Some(entry.turn) };
        self.element(&Line { label, category: CategoryName::of(entry.category), solve: entry })
    }

    pub fn finish(self) -> Result<()> {
        Ok(write!(self.out, "\n]}}\n")?)
    }

    fn whole_array(&mut self, key: &str, values: &[impl Serialize]) -> Result<()> {
        self.start_array(key)?;
        for value in values {
            self.element(value)?;
        }
        Ok(write!(self.out, "\n],\n")?)
    }

    fn start_array(&mut self, key: &str) -> Result<()> {
        self.separator = "\n";
        Ok(write!(self.out, "\"{key}\":[")?)
    }

    fn element(&mut self, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(io::Error::from)?;
        write!(self.out, "{}{json}", self.separator)?;
        self.separator = ",\n";
        Ok(())
    }
}

impl Store {
    /// The sessions, and a function that makes an entry name its session as they do.
    pub(crate) fn file_sessions(&self) -> Result<(Vec<FileSession>, impl Fn(&mut Entry) + use<>)> {
        let open = self.open_session()?;
        let mut sessions = Vec::new();
        let mut uids = HashMap::new();
        for session in self.sessions()? {
            uids.insert(session.id, SessionId(session.uid));
            sessions.push(FileSession {
                id: Uid(session.uid),
                name: session.name,
                started: session.started,
                current: open == Some(session.id),
            });
        }

        let name_session = move |entry: &mut Entry| {
            entry.session = entry.session.and_then(|id| uids.get(&id).copied());
        };
        Ok((sessions, name_session))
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
        let mut writer = Writer::new(out, &sessions, &self.awards()?, &self.all_drill_tries()?)?;
        let total = self.solve_count()?;
        let mut written = 0;
        let mut bad_replays = 0;

        let clauses = format!("{filter} ORDER BY id");
        let bad_rows = self.for_each(&Categories::of(self)?, &clauses, [], |mut entry| {
            report_item(progress, written, total)?;
            written += 1;
            if !self.load_puzzles(&mut entry)? {
                bad_replays += 1;
            }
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
    Award(Award),
    DrillTry(DrillTry),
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
            b"stars" => parse_award(json).map(Item::Award),
            b"tries" => parse_drill_try(json).map(Item::DrillTry),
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

fn parse_award(json: &[u8]) -> Result<Award, Message> {
    match serde_json::from_slice::<Award>(json) {
        Ok(award) if award.is_valid() => Ok(award),
        Err(error) if error.is_eof() => Err(cut_short()),
        _ => Err(msg!("The stars of a puzzle cannot be read")),
    }
}

fn parse_drill_try(json: &[u8]) -> Result<DrillTry, Message> {
    match serde_json::from_slice::<DrillTry>(json) {
        Ok(drill_try) => Ok(drill_try),
        Err(error) if error.is_eof() => Err(cut_short()),
        Err(_) => Err(msg!("A try at a drill cannot be read")),
    }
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
    serde_json::from_slice(json).map_err(|error| explain(&error))
}

fn explain(error: &serde_json::Error) -> Message {
    if error.is_eof() {
        return cut_short();
    }

    // The place that serde adds counts from the start of this one value, so it is left out.
    let text = error.to_string();
    let cause = match text.rsplit_once(" at line ") {
        Some((cause, _place)) => cause,
        None => &text,
    };

    // The cause can quote the file, which may hold anything.
    let is_plain = cause.len() <= 200 && !cause.contains(char::is_control);
    let cause = if is_plain { cause.to_owned() } else { excerpt(cause) };
    msg!("The solve cannot be read: {cause}", cause = cause)
}

fn cut_short() -> Message {
    msg!("The backup is cut short here")
}
