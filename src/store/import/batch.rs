//! Reads a file of any kind into a temporary history, which keeps memory flat however long it is.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use engine::{Category, Message, Registry, Solve, msg, nmsg};
use rusqlite::Connection;

use crate::backup::{self, FileSession, Item, Uid};
use crate::categories::Categories;
use crate::formats::{
    self, Attempt, DateGuess, MAX_FILE_BYTES, ReadOptions, Source, Table, Unread, cstimer_json,
    slidysim,
};
use crate::progress::{report_item, step};
use crate::{Entry, Error, Progress, Result, SessionId, Store, connection, entry};

/// A file to import, which can be read again with other options even if it was a pipe.
#[derive(Debug)]
pub struct Input {
    name: PathBuf,
    /// Where the bytes are. For a pipe, that is the open temporary file beside it.
    path: PathBuf,
    _copy: Option<File>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Database,
    Backup,
    CsTimerExport,
    Table,
}

impl Input {
    /// Recognises the kind of file by its content. A backup or a database has no limit.
    pub fn load(name: &Path) -> Result<Self> {
        Self::open(name).map_err(|cause| cannot_read(name, &cause))
    }

    fn open(name: &Path) -> io::Result<Self> {
        let (mut file, mut start) = (File::open(name)?, Vec::new());
        (&mut file).take(4096).read_to_end(&mut start)?;
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start).trim_ascii_start();
        let kind = match text.strip_prefix(b"{").map(<[u8]>::trim_ascii_start) {
            _ if cstimer_json::is_export(&start) => Kind::CsTimerExport,
            Some([b'"', ..]) => Kind::Backup,
            _ if start.starts_with(b"SQLite format 3\0") => Kind::Database,
            _ => Kind::Table,
        };
        if file.metadata()?.is_file() {
            return Ok(Self { name: name.into(), path: name.into(), _copy: None, kind });
        }
        let most = match kind {
            Kind::Database | Kind::Backup => u64::MAX,
            Kind::CsTimerExport | Kind::Table => MAX_FILE_BYTES + 1,
        };
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut start.chain(file).take(most), &mut copy)?;
        let path = format!("/proc/self/fd/{}", copy.as_raw_fd()).into();
        Ok(Self { name: name.into(), path, _copy: Some(copy), kind })
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        formats::check_length(fs::metadata(&self.path)?.len())?;
        Ok(fs::read(&self.path)?)
    }
}

fn cannot_read(file: &Path, cause: &io::Error) -> Error {
    msg!("Cannot read {file}: {cause}", file = file.display(), cause = cause).into()
}

/// The solves of one file.
#[derive(Debug)]
pub struct Batch {
    /// The file's name.
    pub name: String,
    pub unread: Vec<Unread>,
    /// Set when the file's dates left their order open.
    pub date_guess: Option<DateGuess>,
    /// How many of csTimer's sessions are of other puzzles.
    pub sessions_left_out: usize,
    pub(super) path: PathBuf,
    /// The solves have the ids 1 to `count`, and name their sessions by uid.
    pub(super) store: Store,
    pub(super) count: usize,
    pub(super) categories: Categories,
    pub(super) sessions: Vec<FileSession>,
    /// The uids that the file gave its solves. A CSV file has none.
    pub(super) uids: HashSet<i64>,
}

impl Batch {
    fn new(path: &Path, registry: &Registry) -> Result<Self> {
        let store = Store::temporary(registry)?;
        connection::drop_indexes(&store.db)?;
        // Nothing is ever committed, because nothing is to last.
        store.db.execute_batch("BEGIN")?;
        let (name, unread, date_guess, categories, sessions, uids) = Default::default();
        let (path, count, sessions_left_out) = (path.to_owned(), 0, 0);
        Ok(Self {
            name,
            unread,
            date_guess,
            sessions_left_out,
            path,
            store,
            count,
            categories,
            sessions,
            uids,
        })
    }

    pub(super) fn of_database(
        path: &Path,
        registry: &Registry,
        progress: Progress,
    ) -> Result<Self> {
        let mut batch = Self::new(path, registry)?;
        batch.read_history(connection::open_copy(path)?, progress).map(|()| batch)
    }

