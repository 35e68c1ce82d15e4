//! Keeps a store usable through damage and a failing disk.

use std::fs;
use std::path::PathBuf;

use rusqlite::config::DbConfig;

use super::{FILE, LOG, LOG_INDEX, Store, inode};
use crate::{Error, Result};

/// Opens the history when it is first needed, and again whenever that may help.
pub struct Keeper {
    folder: PathBuf,
    store: Option<Store>,
}

impl Keeper {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, store: None }
    }

    /// Runs `job`. If that meets damage, it fails with [`Error::SetAside`], and the next job finds
    /// an empty history that [offers a backup](Store::offered_backup).
    pub fn with<T>(&mut self, job: impl FnOnce(&mut Store) -> Result<T>) -> Result<T> {
        let current = inode(&self.folder);
        let kept = self.store.take().filter(|store| store.inode == current);
        let mut store = match kept.map_or_else(|| Store::open(&self.folder), Ok) {
            Err(Error::Damaged) => return Err(self.set_aside(current)),
            opened => opened?,
        };
        let result = job(&mut store);
        match result {
            // A view takes no locks, so it is neither kept nor trusted to judge damage.
            _ if store.unwritable.is_some() => {}
            Err(Error::Damaged) => {
                _ = store.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
                let damaged = store.inode;
                drop(store);
                return Err(self.set_aside(damaged));
            }
            Err(Error::ReadOnly | Error::Other(_)) => {}
            _ => self.store = Some(store),
        }
        result
    }

    /// Moves the database and its log to a free name, unless another keeper just has.
    fn set_aside(&self, damaged: Option<u64>) -> Error {
        let name = |number: u32| self.folder.join(format!("history-damaged-{number}.db"));
        let free = (1..u32::MAX).find(|&number| !name(number).exists()).unwrap_or(u32::MAX);
        if inode(&self.folder) != damaged {
            return Error::SetAside(name(free - 1));
        }
        let aside = name(free);
        // The log goes first, so that no new database can meet it.
        _ = fs::rename(self.folder.join(LOG), aside.with_extension("db-wal"));
        _ = fs::remove_file(self.folder.join(LOG_INDEX));
        match fs::rename(self.folder.join(FILE), &aside) {
            Ok(()) => Error::SetAside(aside),
            Err(_) => Error::Damaged,
        }
    }
}
