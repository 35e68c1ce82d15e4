//! Import: a file is [read](Batch::read) into a batch, which is [merged](crate::Store::import)
//! into the history in one transaction that can be undone.
//!
//! A merge takes three steps. `matching` finds the solves that the history has already, `placing`
//! gives each solve its session and its turn, and `merge` writes the result.

mod amend;
mod batch;
mod input;
mod matching;
mod merge;
mod order;
mod placing;
mod read;
mod read_history;
mod row;
mod targets;
mod undo;

pub use batch::Batch;
pub use input::Input;
pub use merge::{ImportId, Report};
pub use undo::Undone;
