//! The history's database, and one connection to it.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use engine::{Registry, msg};
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::{AutomaticBackup, Error, Result, connection, recovery};

/// The history in one folder. It is opened for each job, so nothing about it can go stale.
#[derive(Clone, Debug)]
pub struct Database {
    folder: PathBuf,
    registry: Registry,
}

impl Database {
    pub fn new(folder: PathBuf, registry: &Registry) -> Self {
        Self { folder, registry: registry.clone() }
    }

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join("history.db")
    }

    /// Runs `job`. If that meets damage, it fails with [`Error::SetAside`], and the next job finds
    /// an empty history that [offers a backup](Store::offered_backup).
    pub fn with<T>(&self, job: impl FnOnce(&mut Store) -> Result<T>) -> Result<T> {
        let opened = identity(&self.file());
        match self.open().and_then(|mut store| job(&mut store)) {
            Err(Error::Damaged) => {
                // Jobs that meet the damage together take turns, and only the first moves the file.
                let folder = fs::File::open(&self.folder)?;
                _ = rustix::fs::flock(&folder, rustix::fs::FlockOperation::LockExclusive);
                let is_same_file = identity(&self.file()) == opened;
                let aside = is_same_file.then(|| recovery::set_aside(&self.folder, &self.file()));
                Err(aside.and_then(Result::ok).map_or(Error::Damaged, Error::SetAside))
            }
            result => result,
        }
    }

    /// Creates or migrates the history as needed. Where the disk allows neither, a copy is read.
    pub fn open(&self) -> Result<Store> {
        let (db, unwritable): (_, Option<fn() -> Error>) = match self.open_in_place() {
            Err(Error::DiskFull) => (self.open_copy()?, Some(|| Error::DiskFull)),
            Err(Error::ReadOnly) => (self.open_copy()?, Some(|| Error::ReadOnly)),
            db => (db?, None),
        };
        let (registry, folder) = (self.registry.clone(), Some(self.folder.clone()));
        Ok(Store { db, registry, folder, unwritable })
    }

    fn open_in_place(&self) -> Result<Connection> {
        // If this fails, so does the next line, with SQLite's account of the cause.
        _ = fs::create_dir_all(&self.folder);
        let mut db = connection::open(&self.file())?;
        connection::migrate(&mut db, |db, from| {
            // A new database beside backups replaces a lost one. Old ones held the offer themselves.
            let offered = db.query_row("SELECT offered_backup FROM state", [], |row| row.get(0));
            let is_offered =
                |file: &Path| offered.as_ref().is_ok_and(|n: &String| file.ends_with(n));
            _ = recovery::offer_backup(&self.folder, |file| from == 0 || is_offered(file));
        })?;
        Ok(db)
    }

    fn open_copy(&self) -> Result<Connection> {
        let mut db = connection::open_copy(&self.file())?;
        connection::migrate(&mut db, |_, _| ())?;
        Ok(db)
    }

    /// Refuses the database's own files, which only SQLite may open: closing any other handle on
    /// them would drop this process's locks.
    pub fn refuse_own(&self, file: &Path) -> Result<()> {
        let own = connection::parts(&self.file()).map(|part| identity(&part));
        if identity(file).is_some_and(|file| own.contains(&Some(file))) {
            return Err(msg!("{file} is the history itself", file = file.display()).into());
        }
        Ok(())
    }
}

fn identity(file: &Path) -> Option<(u64, u64)> {
    fs::metadata(file).ok().map(|meta| (meta.dev(), meta.ino()))
}

/// One connection to a history.
#[derive(Debug)]
pub struct Store {
    pub(crate) db: Connection,
    pub(crate) registry: Registry,
    /// A temporary history has none.
    pub(crate) folder: Option<PathBuf>,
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
        Self { db, registry: registry.clone(), folder: None, unwritable: None }
    }

    /// Makes all of `change` or none of it. On return it is on the disk.
    pub(crate) fn write<T>(&mut self, change: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.unwritable.map_or(Ok(()), |reason| Err(reason()))?;
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let result = change(self)?;
        transaction.execute_batch("UPDATE state SET revision = random()")?;
        transaction.commit()?;
        Ok(result)
    }

    /// Runs several queries on one state of the history. Writers wait meanwhile.
    pub fn read<T>(&self, queries: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let is_outermost = self.db.is_autocommit();
        let _snapshot = is_outermost.then(|| self.db.unchecked_transaction()).transpose()?;
        queries(self)
    }

    /// The result of a query for one number, or `None` if there is no row or no number.
    pub(crate) fn number(&self, query: &str, params: impl rusqlite::Params) -> Result<Option<i64>> {
        let mut statement = self.db.prepare_cached(query)?;
        Ok(statement.query(params)?.next()?.and_then(|row| row.get(0).ok()))
    }

    /// A number that differs after every change, whichever process made it.
    pub fn revision(&self) -> Result<Option<i64>> {
        self.number("SELECT revision FROM state", [])
    }

    /// Checks and copies the history, if the last copy is from another day or a tenth smaller.
    pub fn back_up_if_due(&self, today: NaiveDate) -> Result<()> {
        let back_up = |folder: &PathBuf| recovery::back_up_if_due(folder, &self.db, today);
        self.folder.as_ref().map_or(Ok(()), back_up)
    }

    /// What is left of a history that was damaged or lost, until it is imported or declined.
    /// Importing it also brings in whatever the damaged database still yields.
    pub fn offered_backup(&self) -> Result<Option<AutomaticBackup>> {
        Ok(self.folder.as_deref().and_then(recovery::offered_backup))
    }

    pub fn decline_backup(&mut self) -> Result<()> {
        self.folder.as_deref().map_or(Ok(()), recovery::withdraw_offer)
    }
}
