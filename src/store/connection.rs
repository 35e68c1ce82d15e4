//! Opens SQLite files, and brings their schema up to date.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use rustix::fs::{Access, access};

use crate::{Error, Result};

/// Released migrations never change. A new one comes with a fixture in `tests/fixtures`.
const MIGRATIONS: [&str; 4] = [
    include_str!("migrations/1-history.sql"),
    include_str!("migrations/2-blocks.sql"),
    include_str!("migrations/3-results.sql"),
    include_str!("migrations/4-release-1.0.sql"),
];

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Qnze");

/// This is long enough for another process to import or export a million solves.
const LOCK_TIMEOUT: Duration = Duration::from_secs(90);

/// The files that together hold a database: itself, its journal and its write-ahead log.
pub fn parts(database: &Path) -> [PathBuf; 3] {
    ["", "-journal", "-wal"].map(|suffix| {
        let mut name = database.as_os_str().to_owned();
        name.push(suffix);
        name.into()
    })
}

/// Opens or creates a database with a rollback journal, so that it is one complete file after
/// every commit, on any file system.
pub fn open(file: &Path) -> Result<Connection> {
    leave_write_ahead_log(file)?;
    let db = connect(file, LOCK_TIMEOUT)?;
    db.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA temp_store = FILE; PRAGMA threads = 2")?;
    Ok(db)
}

fn connect(file: &Path, lock_timeout: Duration) -> Result<Connection> {
    let db = Connection::open_with_flags(file, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    db.busy_timeout(lock_timeout)?;
    Ok(db)
}

/// Versions 1 and 2 had a write-ahead log. While another program has it open, it stays until the
/// next opening.
fn leave_write_ahead_log(file: &Path) -> Result<()> {
    let mode: rusqlite::Result<String> =
        connect(file, Duration::ZERO)?.pragma_query_value(None, "journal_mode", |row| row.get(0));
    if mode.is_ok_and(|mode| mode == "delete") {
        return Ok(());
    }

    // Under an exclusive lock the log needs no shared memory, which some file systems lack.
    let db = connect(file, Duration::ZERO)?;
    if db.execute_batch("PRAGMA locking_mode = EXCLUSIVE").is_ok() && version(&db).is_ok() {
        _ = db.execute_batch("PRAGMA journal_mode = DELETE");
    }
    Ok(())
}

/// Where large temporary files go. As in SQLite, `/tmp` comes last, since it is often a small disk
/// in memory.
pub fn scratch_folder() -> PathBuf {
    let on_disk = Path::new("/var/tmp");
    if env::var_os("TMPDIR").is_none() && access(on_disk, Access::WRITE_OK).is_ok() {
        return on_disk.to_owned();
    }
    env::temp_dir()
}

/// Opens any database without changing it or its folder. It is read where it lies, unless it has a
/// journal or a log, which SQLite can take in only by writing.
pub fn open_for_reading(file: &Path) -> Result<Connection> {
    let Ok(file) = file.canonicalize() else { return open_copy(file) };
    let [_, journal, log] = parts(&file);
    if journal.exists() || log.exists() {
        return open_copy(&file);
    }

    // Unless it is told that the file is immutable, SQLite may put files of its own beside it.
    let bytes = file.as_os_str().as_encoded_bytes();
    let escaped: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    // A writable schema lets SQLite read a file that is cut short.
    db.execute_batch("PRAGMA writable_schema = ON")?;
    Ok(db)
}

/// Opens a private copy of a database with its journal or log, so that the original is only read.
pub fn open_copy(file: &Path) -> Result<Connection> {
    let folder = tempfile::tempdir_in(scratch_folder())?;
    let copy = folder.path().join("copy");
    // The journal lies beside the file itself, and not beside a link to it.
    let file = file.canonicalize().unwrap_or(file.into());
    for (part, copy) in parts(&file).iter().zip(parts(&copy)) {
        if part.exists() {
            io::copy(&mut File::open(part)?, &mut File::create(copy)?)?;
        }
    }

    let db = Connection::open(copy)?;
    // A writable schema lets SQLite read a file that is cut short. Without a journal, it needs
    // no more than the open file, whose name is removed on return.
    db.execute_batch(
        "PRAGMA writable_schema = ON; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF",
    )?;
    Ok(db)
}

/// Gives 0 for an empty database, and fails on one that is newer or not a history at all.
pub fn version(db: &Connection) -> Result<usize> {
    let (application, version, is_empty): (i32, i32, bool) = db.query_row(
        "SELECT application_id, user_version, NOT EXISTS (SELECT * FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;

    if version == 0 && is_empty {
        return Ok(0);
    }
    if version < 1 || application != APPLICATION_ID {
        return Err(Error::Damaged);
    }
    if version as usize > MIGRATIONS.len() {
        return Err(Error::Newer);
    }
    Ok(version as usize)
}

/// Migrates in one transaction, at whose end `finish` is told the version that it started from.
pub fn migrate(db: &mut Connection, finish: impl FnOnce(&Connection, usize)) -> Result<()> {
    if version(db)? == MIGRATIONS.len() {
        return Ok(());
    }

    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // The version is read again under the lock, because another process may have been first.
    let from = version(&transaction)?;
    for migration in &MIGRATIONS[from..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len())?;
    finish(&transaction, from);
    Ok(transaction.commit()?)
}

/// Checks the file's structure. SQLite starts the report of such a fault with `***`. Its other
/// reports are of bad values, which are no damage.
pub fn check(db: &Connection) -> Result<()> {
    let finding: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if finding.starts_with("***") { Err(Error::Damaged) } else { Ok(()) }
}

/// Drops the indexes of the solves, and returns the statements that create them again.
pub fn drop_indexes(db: &Connection) -> Result<Vec<String>> {
    let query = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = 'solves'";
    let indexes: Vec<(String, String)> =
        db.prepare(query)?.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (name, _) in &indexes {
        db.execute_batch(&format!("DROP INDEX \"{name}\""))?;
    }
    Ok(indexes.into_iter().map(|(_, statement)| statement).collect())
}
