//! Export: the Android app's two CSV files, and the backup.

mod date_pattern;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{self, Path};

pub use date_pattern::DatePattern;
use engine::{Category, Message, Mode, TimeFormat, msg, nmsg};

use crate::categories::Categories;
use crate::formats::names::Language;
use crate::progress::report_item;
use crate::turn::ORDER_OF_PLAY;
use crate::{Database, Entry, Error, Progress, Result, SessionId, Store, sentences, write_file};

/// The Android app passes over other boards without a word.
const ANDROID_SIDES: RangeInclusive<u8> = 3..=10;
/// No session has this id, so it stands for the current one until there is one.
const NO_SESSION: SessionId = SessionId(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Records,
    /// `None` is the current one.
    Session(Option<SessionId>),
    Backup,
}

impl Content {
    /// What the Android app does with such a file that nobody would expect.
    pub fn android_caution(self) -> Option<Message> {
        match self {
            Self::Records => Some(msg!("The Android app doubles any solve that it already has")),
            Self::Session(_) => {
                Some(msg!("The Android app cannot import a session; export the records for it"))
            }
            Self::Backup => None,
        }
    }
}

/// How a CSV file spells things.
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    /// ISO 8601 without one. With one, the file is for the Android app, which needs every date.
    pub dates: Option<DatePattern>,
    pub names: Language,
}

impl Spelling {
    pub fn is_for_android(&self) -> bool {
        self.dates.is_some() || self.names != Language::default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    pub solves: usize,
    /// Solves that the columns cannot describe.
    pub left_out: usize,
    /// Solves and replays that could not be read.
    pub damaged: usize,
    /// Solves in a file for the Android app whose boards it does not have.
    pub skipped_by_android: usize,
}

impl Exported {
    /// What the player should know about the file.
    pub fn warning(&self) -> Option<Message> {
        let mut sentences = Vec::new();
        if self.left_out > 0 {
            sentences.push(nmsg!(
                "{n} solve does not fit this format and was left out; a backup holds it",
                "{n} solves do not fit this format and were left out; a backup holds them",
                self.left_out
            ));
        }
        if self.damaged > 0 {
            sentences.push(nmsg!(
                "{n} solve or replay could not be read and was left out",
                "{n} solves or replays could not be read and were left out",
                self.damaged
            ));
        }
        if self.skipped_by_android > 0 {
            sentences.push(nmsg!(
                "The Android app will skip {n} solve with a side outside 3 to 10",
                "The Android app will skip {n} solves with a side outside 3 to 10",
                self.skipped_by_android
            ));
        }

        sentences::join(sentences)
    }
}

impl Database {
    /// Replaces none of Quinze's own files, nor what may be the last copy of a lost history.
    pub fn export_to(
        &self,
        path: &Path,
        content: Content,
        spelling: &Spelling,
        progress: Progress,
    ) -> Result<Exported> {
        self.refuse_own(path)?;
        let file = path.display();
        self.with(|store| {
            if store.folder.as_deref().is_some_and(|folder| is_inside(path, folder)) {
                return Err(
                    msg!("{file} is in Quinze’s own folder; choose another", file = file).into()
                );
            }
            if path.is_file() && store.offered_backup()?.is_some() {
                let reason = msg!(
                    "{file} was not replaced: a lost history has yet to be restored",
                    file = file
                );
                return Err(reason.into());
            }

            match write_file(path, |out| store.export(content, spelling, out, progress)) {
                Err(Error::Output(cause)) => {
                    Err(msg!("Cannot write {file}: {cause}", file = file, cause = cause).into())
                }
                other => other,
            }
        })
    }
}

/// The file need not exist, and may be reached through links.
fn is_inside(file: &Path, folder: &Path) -> bool {
    let Ok(file) = path::absolute(file) else { return false };
    let Ok(folder) = folder.canonicalize() else { return false };
    file.ancestors().take(2).flat_map(Path::canonicalize).any(|place| place.starts_with(&folder))
}

impl Store {
    pub fn export(
        &self,
        content: Content,
        spelling: &Spelling,
        out: &mut dyn Write,
        progress: Progress,
    ) -> Result<Exported> {
        self.read(|store| match content {
            Content::Records => store.write_table(None, spelling, out, progress),
            Content::Session(id) => {
                let id = id.or(store.current_session()?).unwrap_or(NO_SESSION);
                store.write_table(Some(id.0), spelling, out, progress)
            }
            Content::Backup => {
                let (solves, damaged) = store.write_backup("", out, progress)?;
                Ok(Exported { solves, damaged, ..Exported::default() })
            }
        })
    }

    /// Writes a session's solves, or without one all records. No text from the player gets in.
    fn write_table(
        &self,
        session: Option<i64>,
        spelling: &Spelling,
        out: &mut dyn Write,
        progress: Progress,
    ) -> Result<Exported> {
        let header = match session {
            Some(_) => spelling.names.session_header(),
            None => spelling.names.records_header(),
        };
        let mut table = csv::WriterBuilder::new().delimiter(b';').from_writer(out);
        table.write_record(header).map_err(write_error)?;

        let clauses = match session {
            Some(_) => format!("WHERE session = ? ORDER BY {ORDER_OF_PLAY}"),
            None => "ORDER BY id".to_owned(),
        };
        let params = rusqlite::params_from_iter(session);
        let is_for_android = session.is_none() && spelling.is_for_android();
        // Solves that wait to be stored will join the current session.
        let current = self.current_session()?.unwrap_or(NO_SESSION);
        let has_new_solves = session.is_none_or(|session| session == current.0);

        let total = self.solve_count()?;
        let mut done = Exported::default();
        let mut write = |entry: &Entry| {
            report_item(progress, done.solves + done.left_out, total)?;
            let Some(row) = cells(entry, session.is_some(), spelling) else {
                done.left_out += 1;
                return Ok(());
            };
            let sides = [entry.category.size.width(), entry.category.size.height()];
            if is_for_android && sides.iter().any(|side| !ANDROID_SIDES.contains(side)) {
                done.skipped_by_android += 1;
            }
            done.solves += 1;
            table.write_record(row).map_err(write_error)
        };

        let categories = Categories::of(self)?;
        let damaged = self.for_each(&categories, &clauses, params, |entry| write(&entry))?;
        if has_new_solves {
            self.waiting_solves()?.into_iter().try_for_each(write)?;
        }
        table.flush()?;
        Ok(Exported { damaged, ..done })
    }
}

/// Gives `None` for a solve that the columns cannot describe.
fn cells(entry: &Entry, is_session: bool, spelling: &Spelling) -> Option<[String; 7]> {
    let Category { game_type, mode, display, size, picture } = entry.category;
    if picture || !display.is_usual() || entry.dnf || entry.marks.practice {
        return None;
    }
    let hard_mode = [Mode::EASY, Mode::HARD].iter().position(|&known| known == mode)?;

    let last = if is_session {
        format!("{:.3}", entry.sample().tps().unwrap_or(0.0))
    } else if let Some(pattern) = &spelling.dates {
        pattern.format(entry.day?)
    } else {
        entry.day.map(|day| day.to_string()).unwrap_or_default()
    };
    Some([
        spelling.names.type_name(game_type).to_owned(),
        hard_mode.to_string(),
        size.width().to_string(),
        size.height().to_string(),
        TimeFormat::Seconds.format(entry.time),
        entry.moves?.to_string(),
        last,
    ])
}

/// Keeps the kind of the error, since a closed pipe is no failure.
fn write_error(error: csv::Error) -> Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause.into(),
        other => io::Error::other(format!("{other:?}")).into(),
    }
}
