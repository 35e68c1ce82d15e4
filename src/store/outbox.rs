//! Solves on their way into the history.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use chrono::Timelike;
use engine::Solve;

use crate::backup::{self, Item};
use crate::{Database, Entry, Error, Result, SolveId, Store, write_file};

/// Holds each solve until the history has taken it. Meanwhile the solve is also in a spare file of
/// its own in each of some folders, which may lie on a disk that works, and outlasts the process.
///
/// One thread delivers. Others can push and keep safe even while that waits for the database.
pub struct Outbox {
    folders: Vec<PathBuf>,
    /// The start of the spare files' names, which tells the history that they belong to.
    prefix: String,
    /// This is never locked while a file or the database is used.
    waiting: Mutex<Vec<Receipt>>,
}

/// Tells what became of one solve.
#[derive(Clone)]
pub struct Receipt(Arc<Pending>);

struct Pending {
    entry: Entry,
    id: OnceLock<SolveId>,
    /// Writing a spare file has been tried, in vain.
    lacks_spare: AtomicBool,
}

impl Receipt {
    fn new(entry: Entry) -> Self {
        Self(Arc::new(Pending { entry, id: OnceLock::new(), lacks_spare: false.into() }))
    }

    /// Gives `None` until the solve is stored.
    pub fn id(&self) -> Option<SolveId> {
        self.0.id.get().copied()
    }

    /// Whether the solve would end with the process.
    pub fn is_at_risk(&self) -> bool {
        self.id().is_none() && self.0.lacks_spare.load(Ordering::Relaxed)
    }
}

/// What an attempt to store the waiting solves came to.
#[derive(Debug, Default)]
pub struct Delivery {
    pub stored: usize,
    pub waiting: usize,
    /// Why they wait.
    pub failure: Option<Error>,
}

impl Outbox {
    pub fn new(folders: Vec<PathBuf>, prefix: String) -> Self {
        Self { folders, prefix, waiting: Mutex::default() }
    }

    /// Does not block.
    pub fn push(&self, solve: Solve) -> Receipt {
        let receipt = Receipt::new(Entry::new(solve));
        self.waiting().push(receipt.clone());
        receipt
    }

    /// Writes a solve's spare files, and fails if it is neither in one of them nor stored.
    pub fn keep_safe(&self, receipt: &Receipt) -> Result<()> {
        let ending = format!("-{:x}.json", receipt.0.entry.uid);
        // The number keeps the solves in order, whatever the clock does.
        let name = format!("{}-{:06}{ending}", self.prefix, self.files().len());
        let written = self.folders.iter().map(|folder| {
            fs::create_dir_all(folder)?;
            write_file(&folder.join(&name), |out| {
                let mut writer = backup::Writer::new(out, &[])?;
                writer.add(&receipt.0.entry)?;
                writer.finish()
            })
        });
        let written = written.reduce(Result::or).unwrap_or(Err(Error::ReadOnly));
        if receipt.id().is_some() {
            self.folders.iter().for_each(|folder| _ = fs::remove_file(folder.join(&name)));
            return Ok(());
        }
        // A later failure does not take away the file that an earlier attempt wrote.
        let is_own = |file: &PathBuf| file.to_string_lossy().ends_with(&ending);
        let lacks_spare = written.is_err() && !self.files().iter().any(is_own);
        receipt.0.lacks_spare.store(lacks_spare, Ordering::Relaxed);
        written
    }

    /// Stores the solves that any process left in spare files, and then this one's. A solve that
    /// fails does not hold up the next.
    pub fn deliver(&self, database: &Database) -> Delivery {
        let own = self.waiting().clone();
        let mut queue: Vec<(Option<PathBuf>, Receipt)> = Vec::new();
        for file in self.files() {
            for entry in read(&file, database).unwrap_or_default() {
                queue.push((Some(file.clone()), Receipt::new(entry)));
            }
        }
        // This process's own solves go last, in the order in which they were pushed.
        queue.extend(own.iter().map(|receipt| (None, receipt.clone())));
        queue.sort_by_key(|(_, each)| {
            own.iter().position(|own| own.0.entry.uid == each.0.entry.uid)
        });
        let mut delivery = Delivery::default();
        for copies in queue.chunk_by(|(_, one), (_, other)| one.0.entry.uid == other.0.entry.uid) {
            let (file, receipt) = &copies[0];
            // Release 0.1 kept all waiting solves in one file, under ids that it never stored.
            let has_own_uid =
                !file.iter().any(|file| file.ends_with(self.prefix.clone() + ".json"));
            let add = |store: &mut Store| match store.played_at_same_moment(&receipt.0.entry)? {
                Some(id) if !has_own_uid => Ok(id),
                _ => store.add_once(&receipt.0.entry),
            };
            // Most failures concern the whole history, and would only be met again.
            let is_worth_trying =
                matches!(delivery.failure, None | Some(Error::Other(_) | Error::DiskFull));
            match is_worth_trying.then(|| database.with(add)) {
                Some(Ok(id)) => {
                    copies.iter().for_each(|(_, copy)| _ = copy.0.id.set(id));
                    delivery.stored += 1;
                    continue;
                }
                Some(Err(error)) => delivery.failure = Some(error),
                None => {}
            }
            delivery.waiting += 1;
        }
        let is_done = |file| queue.iter().all(|(other, each)| other != file || each.id().is_some());
        let done = queue.iter().map(|(file, _)| file).filter(|&file| is_done(file));
        done.flatten().for_each(|file| _ = fs::remove_file(file));
        self.waiting().retain(|receipt| receipt.id().is_none());
        delivery
    }

    /// The solves of this process that are not stored yet.
    pub fn receipts(&self) -> Vec<Receipt> {
        self.waiting().clone()
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Receipt>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The spare files in all folders, oldest first.
    fn files(&self) -> Vec<PathBuf> {
        let files = self.folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let is_spare =
            |file: &fs::DirEntry| file.file_name().to_string_lossy().starts_with(&self.prefix);
        let mut files: Vec<_> = files.filter(is_spare).map(|file| file.path()).collect();
        files.sort_by(|one, other| one.file_name().cmp(&other.file_name()));
        files
    }
}

/// Fails unless all of the file can be read, so that it is never removed with a solve in it.
fn read(file: &PathBuf, database: &Database) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    backup::read(&File::open(file)?, database.registry(), &mut |_| true, |_, item| {
        if let Item::Solve(entry) = item? {
            entries.push(*entry);
        }
        Ok(())
    })?;
    Ok(entries)
}

impl Store {
    fn played_at_same_moment(&self, solve: &Solve) -> Result<Option<SolveId>> {
        let query = "SELECT id FROM solves WHERE category IN (SELECT id FROM categories)
                     AND (dnf, practice, time_ms, day, second) = (0, ?, ?, ?, ?)";
        let day = solve.day.map(|day| day.to_epoch_days());
        let second = solve.time_of_day.map(|time| time.num_seconds_from_midnight());
        Ok(self.number(query, (solve.marks.practice, solve.time, day, second))?.map(SolveId))
    }
}
