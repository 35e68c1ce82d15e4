//! The history's database, and one connection to it.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::NaiveDate;
use engine::{Registry, msg};
use rusqlite::{Connection, Transaction, TransactionBehavior};
use rustix::fs::{FlockOperation, flock};

use crate::{AutomaticBackup, Entry, Error, Result, connection, recovery};

/// The history in one folder. It is opened for each job, so nothing about it can go stale.
#[derive(Clone, Debug)]
pub struct Database {
    folder: PathBuf,
    registry: Registry,
    waiting: Arc<[Entry]>,
}

impl Database {
    pub fn new(folder: PathBuf, registry: &Registry) -> Self {
        Self { folder, registry: registry.clone(), waiting: Arc::default() }
    }

    /// The same history, whose exports also hold these solves that still wait to be stored.
    #[must_use]
    pub fn including(&self, waiting: Vec<Entry>) -> Self {
        Self { waiting: waiting.into(), ..self.clone() }
    }

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join("history.db")
    }

    /// Runs `job`. If the history proves damaged, that fails with [`Error::SetAside`], and the next
    /// job finds an empty history that [offers a backup](Store::offered_backup).
    pub fn with<T>(&self, job: impl FnOnce(&mut Store) -> Result<T>) -> Result<T> {
        let result = self.open().and_then(|mut store| job(&mut store));
        match result {
            Err(Error::Damaged) => Err(self.set_aside_if_damaged()),
            result => result,
        }
    }

    /// SQLite also reports damage when the disk fails a single read, so the file is moved only if a
    /// full check agrees. Returns the error for the job that met the damage.
    fn set_aside_if_damaged(&self) -> Error {
        // Jobs that meet the damage together take turns, so only the first finds a file to move.
        let Ok(folder) = fs::File::open(&self.folder) else { return Error::Damaged };
        _ = flock(&folder, FlockOperation::LockExclusive);

        match recovery::check_thoroughly(&self.file()) {
            Ok(()) => Error::ReadFailed,
            Err(Error::Damaged) => match recovery::set_aside(&self.folder, &self.file()) {
                Ok(aside) => Error::SetAside(aside),
                Err(_) => Error::Damaged,
            },
            Err(other) => other,
        }
    }

    /// Creates or migrates the history as needed. Where the disk allows neither, a copy is read.
    pub fn open(&self) -> Result<Store> {
        let store = match self.open_in_place() {
            Ok(db) => Store::of_copy(db, &self.registry),
            Err(Error::DiskFull) => self.open_copy(|| Error::DiskFull)?,
            Err(Error::ReadOnly) => self.open_copy(|| Error::ReadOnly)?,
            Err(other) => return Err(other),
        };
        Ok(Store { folder: Some(self.folder.clone()), waiting: self.waiting.clone(), ..store })
    }

    fn open_in_place(&self) -> Result<Connection> {
        // If this fails, so does the next line, with SQLite's account of the cause.
        _ = fs::create_dir_all(&self.folder);
        let mut db = connection::open(&self.file())?;
        connection::migrate(&mut db, |db, from| self.offer_backup_after_migration(db, from))?;
        Ok(db)
    }

    fn offer_backup_after_migration(&self, db: &Connection, from_version: usize) {
        if from_version == 0 {
            // A new database that has backups beside it replaces a lost one.
            _ = recovery::offer_backup(&self.folder, |_| true);
            return;
        }

        // Versions 1 and 2 named the backup on offer in the database itself.
        let query = "SELECT offered_backup FROM state";
        if let Ok(name) = db.query_row(query, [], |row| row.get::<_, String>(0)) {
            _ = recovery::offer_backup(&self.folder, |file| file.ends_with(&name));
        }
    }

    fn open_copy(&self, reason: fn() -> Error) -> Result<Store> {
        let mut db = connection::open_copy(&self.file())?;
        connection::migrate(&mut db, |_, _| ())?;
        Ok(Store { unwritable: Some(reason), ..Store::of_copy(db, &self.registry) })
    }

    /// Refuses the database's own files, which only SQLite may open: closing any other handle on
    /// them would drop this process's locks.
    pub fn refuse_own(&self, file: &Path) -> Result<()> {
        if connection::parts(&self.file()).iter().any(|part| is_same_file(part, file)) {
            return Err(msg!("{file} is the history itself", file = file.display()).into());
        }
        Ok(())
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let Ok(one) = fs::metadata(one) else { return false };
    let Ok(other) = fs::metadata(other) else { return false };
    one.dev() == other.dev() && one.ino() == other.ino()
}

