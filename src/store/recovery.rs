//! The files from which a history can be restored: automatic backups, and damaged databases.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local, NaiveDate};
use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use crate::{Error, Result, connection, write_file};

const BACKUPS: &str = "backups";
const ROTATING_BACKUPS: usize = 3;

/// Lists the files of a lost history, one to a line, until they are restored or declined. It lies
/// outside the database so that a second loss adds to the first.
const OFFER: &str = "restore.txt";

/// A database such as `backups/12-2026-05-01.db`, which can be imported like any other backup.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AutomaticBackup {
    /// The highest number is the newest backup, even if the clock was set back.
    number: u64,
    pub day: NaiveDate,
    pub path: PathBuf,
}

impl AutomaticBackup {
    /// Gives `None` unless the file is named like a backup.
    fn at(path: &Path) -> Option<Self> {
        let stem = path.file_name()?.to_str()?.strip_suffix(".db")?;
        let (number, day) = stem.trim_end_matches(".kept").split_once('-')?;
        Some(Self { number: number.parse().ok()?, day: day.parse().ok()?, path: path.to_owned() })
    }

    /// A backup that was once offered is named `….kept.db`, and is never removed.
    fn kept_path(&self) -> PathBuf {
        self.path.with_file_name(format!("{}-{}.kept.db", self.number, self.day))
    }

    fn is_sound(&self) -> bool {
        let Ok(copy) = connection::open_copy(&self.path) else { return false };
        matches!(connection::version(&copy), Ok(1..)) && connection::check(&copy).is_ok()
    }

    /// Whether it can stand for a database that has `size` bytes today.
    fn is_fresh(&self, today: NaiveDate, size: u64) -> bool {
        let Ok(file) = fs::metadata(&self.path) else { return false };
        self.day == today && file.len() > size / 10 * 9
    }
}

/// The automatic backups, newest first.
fn backups(folder: &Path) -> Vec<AutomaticBackup> {
    let Ok(files) = fs::read_dir(folder.join(BACKUPS)) else { return Vec::new() };
    let mut backups: Vec<_> =
        files.flatten().filter_map(|file| AutomaticBackup::at(&file.path())).collect();
    backups.sort_by(|one, other| other.cmp(one));
    backups
}

/// Checks and copies the database, if the last copy is from another day or a tenth smaller.
pub fn back_up_if_due(folder: &Path, db: &Connection, today: NaiveDate) -> Result<()> {
    let (size, has_results): (u64, bool) = db.query_row(
        "SELECT page_count * page_size, EXISTS (SELECT * FROM solves)
            OR EXISTS (SELECT * FROM awards) OR EXISTS (SELECT * FROM drill_tries)
         FROM pragma_page_count, pragma_page_size",
        [],
        |row| row.try_into(),
    )?;
    let earlier = backups(folder);
    let newest = earlier.first();
    if !has_results || newest.is_some_and(|newest| newest.is_fresh(today, size)) {
        return Ok(());
    }

    let number = newest.map_or(1, |newest| newest.number.saturating_add(1));
    let path = backup_folder(folder)?.join(format!("{number}-{today}.db"));
    write_file(&path, |out| {
        connection::check(db)?;
        copy_database(db, folder, out)
    })?;

    let rotating = earlier.iter().filter(|old| old.path != old.kept_path());
    for old in rotating.skip(ROTATING_BACKUPS - 1) {
        _ = fs::remove_file(&old.path);
    }
    Ok(())
}

/// SQLite has to make the copy, because closing any other handle on its file would drop its locks.
fn copy_database(db: &Connection, folder: &Path, out: &mut dyn Write) -> Result<()> {
    let copy = tempfile::NamedTempFile::new_in(folder)?;
    let mut target = Connection::open(copy.path())?;
    target.execute_batch("PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE")?;
    // The copy loses its name before it is filled, so that a kill leaves nothing behind.
    let mut copy = copy.into_file();

    if Backup::new(db, &mut target)?.step(-1)? != StepResult::Done {
        return Err(Error::Busy);
    }
    io::copy(&mut copy, out)?;
    Ok(())
}

pub fn backup_folder(folder: &Path) -> Result<PathBuf> {
    let backups = folder.join(BACKUPS);
    fs::create_dir_all(&backups)?;
    Ok(backups)
}

/// The first of `stem-1.extension`, `stem-2.extension` and so on that is not in the folder.
pub fn free_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut names = (1_u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// Reads all of a database afresh, and compares its indexes with its tables.
pub fn check_thoroughly(database: &Path) -> Result<()> {
    let db = connection::open(database)?;
    connection::version(&db)?;

    // SQLite marks a broken structure with stars. It also lists bad values, which are no damage.
    let query = "SELECT EXISTS (SELECT * FROM pragma_integrity_check
                 WHERE integrity_check LIKE '***%' OR integrity_check LIKE '%index%')";
    let is_damaged = db.query_row(query, [], |row| row.get(0))?;
    if is_damaged { Err(Error::Damaged) } else { Ok(()) }
}

/// Moves a damaged database to a free name, and offers it if it still opens.
pub fn set_aside(folder: &Path, database: &Path) -> Result<PathBuf> {
    let aside = free_name(folder, "history-damaged", "db");

    let version = connection::open_copy(database).and_then(|copy| connection::version(&copy));
    let yields_nothing = matches!(version, Ok(0) | Err(Error::Damaged));
    if !yields_nothing {
        offer(folder, &aside)?;
    }

    // The journal goes first, so that no new database can meet it.
    let moves = connection::parts(database).into_iter().zip(connection::parts(&aside));
    for (part, new_name) in moves.rev() {
        if part.exists() {
            fs::rename(part, new_name)?;
        }
    }
    Ok(aside)
}

/// Offers the newest sound backup of those that `is_wanted`, and takes it out of the rotation.
pub fn offer_backup(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<()> {
    for backup in backups(folder) {
        if is_wanted(&backup.path) && backup.is_sound() {
            fs::rename(&backup.path, backup.kept_path())?;
            return offer(folder, &backup.kept_path());
        }
    }
    Ok(())
}

fn offer(folder: &Path, file: &Path) -> Result<()> {
    let list = folder.join(OFFER);
    let earlier = fs::read_to_string(&list).unwrap_or_default();
    let name = file.strip_prefix(folder).unwrap_or(file).display();
    Ok(write_file(&list, |out| writeln!(out, "{earlier}{name}"))?)
}

/// The files on offer: the backups, oldest first, and then the damaged databases.
pub fn offered_files(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join(OFFER)).unwrap_or_default();
    let mut files: Vec<_> = list.lines().map(|name| folder.join(name)).collect();
    files.retain(|file| file.is_file());
    files.sort_by_key(|file| !file.starts_with(folder.join(BACKUPS)));
    files
}

/// The file that stands for all those on offer.
pub fn offered_backup(folder: &Path) -> Option<AutomaticBackup> {
    let path = offered_files(folder).into_iter().next()?;
    if let Some(backup) = AutomaticBackup::at(&path) {
        return Some(backup);
    }

    // A damaged database has no date in its name, so it is dated by its last change.
    let changed = DateTime::<Local>::from(fs::metadata(&path).ok()?.modified().ok()?);
    Some(AutomaticBackup { number: 0, day: changed.date_naive(), path })
}

pub fn withdraw_offer(folder: &Path) -> Result<()> {
    let list = folder.join(OFFER);
    if list.exists() {
        fs::remove_file(list)?;
    }
    Ok(())
}
