//! Speaks to the screen reader.
//!
//! [`words`] has the phrases, [`voice`] decides when they are said, and [`channel`] delivers them.

pub mod listeners;
pub mod repairs;
pub mod words;

mod announcement;
mod channel;
mod properties;
mod questions;
mod voice;

pub use channel::restore_description;
pub use questions::{EXPLORING_KEYS, Question, accelerator_label, shortcuts};
pub use voice::{answer, forget_moves, say, tell_move};
