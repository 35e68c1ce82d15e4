//! Automatic copies of the database, against damage.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use rusqlite::Connection;

use super::{READING_CACHE, Store, copy, open_immutable, schema, set_cache};
use crate::{Error, Result};

const FOLDER: &str = "backups";
const KEPT: usize = 3;

/// A file such as `backups/12-2026-05-01.db`. It can be imported like any other backup.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AutomaticBackup {
    /// Tells the newest even if the clock was set back.
    number: u64,
    pub day: NaiveDate,
    pub path: PathBuf,
}

impl AutomaticBackup {
    fn at(path: PathBuf) -> Option<Self> {
        let (number, day) = path.file_name()?.to_str()?.strip_suffix(".db")?.split_once('-')?;
        Some(Self { number: number.parse().ok()?, day: day.parse().ok()?, path })
    }
}

/// Newest first.
fn list(folder: &Path) -> Vec<AutomaticBackup> {
    let files = fs::read_dir(folder.join(FOLDER)).into_iter().flatten().flatten();
    let mut backups: Vec<_> = files.filter_map(|file| AutomaticBackup::at(file.path())).collect();
    backups.sort_by(|a, b| b.cmp(a));
    backups
}

fn check(db: &Connection) -> Result<()> {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::Damaged) }
}

/// The file name of the newest backup that is itself undamaged.
pub fn newest_sound(folder: &Path) -> Option<String> {
    let is_sound = |backup: &AutomaticBackup| {
        open_immutable(&backup.path)
            .is_ok_and(|db| matches!(schema::version(&db), Ok(1..)) && check(&db).is_ok())
    };
    Some(list(folder).into_iter().find(is_sound)?.path.file_name()?.to_str()?.to_owned())
}

impl Store {
    /// Checks and copies the history, if the last copy is from another day or a tenth smaller.
    pub fn back_up_if_due(&self, today: NaiveDate) -> Result<()> {
        let (size, has_solves): (u64, bool) = self.db.query_row(
            "SELECT page_count * page_size, EXISTS (SELECT * FROM solves)
             FROM pragma_page_count, pragma_page_size",
            [],
            |row| row.try_into(),
        )?;
        let earlier = list(&self.folder);
        let is_fresh = earlier.first().is_some_and(|last| {
            last.day == today && fs::metadata(&last.path).is_ok_and(|m| m.len() > size / 10 * 9)
        });
        if is_fresh || !has_solves || self.unwritable.is_some() {
            return Ok(());
        }
        check(&self.db)?;
        let number = earlier.first().map_or(1, |last| last.number.saturating_add(1));
        self.copy_to(&format!("{number}-{today}.db"))?;

        let offered = self.offered_backup()?;
        let outdated = earlier.iter().skip(KEPT - 1).filter(|&old| Some(old) != offered.as_ref());
        outdated.for_each(|old| _ = fs::remove_file(&old.path));
        Ok(())
    }

    fn copy_to(&self, name: &str) -> Result<()> {
        const UNFINISHED: &str = "unfinished-";
        let folder = self.folder.join(FOLDER);
        fs::create_dir_all(&folder)?;
        // Left by a killed process. If its process is alive, that merely fails to make a second copy.
        for file in fs::read_dir(&folder)?.flatten() {
            if file.file_name().to_string_lossy().starts_with(UNFINISHED) {
                _ = fs::remove_file(file.path());
            }
        }
        let unfinished = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(&folder)?;
        let mut db = Connection::open(unfinished.path())?;
        db.pragma_update(None, "journal_mode", "OFF")?;
        set_cache(&db, READING_CACHE)?;
        copy(&self.db, &mut db)?;
        drop(db);
        unfinished.as_file().sync_all()?;
        unfinished.persist(folder.join(name)).map_err(|failure| failure.error)?;
        Ok(())
    }

    /// The backup of a history that was damaged or lost, until it is imported or declined.
    pub fn offered_backup(&self) -> Result<Option<AutomaticBackup>> {
        let name: Option<String> =
            self.db.query_row("SELECT offered_backup FROM state", [], |row| row.get(0))?;
        let path = name.map(|name| self.folder.join(FOLDER).join(name));
        Ok(path.filter(|path| path.exists()).and_then(AutomaticBackup::at))
    }

    pub fn decline_backup(&mut self) -> Result<()> {
        self.write(|db| Ok(db.execute_batch("UPDATE state SET offered_backup = NULL")?))
    }
}
