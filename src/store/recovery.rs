//! The files from which a history can be restored: automatic backups, and damaged databases.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local, NaiveDate};
use rusqlite::Connection;

use crate::{Error, Result, connection, write_file};

const BACKUPS: &str = "backups";
const ROTATING_BACKUPS: usize = 3;

/// Lists the files of a lost history, one to a line, until they are restored or declined. It lies
/// outside the database so that a second loss adds to the first.
const OFFER: &str = "restore.txt";

/// A database such as `backups/12-2026-05-01.db`, which can be imported like any other backup.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AutomaticBackup {
    /// This tells the newest even if the clock was set back.
    number: u64,
    pub day: NaiveDate,
    pub path: PathBuf,
}

impl AutomaticBackup {
    fn at(path: PathBuf) -> Option<Self> {
        let (name, _) = path.file_name()?.to_str()?.strip_suffix("db")?.split_once('.')?;
        let (number, day) = name.split_once('-')?;
        Some(Self { number: number.parse().ok()?, day: day.parse().ok()?, path })
    }

    /// A backup that was once offered is named `….kept.db`, and is never removed.
    fn kept_path(&self) -> PathBuf {
        self.path.with_file_name(format!("{}-{}.kept.db", self.number, self.day))
    }
}

/// The automatic backups, newest first.
fn backups(folder: &Path) -> Vec<AutomaticBackup> {
    let files = fs::read_dir(folder.join(BACKUPS)).into_iter().flatten().flatten();
    let mut backups: Vec<_> = files.filter_map(|file| AutomaticBackup::at(file.path())).collect();
    backups.sort_by(|one, other| other.cmp(one));
    backups
}

/// Checks and copies the database, if the last copy is from another day or a tenth smaller.
pub fn back_up_if_due(folder: &Path, db: &Connection, today: NaiveDate) -> Result<()> {
    let (size, has_solves): (u64, bool) = db.query_row(
        "SELECT page_count * page_size, EXISTS (SELECT * FROM solves)
         FROM pragma_page_count, pragma_page_size",
        [],
        |row| row.try_into(),
    )?;
    let earlier = backups(folder);
    let is_fresh = earlier.first().is_some_and(|last| {
        last.day == today && fs::metadata(&last.path).is_ok_and(|copy| copy.len() > size / 10 * 9)
    });
    if is_fresh || !has_solves {
        return Ok(());
    }
    let number = earlier.first().map_or(1, |last| last.number.saturating_add(1));
    let path = backup_folder(folder)?.join(format!("{number}-{today}.db"));
    write_file(&path, |out| {
        connection::check(db)?;
        // SQLite must make the copy: closing any other handle on its file would drop its locks.
        let copy = tempfile::NamedTempFile::new_in(folder)?;
        let mut target = Connection::open(copy.path())?;
        target.execute_batch("PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE")?;
        let mut copy = copy.into_file();
        match rusqlite::backup::Backup::new(db, &mut target)?.step(-1)? {
            rusqlite::backup::StepResult::Done => Ok(std::io::copy(&mut copy, out)?),
            _ => Err(Error::Busy),
        }
    })?;
    let rotating = earlier.iter().filter(|old| old.path != old.kept_path());
    rotating.skip(ROTATING_BACKUPS - 1).for_each(|old| _ = fs::remove_file(&old.path));
    Ok(())
}

pub fn backup_folder(folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder.join(BACKUPS))?;
    Ok(folder.join(BACKUPS))
}

/// The first of `stem-1.extension`, `stem-2.extension` and so on that is not in the folder.
pub fn free_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut names = (1_u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// Moves a damaged database to a free name, and offers it if it still opens.
pub fn set_aside(folder: &Path, database: &Path) -> Result<PathBuf> {
    let aside = free_name(folder, "history-damaged", "db");
    let copy = connection::open_copy(database);
    if !matches!(copy.and_then(|copy| connection::version(&copy)), Ok(0) | Err(Error::Damaged)) {
        offer(folder, &aside)?;
    }
    // The journal goes first, so that no new database can meet it.
    let moves = connection::parts(database).into_iter().zip(connection::parts(&aside)).rev();
    moves.filter(|(part, _)| part.exists()).try_for_each(|(part, new)| fs::rename(part, new))?;
    Ok(aside)
}

/// Offers the newest sound backup of those that `is_wanted`, and takes it out of the rotation.
pub fn offer_backup(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<()> {
    let is_sound = |backup: &&AutomaticBackup| {
        connection::open_copy(&backup.path).is_ok_and(|copy| {
            matches!(connection::version(&copy), Ok(1..)) && connection::check(&copy).is_ok()
        })
    };
    if let Some(backup) = backups(folder).iter().filter(|each| is_wanted(&each.path)).find(is_sound)
    {
        fs::rename(&backup.path, backup.kept_path())?;
        offer(folder, &backup.kept_path())?;
    }
    Ok(())
}

fn offer(folder: &Path, file: &Path) -> Result<()> {
    let earlier = fs::read_to_string(folder.join(OFFER)).unwrap_or_default();
    let name = file.strip_prefix(folder).unwrap_or(file).display();
    Ok(write_file(&folder.join(OFFER), |out| writeln!(out, "{earlier}{name}"))?)
}

/// The files on offer: the backups, oldest first, and then the damaged databases.
pub fn offered_files(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join(OFFER)).unwrap_or_default();
    let mut files: Vec<_> = list.lines().map(|name| folder.join(name)).collect();
    files.retain(|file| file.is_file());
    files.sort_by_key(|file| !file.starts_with(folder.join(BACKUPS)));
    files
}

/// The file that stands for all those on offer. A damaged one is dated by its last change.
pub fn offered_backup(folder: &Path) -> Option<AutomaticBackup> {
    let path = offered_files(folder).into_iter().next()?;
    let changed = DateTime::<Local>::from(fs::metadata(&path).ok()?.modified().ok()?);
    let damaged = AutomaticBackup { number: 0, day: changed.date_naive(), path: path.clone() };
    AutomaticBackup::at(path).or(Some(damaged))
}

pub fn withdraw_offer(folder: &Path) -> Result<()> {
    let list = folder.join(OFFER);
    Ok(if list.exists() { fs::remove_file(list) } else { Ok(()) }?)
}