    pub fn read(
        input: &Input,
        options: &ReadOptions,
        registry: &Registry,
        progress: Progress,
    ) -> Result<Self> {
        let name = input.name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut batch = Self { name, ..Self::new(&input.path, registry)? };
        let read = match input.kind {
            Kind::Database => batch.read_database(&input.path, options, progress),
            Kind::CsTimerExport => batch.read_cstimer(input, options, progress),
            Kind::Backup => batch.read_backup(&input.path, progress),
            Kind::Table => batch.read_table(input, options, progress),
        };
        read.map(|()| batch).map_err(|error| match error {
            Error::Damaged => {
                msg!("The file is damaged, or is no history that Quinze knows").into()
            }
            Error::Newer => msg!("The file comes from a newer release of Quinze").into(),
            Error::Output(cause) => cannot_read(&input.name, &cause),
            other => other,
        })
    }

    /// What the player should know of the file, beside its unreadable rows.
    pub fn remark(&self) -> Option<Message> {
        (self.sessions_left_out > 0).then(|| {
            nmsg!(
                "{n} session of another puzzle was left out",
                "{n} sessions of other puzzles were left out",
                self.sessions_left_out
            )
        })
    }

    /// Those that the solves are in.
    pub fn categories(&self) -> Vec<Category> {
        self.categories.0.iter().map(|&(_, category)| category).collect()
    }

    /// Visits the solves in the file's order, without their puzzles.
    pub fn for_each(&self, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        self.store.for_each(&self.categories, "ORDER BY id", [], &mut visit).map(drop)
    }

    fn add(&mut self, entry: Entry) -> Result<()> {
        self.count += 1;
        self.store.put(&mut self.categories, &Entry { id: Default::default(), ..entry }).map(drop)
    }

    fn skip(&mut self, line: u64, reason: Message) -> Result<()> {
        Unread { line, reason }.add_to(&mut self.unread)
    }

    fn add_session(&mut self, name: Option<String>) -> SessionId {
        let uid = rand::random();
        self.sessions.push(FileSession { id: Uid(uid), name, started: None, current: false });
        SessionId(uid)
    }

    /// A replay that contradicts its solve is dropped, and the solve is kept.
    fn add_attempt(
        &mut self,
        line: u64,
        attempt: Result<Attempt, Message>,
        session: Option<SessionId>,
    ) -> Result<()> {
        let checked = attempt.and_then(|mut attempt| {
            if entry::check(&attempt.solve).is_err() {
                attempt.solve.puzzles.clear();
                entry::check(&attempt.solve)?;
            }
            Ok(attempt)
        });
        match checked {
            Ok(Attempt { solve, uid }) => {
                // Two equal rows are two solves, so the second needs a uid of its own.
                let uid = uid.filter(|&uid| self.uids.insert(uid)).unwrap_or_else(rand::random);
                self.add(Entry { solve, uid, session, turn: line as i64, ..Entry::default() })
            }
            Err(reason) => self.skip(line, reason),
        }
    }

    fn read_cstimer(
        &mut self,
        input: &Input,
        options: &ReadOptions,
        progress: Progress,
    ) -> Result<()> {
        let export = cstimer_json::Export::read(&input.bytes()?)?;
        self.sessions_left_out = export.left_out;
        let share = 1.0 / export.sessions.len() as f64;
        for (index, session) in export.sessions.iter().enumerate() {
            let id = self.add_session(Some(session.name.clone()));
            let progress = &mut step(progress, index as f64 * share, (index + 1) as f64 * share);
            session
                .for_each(options, progress, |line, row| self.add_attempt(line, row, Some(id)))?;
        }
        Ok(())
    }

