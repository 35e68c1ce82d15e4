//! Import: a file is [read](Batch::read) into a batch, which is [merged](crate::Store::import)
//! into the history in one transaction that can be undone.

mod batch;
mod matching;
mod merge;

pub use batch::{Batch, Input};
pub use merge::{ImportId, Report, Undone};