/// One connection to a history.
#[derive(Debug)]
pub struct Store {
    pub(crate) db: Connection,
    pub(crate) registry: Registry,
    /// A temporary history has none.
    pub(crate) folder: Option<PathBuf>,
    /// See [`Database::including`].
    waiting: Arc<[Entry]>,
    /// Why this is only a copy of the history, if it is.
    unwritable: Option<fn() -> Error>,
}

impl Store {
    /// An empty history that ends with the value. It goes to a temporary file as it grows.
    pub fn temporary(registry: &Registry) -> Result<Self> {
        let mut db = Connection::open("")?;
        connection::migrate(&mut db, |_, _| ())?;
        Ok(Self::of_copy(db, registry))
    }

    pub(crate) fn of_copy(db: Connection, registry: &Registry) -> Self {
        Self {
            db,
            registry: registry.clone(),
            folder: None,
            waiting: Arc::default(),
            unwritable: None,
        }
    }

    /// Makes all of `change` or none of it. On return it is on the disk.
    pub(crate) fn write<T>(&mut self, change: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        if let Some(reason) = self.unwritable {
            return Err(reason());
        }

        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let result = change(self)?;
        transaction.execute_batch("UPDATE state SET revision = random()")?;
        transaction.commit()?;
        Ok(result)
    }

    /// Runs several queries on one state of the history. Writers wait meanwhile.
    pub fn read<T>(&self, queries: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let is_in_transaction = !self.db.is_autocommit();
        if is_in_transaction {
            return queries(self);
        }

        let _snapshot = self.db.unchecked_transaction()?;
        queries(self)
    }

    /// The result of a query for one number, or `None` if there is no row or no number.
    pub(crate) fn number(&self, query: &str, params: impl rusqlite::Params) -> Result<Option<i64>> {
        let mut statement = self.db.prepare_cached(query)?;
        let mut rows = statement.query(params)?;
        Ok(rows.next()?.and_then(|row| row.get(0).ok()))
    }

    /// A number that differs after every change, whichever process made it.
    pub fn revision(&self) -> Result<Option<i64>> {
        self.number("SELECT revision FROM state", [])
    }

    /// How many rows the history has ever numbered, deleted ones included. No change lowers that,
    /// so if it falls, the file has been removed or replaced.
    pub fn rows_ever_added(&self) -> Result<i64> {
        Ok(self.number("SELECT sum(seq) FROM sqlite_sequence", [])?.unwrap_or(0))
    }

    /// Those of the solves given to [`Database::including`] that have not been stored since.
    pub(crate) fn waiting_solves(&self) -> Result<Vec<&Entry>> {
        let mut waiting = Vec::new();
        for entry in self.waiting.iter() {
            if self.id_of_uid(entry.uid)?.is_none() {
                waiting.push(entry);
            }
        }
        Ok(waiting)
    }

    /// Checks and copies the history, if the last copy is from another day or a tenth smaller.
    pub fn back_up_if_due(&self, today: NaiveDate) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        recovery::back_up_if_due(folder, &self.db, today)
    }

    /// What is left of a history that was damaged or lost, until it is imported or declined.
    /// Importing it also brings in whatever the damaged database still yields.
    pub fn offered_backup(&self) -> Result<Option<AutomaticBackup>> {
        Ok(self.folder.as_deref().and_then(recovery::offered_backup))
    }

    pub fn decline_backup(&mut self) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        recovery::withdraw_offer(folder)
    }
}