    fn read_table(
        &mut self,
        input: &Input,
        options: &ReadOptions,
        progress: Progress,
    ) -> Result<()> {
        let (bytes, registry) = (input.bytes()?, &self.store.registry);
        let table = formats::read(&bytes, options, registry, &mut step(progress, 0.0, 0.5))?;
        let Table { source, mut rows, unread, date_guess } = table;
        (self.unread, self.date_guess) = (unread, date_guess);
        let is_session = matches!(source, Source::AndroidSession | Source::CsTimer);
        let name = input.name.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        let session = is_session.then(|| self.add_session(name));
        if source == Source::FifteenPuzzleUk {
            // Within a day, the order of insertion is the order of play.
            rows.sort_by_key(|solve: &Solve| (solve.day, solve.time_of_day));
        }
        let total = rows.len();
        (1..).zip(rows).try_for_each(|(turn, solve)| {
            report_item(&mut step(progress, 0.5, 1.0), self.count, total)?;
            self.add(Entry { session, turn, ..Entry::new(solve) })
        })
    }

    fn read_backup(&mut self, path: &Path, progress: Progress) -> Result<()> {
        let registry = self.store.registry.clone();
        backup::read(&File::open(path)?, &registry, progress, |line, item| match item {
            Ok(Item::Session(session)) => {
                self.sessions.push(session);
                Ok(())
            }
            Ok(Item::Solve(entry)) if self.uids.insert(entry.uid) => self.add(*entry),
            Ok(Item::Solve(_)) => self.skip(line, msg!("An earlier solve has the same id")),
            Err(reason) => self.skip(line, reason),
        })
    }

    fn read_database(
        &mut self,
        path: &Path,
        options: &ReadOptions,
        progress: Progress,
    ) -> Result<()> {
        let (db, registry) = (connection::open_copy(path)?, self.store.registry.clone());
        if !slidysim::is_history(&db) {
            return self.read_history(db, progress);
        }
        let add = |line, row| self.add_attempt(line, row, None);
        slidysim::for_each(&db, options, &registry, progress, add)
    }

    /// Adds all that a history of any version still yields. A solve's id stands for its line.
    fn read_history(&mut self, db: Connection, progress: Progress) -> Result<()> {
        let source = Store::of_copy(db, &self.store.registry);
        if connection::version(&source.db)? == 0 {
            return Err(Error::Damaged);
        }
        let categories = Categories::of_damaged(&source)?;
        let (sessions, name_session) = source.file_sessions().ok().unzip();
        self.sessions = sessions.unwrap_or_default();
        let last = source.number("SELECT seq FROM sqlite_sequence WHERE name = 'solves'", []);
        let last = last.ok().flatten().unwrap_or(i64::MAX).clamp(0, MOST_IDS_TO_TRY);
        let mut statement = source.db.prepare("SELECT * FROM solves WHERE id >= ? ORDER BY id")?;
        let (mut next, mut is_in_damage) = (1, false);
        loop {
            let mut rows = statement.query([next])?;
            let failed = loop {
                report_item(progress, next as usize, last as usize)?;
                let row = match rows.next() {
                    Ok(Some(row)) => row,
                    end => break end.is_err(),
                };
                let id: i64 = row.get(0)?;
                (next, is_in_damage) = (next.max(id).saturating_add(1), false);
                let Some(mut entry) = Entry::from_row(row, &categories) else {
                    self.skip(id as u64, msg!("The solve is damaged, or of an unknown kind"))?;
                    continue;
                };
                // Through a damaged page, SQLite can go round in a circle.
                if !self.uids.insert(entry.uid) {
                    break true;
                }
                if !source.load_puzzles(&mut entry).unwrap_or(false) {
                    self.skip(id as u64, msg!("The replay of this solve is damaged"))?;
                }
                name_session.iter().for_each(|name_session| name_session(&mut entry));
                self.add(entry)?;
            };
            if failed && !std::mem::replace(&mut is_in_damage, true) {
                self.skip(next as u64, msg!("A part of the database is damaged from here on"))?;
            }
            if !failed || next >= last {
                return Ok(());
            }
            // Each following id is tried in turn, until one lies beyond the damaged pages.
            next += 1;
        }
    }
}

/// This ends the search through a database that has also lost the count of its solves.
const MOST_IDS_TO_TRY: i64 = 4_000_000;
