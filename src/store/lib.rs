//! The history of solves: SQLite, import and export.
//!
//! Every call blocks, so the window makes them on other threads. Any number of threads and
//! processes may use one [`Database`].

pub mod export;
pub mod formats;
pub mod import;

mod backup;
mod bests;
mod categories;
mod clearing;
mod connection;
mod database;
mod drill_tries;
mod entry;
mod error;
mod file;
mod outbox;
mod packing;
mod progress;
mod queries;
mod recovery;
mod rows;
mod sentences;
mod sessions;
mod solves;
mod spare_files;
mod stars;
mod turn;

pub use bests::{BEST_SPANS, BestAverage, Milestones, PersonalBests, SessionSeries};
pub use clearing::{Cleared, Group};
pub use database::{Database, Store};
pub use drill_tries::{DrillOrigin, DrillTry};
pub use entry::{Entry, SessionId, SolveId};
pub use error::{Error, Result};
pub use file::write_file;
pub use outbox::{Delivery, Outbox, Receipt};
pub use progress::Progress;
pub use queries::{Counts, Scope, Selection, Series};
pub use recovery::AutomaticBackup;
pub use sessions::Session;
pub use solves::Deleted;
pub use stars::Award;
