//! Solves on their way into the history.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use chrono::Timelike;
use engine::Solve;

use crate::spare_files::{self, SpareFiles};
use crate::{Database, Entry, Error, Result, SolveId, Store};

/// Holds each solve until the history has taken it. Meanwhile the solve is also in a spare file,
/// which outlasts the process.
///
/// One thread delivers. Others can push and keep safe even while that one waits for the database.
pub struct Outbox {
    files: SpareFiles,
    /// The solves of this process. The lock is never held while a file or the database is used.
    waiting: Mutex<Vec<Receipt>>,
    /// The uids of the solves that were taken back. Another thread may still be writing the spare file
    /// of one, and a delivery must not take that file for another process's.
    withdrawn: Mutex<HashSet<i64>>,
}

/// Tells what became of one solve.
#[derive(Clone)]
pub struct Receipt(Arc<Pending>);

#[derive(Default)]
struct Pending {
    entry: Entry,
    id: OnceLock<SolveId>,
    /// Writing a spare file has been tried, in vain.
    lacks_spare: AtomicBool,
}

impl Receipt {
    fn new(entry: Entry) -> Self {
        Self(Arc::new(Pending { entry, ..Pending::default() }))
    }

    /// Gives `None` until the solve is stored.
    pub fn id(&self) -> Option<SolveId> {
        self.0.id.get().copied()
    }

    /// Whether the solve would end with the process.
    pub fn is_at_risk(&self) -> bool {
        self.id().is_none() && self.0.lacks_spare.load(Ordering::Relaxed)
    }

