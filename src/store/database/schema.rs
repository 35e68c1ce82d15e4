//! The versions of the database, and the way from each to the next.

use rusqlite::{Connection, TransactionBehavior};

use crate::{Error, Result, blocks};

/// Released migrations never change. A new one comes with a fixture in `tests/fixtures`.
const MIGRATIONS: [&str; 2] =
    [include_str!("migrations/1-history.sql"), include_str!("migrations/2-blocks.sql")];

pub const LATEST: usize = MIGRATIONS.len();

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Qnze");

/// 0 for an empty database. Fails on one that is newer, or not a history at all.
pub fn version(db: &Connection) -> Result<usize> {
    let (application, version, is_empty): (i32, usize, bool) = db.query_row(
        "SELECT application_id, user_version, NOT EXISTS (SELECT * FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match version {
        _ if version > LATEST => Err(Error::Newer),
        0 if is_empty => Ok(0),
        1.. if application == APPLICATION_ID => Ok(version),
        _ => Err(Error::Damaged),
    }
}

/// Brings the database up to date, in one transaction. A new one offers the named backup.
pub fn migrate(db: &mut Connection, offered_backup: Option<&str>) -> Result<()> {
    if version(db)? == LATEST {
        return Ok(());
    }
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Asked again under the lock, because another process may have been first.
    let from = version(&transaction)?;
    for migration in &MIGRATIONS[from..] {
        transaction.execute_batch(migration)?;
    }
    blocks::repack_stale(&transaction)?;
    if from == 0 {
        transaction.execute("UPDATE state SET offered_backup = ?", [offered_backup])?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", LATEST)?;
    Ok(transaction.commit()?)
}
