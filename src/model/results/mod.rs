//! What the history says about the player: records, averages and statistics.

pub mod filter;
pub mod overview;
pub mod records;
pub mod scoreboard;
pub mod statistics;
