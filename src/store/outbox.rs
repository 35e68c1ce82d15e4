//! Solves on their way into the history.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;

use chrono::NaiveDateTime;
use engine::{Registry, Solve};

use crate::export::write_file;
use crate::{Result, SolveId, Store, backup};

/// Holds solves for as long as the history cannot take them. Meanwhile they are also kept as a
/// backup in spare files, which may lie on a disk that works, and so outlast the process.
pub struct Outbox {
    spare_files: Vec<PathBuf>,
    waiting: VecDeque<Waiting>,
    has_spare_files: bool,
}

struct Waiting {
    solve: Solve,
    finished: NaiveDateTime,
    /// An earlier process may have ended between storing it and removing the spare files.
    may_be_stored: bool,
}

impl Outbox {
    /// Starts with the solves that an earlier process left in the spare files.
    pub fn new(spare_files: Vec<PathBuf>, registry: &Registry) -> Self {
        let files = spare_files.iter().filter_map(|file| read(&fs::read(file).ok()?, registry));
        let waiting = files.max_by_key(VecDeque::len).unwrap_or_default();
        Self { spare_files, has_spare_files: !waiting.is_empty(), waiting }
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// `finished` is the local date and time.
    pub fn push(&mut self, solve: Solve, finished: NaiveDateTime) {
        self.waiting.push_back(Waiting { solve, finished, may_be_stored: false });
    }

    /// Stores the waiting solves in order, and returns the id of the last.
    pub fn deliver(&mut self, store: &mut Store) -> Result<Option<SolveId>> {
        let mut last = None;
        while let Some(Waiting { solve, finished, may_be_stored }) = self.waiting.front() {
            if !(*may_be_stored && store.holds(solve, *finished)?) {
                last = Some(store.add(solve, *finished)?);
            }
            self.waiting.pop_front();
        }
        if std::mem::take(&mut self.has_spare_files) {
            self.spare_files.iter().for_each(|file| _ = fs::remove_file(file));
        }
        Ok(last)
    }

    /// Writes the waiting solves to each spare file that can be written.
    pub fn keep_safe(&mut self) -> Result<()> {
        let mut copy = Store::in_memory(None)?;
        for Waiting { solve, finished, .. } in &self.waiting {
            copy.add(solve, *finished)?;
        }
        for file in &self.spare_files {
            _ = file.parent().map(fs::create_dir_all);
            let written = write_file(file, |out| backup::write(&copy, out, &mut |_| true));
            self.has_spare_files |= written.is_ok();
        }
        Ok(())
    }
}

fn read(bytes: &[u8], registry: &Registry) -> Option<VecDeque<Waiting>> {
    let batch = backup::read_json(bytes, registry, &mut |_| true).ok()?;
    let waiting = batch.solves().zip(&batch.records).map(|((category, entry), record)| {
        let (time, moves, marks) = (entry.time, entry.moves?, entry.marks);
        Some(Waiting {
            solve: Solve { category, time, moves, marks, puzzles: record.puzzles().ok()? },
            finished: entry.day?.and_time(entry.time_of_day?),
            may_be_stored: true,
        })
    });
    Some(waiting.flatten().collect())
}
