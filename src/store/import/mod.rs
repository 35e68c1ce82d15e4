//! Import: a file is [read](Batch::read) into a batch, which is [merged](crate::Store::import)
//! into the history in one transaction that can be undone.

mod matching;
mod merge;
mod undo;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use chrono::NaiveDate;
use engine::{Category, Explain, Message, Registry, msg};
pub use merge::{ImportId, Report};
pub use undo::Undone;

use crate::entry::Record;
use crate::formats::{self, DateGuess, ReadError, ReadOptions, Source, Table, Unread};
use crate::{Entry, Progress, SessionId, Store, backup, packing};

/// The solves of one file.
#[derive(Debug, Default)]
pub struct Batch {
    /// The file's name.
    pub name: String,
    pub unread: Vec<Unread>,
    /// Set when the file's dates left their order open.
    pub date_guess: Option<DateGuess>,
    /// Their categories and sessions are indexes into the two lists below.
    pub(crate) records: Vec<Record>,
    pub(crate) categories: Vec<Category>,
    pub(crate) sessions: Vec<BatchSession>,
    /// In a backup, solves and sessions bring their own uids.
    pub(crate) is_backup: bool,
}

#[derive(Debug)]
pub(crate) struct BatchSession {
    pub uid: i64,
    pub name: Option<String>,
    pub started: Option<NaiveDate>,
    pub is_current: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum BatchError {
    Table(#[from] ReadError),
    Unreadable(#[from] Message),
}

impl Explain for BatchError {
    fn message(&self) -> Message {
        match self {
            Self::Table(error) => error.message(),
            Self::Unreadable(reason) => reason.clone(),
        }
    }
}

/// A file in memory, which can be read again with other options even if it was a pipe.
#[derive(Debug)]
pub struct Input {
    path: std::path::PathBuf,
    bytes: Vec<u8>,
}

const SQLITE_HEADER: &[u8] = b"SQLite format 3\0";

impl Input {
    pub fn load(path: &Path) -> Result<Self, BatchError> {
        let cannot_read = |cause: io::Error| {
            msg!("Cannot read {file}: {cause}", file = path.display(), cause = cause)
        };
        let mut file = File::open(path).map_err(cannot_read)?;
        let mut bytes = Vec::new();
        let mut read = |count, bytes: &mut Vec<u8>| {
            (&mut file).take(count).read_to_end(bytes).map_err(cannot_read)
        };
        read(SQLITE_HEADER.len() as u64, &mut bytes)?;
        // SQLite reads an automatic backup by itself, and those have no limit.
        if bytes != SQLITE_HEADER {
            if fs::metadata(path).is_ok_and(|meta| meta.len() > formats::MAX_FILE_BYTES) {
                return Err(ReadError::TooLarge.into());
            }
            read(formats::MAX_FILE_BYTES, &mut bytes)?;
        }
        if bytes.len() as u64 > formats::MAX_FILE_BYTES {
            return Err(ReadError::TooLarge.into());
        }
        Ok(Self { path: path.to_owned(), bytes })
    }

    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self { path: name.into(), bytes }
    }
}

impl Batch {
    /// Recognises the kind of file by its content.
    pub fn read(
        input: &Input,
        options: &ReadOptions,
        registry: &Registry,
        progress: Progress,
    ) -> Result<Self, BatchError> {
        let batch = if input.bytes == SQLITE_HEADER {
            let copy = Store::in_memory(Some(&input.path));
            copy.and_then(|copy| backup::read_database(&copy, registry, progress))?
        } else if backup::is_json(&input.bytes) {
            backup::read_json(&input.bytes, Some(options.today), registry, progress)?
        } else {
            let stem = input.path.file_stem().unwrap_or_default().to_string_lossy();
            Self::from_table(formats::read(&input.bytes, options, registry, progress)?, &stem)
        };
        let name = input.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, ..batch })
    }

    fn from_table(table: Table, session_name: &str) -> Self {
        let Table { source, mut rows, unread, date_guess } = table;
        let mut batch = Self { unread, date_guess, ..Self::default() };
        let is_session = matches!(source, Source::AndroidSession | Source::CsTimer);
        if is_session {
            let name = Some(session_name.to_owned());
            let uid = rand::random();
            batch.sessions.push(BatchSession { uid, name, started: None, is_current: false });
        } else if source == Source::FifteenPuzzleUk {
            // Within a day, the order of insertion is the order of play.
            rows.sort_by_key(|row| (row.day, row.time_of_day));
        }
        batch.records.reserve_exact(rows.len());
        for (turn, row) in (1..).zip(rows) {
            let formats::Row { category, time, moves, day, time_of_day, puzzles } = row;
            let record = Record {
                entry: Entry { time, moves, day, time_of_day, ..Entry::default() },
                uid: rand::random(),
                category: batch.category_index(category),
                seat: is_session.then_some((SessionId(0), turn)),
                import: None,
                packed: packing::pack(&puzzles),
            };
            batch.records.push(record);
        }
        batch
    }

    pub(crate) fn category_index(&mut self, category: Category) -> i64 {
        let is_same = |known: &Category| known.size == category.size && *known == category;
        let index = self.categories.iter().position(is_same).unwrap_or_else(|| {
            self.categories.push(category);
            self.categories.len() - 1
        });
        index as i64
    }

    /// Those that the solves are in.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// In the file's order.
    pub fn solves(&self) -> impl DoubleEndedIterator<Item = (Category, Entry)> {
        self.records.iter().map(|record| (self.categories[record.category as usize], record.entry))
    }
}

impl From<crate::Error> for BatchError {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Cancelled => ReadError::Cancelled.into(),
            crate::Error::Damaged => msg!("The file is damaged, or is no Quinze backup").into(),
            crate::Error::Newer => msg!("The file comes from a newer release of Quinze").into(),
            other => other.message().into(),
        }
    }
}
