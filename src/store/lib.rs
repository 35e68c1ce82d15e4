//! The history of solves: SQLite, import and export.
//!
//! Every call blocks, so the window makes them on other threads. Any number of [`Store`]s, in
//! any number of processes, may be open on one folder; a [`Keeper`] looks after one.

pub mod export;
pub mod formats;
pub mod import;

mod backup;
mod blocks;
mod categories;
mod database;
mod entry;
mod error;
mod file;
mod outbox;
mod packing;
mod ranking;
mod series;
mod sessions;
mod solves;

pub use database::{AutomaticBackup, Keeper, Store};
pub use entry::{Entry, SolveId};
pub use error::{Error, Result};
pub use file::write_file;
pub use outbox::{Outbox, Receipt};
pub use ranking::Counts;
pub use series::{Scope, Series};
pub use sessions::{Session, SessionId};
pub use solves::{Deleted, StoredSolve};

/// Is told how much of some long work is done, from 0 to 1, and cancels by returning false.
pub type Progress<'a> = &'a mut dyn FnMut(f64) -> bool;

/// Reports on every so many of `total` items.
fn report(progress: Progress, index: usize, total: usize) -> Result<()> {
    let called_off = index.is_multiple_of(2048) && !progress(index as f64 / total as f64);
    if called_off { Err(Error::Cancelled) } else { Ok(()) }
}
