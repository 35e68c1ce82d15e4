//! Opening the database, and writing to it safely.

mod backups;
mod keeper;
mod schema;

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use backups::AutomaticBackup;
pub use keeper::Keeper;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::{Error, Result, blocks};

const FILE: &str = "history.db";
const LOG: &str = "history.db-wal";
const LOG_INDEX: &str = "history.db-shm";

/// Long enough for another process to import the largest file.
const PATIENCE: Duration = Duration::from_secs(90);

/// In KiB. A scan is quicker through a few pages, used again and again, than through fresh memory.
const READING_CACHE: i32 = 500;
const WRITING_CACHE: i32 = 4000;

/// One connection to the history.
pub struct Store {
    pub(crate) db: Connection,
    folder: PathBuf,
    /// Why this is only a view of the history, if it is.
    unwritable: Option<fn() -> Error>,
    inode: Option<u64>,
}

impl Store {
    /// Opens the history in `folder`, creating or migrating it as needed. On a full or read-only
    /// disk, it can still be read.
    pub fn open(folder: &Path) -> Result<Self> {
        let (db, unwritable): (_, Option<fn() -> Error>) = match open_writable(folder) {
            Err(Error::DiskFull) => (open_view(folder, Error::DiskFull)?, Some(|| Error::DiskFull)),
            Err(Error::ReadOnly) => (open_view(folder, Error::ReadOnly)?, Some(|| Error::ReadOnly)),
            opened => (opened?, None),
        };
        Ok(Self { db, folder: folder.to_owned(), unwritable, inode: inode(folder) })
    }

    /// A history in memory, with the contents of an automatic backup or else empty.
    pub fn in_memory(copy_of: Option<&Path>) -> Result<Self> {
        let db = migrated_in_memory(copy_of.map(open_immutable).transpose()?.as_ref())?;
        Ok(Self { db, folder: PathBuf::new(), unwritable: None, inode: None })
    }

    /// The file in `folder` that is rewritten after every change, for other processes to watch.
    /// The database's own files change before a commit can be seen.
    pub fn change_marker(folder: &Path) -> PathBuf {
        folder.join("history.changed")
    }

    /// A number that changes whenever another connection has changed the history.
    pub fn outside_version(&self) -> Result<(Option<u64>, i64)> {
        Ok((self.inode, self.db.pragma_query_value(None, "data_version", |row| row.get(0))?))
    }

    /// Whether `file` is one of the database's own, which only SQLite may open: closing any other
    /// handle on them would drop this process's locks.
    pub fn owns(folder: &Path, file: &Path) -> bool {
        let identity = |path: &Path| fs::metadata(path).ok().map(|meta| (meta.dev(), meta.ino()));
        let own = [FILE, LOG, LOG_INDEX].map(|name| identity(&folder.join(name)));
        identity(file).is_some_and(|file| own.contains(&Some(file)))
    }

    /// Makes all of `change` or none of it. On return it is on the disk.
    pub(crate) fn write<T>(&mut self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        if let Some(reason) = self.unwritable {
            return Err(reason());
        }
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        set_cache(&transaction, WRITING_CACHE)?;
        let result = change(&transaction)?;
        blocks::repack_stale(&transaction)?;
        transaction.commit()?;
        _ = set_cache(&self.db, READING_CACHE);
        if self.inode.is_some() {
            _ = fs::write(Self::change_marker(&self.folder), "");
        }
        Ok(result)
    }

    /// Runs several queries on one state of the history, whatever others write meanwhile.
    pub fn read<T>(&self, queries: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let outermost = self.db.is_autocommit();
        let _snapshot = outermost.then(|| self.db.unchecked_transaction()).transpose()?;
        queries(self)
    }
}

fn set_cache(db: &Connection, kibibytes: i32) -> Result<()> {
    Ok(db.pragma_update(None, "cache_size", -kibibytes)?)
}

fn inode(folder: &Path) -> Option<u64> {
    fs::metadata(folder.join(FILE)).ok().map(|meta| meta.ino())
}

fn has_log(folder: &Path) -> bool {
    fs::metadata(folder.join(LOG)).is_ok_and(|log| log.len() > 0)
}

fn open_writable(folder: &Path) -> Result<Connection> {
    fs::create_dir_all(folder)?;
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let mut db = Connection::open_with_flags(folder.join(FILE), flags)?;
    db.busy_timeout(PATIENCE)?;
    // Closing would fold the log into a database that may prove newer or damaged.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log(folder))?;
    let is_new = schema::version(&db)? == 0;
    if db.is_readonly(rusqlite::MAIN_DB)? {
        return Err(Error::ReadOnly);
    }
    use_log(&db)?;
    // A new index is sorted in runs as long as the cache, on other threads, which beats one long
    // sort in memory.
    db.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4000000;
         PRAGMA temp_store = FILE; PRAGMA threads = 2;",
    )?;
    set_cache(&db, READING_CACHE)?;
    let offer = is_new.then(|| backups::newest_sound(folder)).flatten();
    schema::migrate(&mut db, offer.as_deref())?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(db)
}

/// A write-ahead log lets readers go on beside a writer. The switch to it does not wait its turn
/// as other statements do.
fn use_log(db: &Connection) -> Result<()> {
    let start = Instant::now();
    loop {
        match db.pragma_update(None, "journal_mode", "WAL").map_err(Error::from) {
            Err(Error::Busy) if start.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => return result,
        }
    }
}

/// Reads the history without creating any file, or else fails with `reason`.
fn open_view(folder: &Path, reason: Error) -> Result<Connection> {
    let file = folder.join(FILE);
    let db = if !fs::metadata(&file).is_ok_and(|meta| meta.len() > 0) {
        return migrated_in_memory(None);
    } else if has_log(folder) {
        Connection::open_with_flags(&file, OpenFlags::SQLITE_OPEN_READ_ONLY)?
    } else {
        open_immutable(&file)?
    };
    match schema::version(&db) {
        Ok(schema::LATEST) => Ok(db),
        Ok(_) => migrated_in_memory(Some(&db)),
        Err(Error::Newer) => Err(Error::Newer),
        Err(_) => Err(reason),
    }
}

fn migrated_in_memory(copy_of: Option<&Connection>) -> Result<Connection> {
    let mut db = Connection::open_in_memory()?;
    if let Some(original) = copy_of {
        copy(original, &mut db)?;
    }
    schema::migrate(&mut db, None)?;
    Ok(db)
}

fn open_immutable(file: &Path) -> Result<Connection> {
    let escaped: String =
        file.as_os_str().as_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Ok(Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?)
}

fn copy(from: &Connection, to: &mut Connection) -> Result<()> {
    match rusqlite::backup::Backup::new(from, to)?.step(-1)? {
        rusqlite::backup::StepResult::Done => Ok(()),
        _ => Err(Error::Busy),
    }
}