    fn entry(&self) -> &Entry {
        &self.0.entry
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
    /// A spare file goes into the first of `folders` that takes it, so none of them may be a folder
    /// that the system empties. `prefix` starts the files' names, and tells whose they are.
    pub fn new(folders: Vec<PathBuf>, prefix: String) -> Self {
        Self {
            files: SpareFiles { folders, prefix },
            waiting: Mutex::default(),
            withdrawn: Mutex::default(),
        }
    }

    /// Does not block.
    pub fn push(&self, solve: Solve) -> Receipt {
        self.push_entry(Entry::new(solve))
    }

    /// Like [`Outbox::push`], for a caller that needs to find the solve again, even after a restart.
    /// Of all solves with one uid, only the first is stored.
    pub fn push_as(&self, uid: i64, solve: Solve) -> Receipt {
        self.push_entry(Entry { uid, ..Entry::new(solve) })
    }

    fn push_entry(&self, entry: Entry) -> Receipt {
        let receipt = Receipt::new(entry);
        self.waiting().push(receipt.clone());
        receipt
    }

    /// Writes a solve's spare file, and fails if the solve is neither in one nor stored.
    pub fn keep_safe(&self, receipt: &Receipt) -> Result<()> {
        let written = self.files.write(receipt.entry());

        // A delivery or a withdrawal may have overtaken the writing.
        if receipt.id().is_some() || self.withdrawn().contains(&receipt.entry().uid) {
            self.files.remove(receipt.entry().uid);
            return Ok(());
        }

        receipt.0.lacks_spare.store(written.is_err(), Ordering::Relaxed);
        written
    }

    /// Stores the solves that other processes left in spare files, and then this one's. A solve
    /// that fails does not hold up the next.
    pub fn deliver(&self, database: &Database) -> Delivery {
        let mut delivery = Delivery::default();

        for receipt in self.queue(database) {
            // Other failures concern the whole history, and would only be met again.
            if matches!(delivery.failure, None | Some(Error::Other(_) | Error::DiskFull)) {
                match database.with(|store| store.add_once(receipt.entry())) {
                    Ok(id) => _ = receipt.0.id.set(id),
                    Err(error) => delivery.failure = Some(error),
                }
            }

            if receipt.id().is_some() {
                self.files.remove(receipt.entry().uid);
                delivery.stored += 1;
                continue;
            }

            delivery.waiting += 1;
            if receipt.is_at_risk() {
                _ = self.keep_safe(&receipt);
            }
        }

        self.waiting().retain(|receipt| receipt.id().is_none());
        delivery
    }

    /// Takes a solve back, whether it waits or is stored. Call it on the thread that delivers.
    pub fn withdraw(&self, uid: i64, database: &Database) -> Result<()> {
        self.withdrawn().insert(uid);
        self.waiting().retain(|receipt| receipt.entry().uid != uid);
        self.files.remove(uid);

        database.with(|store| {
            if let Some(id) = store.id_of_uid(uid)? {
                store.delete(id)?;
            }
            Ok(())
        })
    }

    /// Whether a solve waits or is stored.
    pub fn has(&self, uid: i64, database: &Database) -> Result<bool> {
        if self.entries(database).iter().any(|entry| entry.uid == uid) {
            return Ok(true);
        }
        database.with(|store| Ok(store.id_of_uid(uid)?.is_some()))
    }

    /// The solves of this process that are not stored yet.
    pub fn receipts(&self) -> Vec<Receipt> {
        self.waiting().clone()
    }

    /// The solves of any process that are not known to be stored, oldest first.
    pub fn entries(&self, database: &Database) -> Vec<Entry> {
        self.queue(database).iter().map(|receipt| receipt.entry().clone()).collect()
    }

    /// Takes over the spare files that earlier releases left in other folders. A file is removed
    /// only when all its solves are safe here.
    pub fn take_over(&self, old_folders: Vec<PathBuf>, database: &Database) {
        let old = SpareFiles { folders: old_folders, prefix: self.files.prefix.clone() };
        // Those releases wrote a copy of each file into every folder.
        let mut taken = HashMap::new();

        for file in old.list() {
            let Ok(entries) = self.read_old_file(&file, database) else { continue };

            let mut is_all_safe = true;
            for entry in entries {
                let receipt = taken.entry(entry.uid).or_insert_with(|| self.push_entry(entry));
                is_all_safe &= self.keep_safe(receipt).is_ok();
            }
            if is_all_safe {
                _ = fs::remove_file(file);
            }
        }
    }

    fn read_old_file(&self, file: &Path, database: &Database) -> Result<Vec<Entry>> {
        let entries = spare_files::read(file, database.registry())?;
        if !file.ends_with(format!("{}.json", self.files.prefix)) {
            return Ok(entries);
        }

        // The first release kept all waiting solves in this one file, under ids that it never
        // stored, so only its moment tells that a solve has already arrived.
        let store = database.open()?;
        let mut unstored = Vec::new();
        for entry in entries {
            if !store.has_solve_at_same_moment(&entry)? {
                unstored.push(entry);
            }
        }
        Ok(unstored)
    }

    /// Each waiting solve once: those of other processes, and then this one's in the order of play.
    fn queue(&self, database: &Database) -> Vec<Receipt> {
        let files = self.files.list();
        // These are listed second, so that every file of this process has its receipt among them.
        let own = self.receipts();

        let mut queue: Vec<Receipt> = Vec::new();
        for file in files {
            for entry in spare_files::read(&file, database.registry()).unwrap_or_default() {
                let is_known = own.iter().chain(&queue).any(|each| each.entry().uid == entry.uid);
                if !is_known && !self.withdrawn().contains(&entry.uid) {
                    queue.push(Receipt::new(entry));
                }
            }
        }
        queue.extend(own);
        queue
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Receipt>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn withdrawn(&self) -> MutexGuard<'_, HashSet<i64>> {
        self.withdrawn.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store {
    fn has_solve_at_same_moment(&self, solve: &Solve) -> Result<bool> {
        // Naming every category lets SQLite use the index of times.
        let query = "SELECT id FROM solves WHERE category IN (SELECT id FROM categories)
                     AND (dnf, practice, time_ms, day, second) = (0, ?, ?, ?, ?)";
        let day = solve.day.map(|day| day.to_epoch_days());
        let second = solve.time_of_day.map(|time| time.num_seconds_from_midnight());
        let found = self.number(query, (solve.marks.practice, solve.time, day, second))?;
        Ok(found.is_some())
    }
}
