//! Reads other programs' history files, recognised by their content.
//!
//! Every reader tells a visitor of each row in turn: its line, and its [`Attempt`] or the reason
//! why it cannot be read.

pub mod cstimer_json;
pub mod cstimer_text;
pub mod names;
pub mod slidysim;

mod attempt;
mod cstimer;
mod dates;
mod encoding;
mod numbers;
mod options;
mod table;
mod text;
mod times;

pub use attempt::{Attempt, Unread};
pub use dates::DateGuess;
pub use encoding::{MAX_FILE_BYTES, check_length, decode};
pub use options::{DateOrder, ReadOptions};
pub use table::{Source, Table};
