//! Solves on their way into the history.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use chrono::NaiveDateTime;
use engine::{Registry, Solve};

use crate::export::write_file;
use crate::{Result, SolveId, Store, backup};

/// Holds solves for as long as the history cannot take them. Meanwhile they are also kept as a
/// backup in spare files, which may lie on a disk that works, and so outlast the process.
///
/// One thread delivers. Others can push and keep safe even while that waits for the database.
pub struct Outbox {
    spare_files: Vec<PathBuf>,
    registry: Registry,
    /// Never locked while a file or the database is used.
    waiting: Mutex<VecDeque<Arc<Waiting>>>,
    /// Locked while the spare files are used. `None` until they have been read.
    has_spare_files: Mutex<Option<bool>>,
}

struct Waiting {
    solve: Solve,
    finished: NaiveDateTime,
    /// An earlier process may have ended between storing it and removing the spare files.
    may_be_stored: bool,
    id: OnceLock<SolveId>,
}

/// Tells what became of one solve.
pub struct Receipt(Arc<Waiting>);

impl Receipt {
    /// `None` until the solve is stored.
    pub fn id(&self) -> Option<SolveId> {
        self.0.id.get().copied()
    }
}

impl Outbox {
    /// Touches no file. The solves that an earlier process left in the spare files are read when
    /// first needed.
    pub fn new(spare_files: Vec<PathBuf>, registry: &Registry) -> Self {
        let (waiting, has_spare_files) = Default::default();
        Self { spare_files, registry: registry.clone(), waiting, has_spare_files }
    }

    pub fn waiting(&self) -> usize {
        drop(self.lock_spare_files());
        lock(&self.waiting).len()
    }

    /// Does not block. `finished` is the local date and time.
    pub fn push(&self, solve: Solve, finished: NaiveDateTime) -> Receipt {
        let new = Arc::new(Waiting { solve, finished, may_be_stored: false, id: OnceLock::new() });
        lock(&self.waiting).push_back(new.clone());
        Receipt(new)
    }

    /// Stores the waiting solves in order, and returns the id of the last.
    pub fn deliver(&self, store: &mut Store) -> Result<Option<SolveId>> {
        drop(self.lock_spare_files());
        let first = || lock(&self.waiting).front().cloned();
        let mut last = None;
        while let Some(Waiting { solve, finished, may_be_stored, id }) = first().as_deref() {
            if !(*may_be_stored && store.holds(solve, *finished)?) {
                let added = store.add(solve, *finished)?;
                last = Some(*id.get_or_init(|| added));
            }
            lock(&self.waiting).pop_front();
        }
        let mut has_files = self.lock_spare_files();
        // A solve that has come meanwhile may be in them.
        if first().is_none() && has_files.replace(false) == Some(true) {
            self.spare_files.iter().for_each(|file| _ = fs::remove_file(file));
        }
        Ok(last)
    }

    /// Writes the waiting solves to each spare file that can be written, and fails if none can.
    pub fn keep_safe(&self) -> Result<()> {
        let mut has_files = self.lock_spare_files();
        let waiting = lock(&self.waiting).clone();
        if waiting.is_empty() {
            return Ok(());
        }
        let mut copy = Store::in_memory(None)?;
        for each in waiting {
            copy.add(&each.solve, each.finished)?;
        }
        let written = self.spare_files.iter().map(|file| {
            _ = file.parent().map(fs::create_dir_all);
            write_file(file, |out| backup::write(&copy, out, &mut |_| true))
        });
        written.reduce(Result::or).transpose()?;
        *has_files = Some(true);
        Ok(())
    }

    /// The first call puts what the spare files hold at the head of the queue.
    fn lock_spare_files(&self) -> MutexGuard<'_, Option<bool>> {
        let mut has_files = lock(&self.has_spare_files);
        has_files.get_or_insert_with(|| {
            let files = self.spare_files.iter().filter_map(|file| fs::read(file).ok());
            let lists = files.filter_map(|bytes| read(&bytes, &self.registry));
            let left = lists.max_by_key(Vec::len).unwrap_or_default();
            let (any, mut waiting) = (!left.is_empty(), lock(&self.waiting));
            left.into_iter().rev().for_each(|each| waiting.push_front(Arc::new(each)));
            any
        });
        has_files
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read(bytes: &[u8], registry: &Registry) -> Option<Vec<Waiting>> {
    let batch = backup::read_json(bytes, None, registry, &mut |_| true).ok()?;
    let waiting = batch.solves().zip(&batch.records).map(|((category, entry), record)| {
        let (time, moves, marks) = (entry.time, entry.moves, entry.marks);
        Some(Waiting {
            solve: Solve {
                category,
                time,
                moves,
                marks,
                puzzles: record.puzzles().ok()?,
                ..Solve::default()
            },
            finished: entry.day?.and_time(entry.time_of_day?),
            may_be_stored: true,
            id: OnceLock::new(),
        })
    });
    Some(waiting.flatten().collect())
}
