//! What the history says about the player: records, averages, levels and statistics.
//!
//! Each model here is a query on the history, which its [`Updater`] runs again as things change.

pub mod advice;
pub mod bests;
pub mod deletions;
pub mod filter;
pub mod level;
pub mod milestones;
pub mod records;
pub mod scoreboard;
pub mod sessions;
pub mod statistics;

mod sources;
mod updater;

pub use sources::Sources;
pub use updater::{UpdateState, Updater};
