//! Export: the Android app's two CSV files, and the backup.

mod date_pattern;
mod file;

use std::collections::HashMap;
use std::io::Write;

pub use date_pattern::DatePattern;
use engine::{Category, Easy, Hard, Message, Mode, Registry, TimeFormat, msg, nmsg};
pub use file::write_file;

use crate::entry::Record;
use crate::formats::MAX_FILE_BYTES;
use crate::formats::names::Language;
use crate::{Entry, Error, Progress, Result, SessionId, Store, backup, categories, report};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Records,
    /// `None` is the current one.
    Session(Option<SessionId>),
    Backup,
}

/// How a CSV file spells things.
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    /// ISO 8601 without one. With one, the file is for the Android app, which needs every date.
    pub dates: Option<DatePattern>,
    pub names: Language,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    pub solves: usize,
    /// Solves that the columns cannot describe.
    pub left_out: usize,
    too_large_to_import: bool,
}

impl Exported {
    /// What the player should know about the file.
    pub fn warning(&self) -> Option<Message> {
        if self.too_large_to_import {
            return Some(msg!(
                "The backup is over the import limit of 256 MiB; copy history.db too"
            ));
        }
        (self.left_out > 0).then(|| {
            nmsg!(
                "{n} solve does not fit this format and was left out; a backup holds it",
                "{n} solves do not fit this format and were left out; a backup holds them",
                self.left_out
            )
        })
    }
}

impl Store {
    pub fn export(
        &self,
        content: Content,
        spelling: &Spelling,
        registry: &Registry,
        out: &mut dyn Write,
        progress: Progress,
    ) -> Result<Exported> {
        self.read(|store| {
            let session = match content {
                Content::Backup => {
                    let (solves, bytes) = backup::write(store, out, progress)?;
                    let too_large_to_import = bytes > MAX_FILE_BYTES;
                    return Ok(Exported { solves, left_out: 0, too_large_to_import });
                }
                Content::Records => None,
                // No session has the id 0.
                Content::Session(id) => Some(id.or(store.current_session()?).map_or(0, |id| id.0)),
            };
            store.write_table(session, spelling, registry, out, progress)
        })
    }

    /// Writes a session's solves, or without one all records. No text from the player gets in.
    fn write_table(
        &self,
        session: Option<i64>,
        Spelling { dates, names }: &Spelling,
        registry: &Registry,
        out: &mut dyn Write,
        progress: Progress,
    ) -> Result<Exported> {
        let (header, condition) = match session {
            Some(_) => (names.session_header(), "WHERE session = ? ORDER BY turn, id"),
            None => (names.records_header(), "ORDER BY id"),
        };
        let last_cell = |entry: &Entry| match (session, entry.day, dates) {
            (Some(_), _, _) => Some(format!("{:.3}", entry.sample().tps().unwrap_or(0.0))),
            (None, Some(day), Some(pattern)) => Some(pattern.format(day)),
            (None, Some(day), None) => Some(day.to_string()),
            (None, None, None) => Some(String::new()),
            (None, None, Some(_)) => None,
        };
        let first_cells: HashMap<_, _> = (categories::all(&self.db)?.iter())
            .filter_map(|(&id, stored)| {
                Some((id, category_cells(stored.resolve(registry).ok()?, *names)?))
            })
            .collect();
        let row = |Record { entry, category, .. }: Record| {
            let first = first_cells.get(&category).filter(|_| !entry.marks.practice)?;
            let time = TimeFormat::Seconds.format(entry.time);
            Some(format!("{first};{time};{};{}", entry.moves?, last_cell(&entry)?))
        };

        writeln!(out, "{}", header.join(";")).map_err(Error::Output)?;
        let (total, mut exported) = (self.solve_count()?, Exported::default());
        Record::for_each(&self.db, condition, rusqlite::params_from_iter(session), |record| {
            report(progress, exported.solves + exported.left_out, total)?;
            let Some(row) = row(record) else {
                exported.left_out += 1;
                return Ok(());
            };
            exported.solves += 1;
            writeln!(out, "{row}").map_err(Error::Output)
        })?;
        Ok(exported)
    }
}

/// `None` for pictures and challenges.
fn category_cells(category: Category, names: Language) -> Option<String> {
    let Category { game_type, mode, size, picture } = category;
    let hard = [Easy.id(), Hard.id()].iter().position(|&id| id == mode.id() && !picture)?;
    Some(format!("{};{hard};{};{}", names.type_name(game_type), size.width(), size.height()))
}
