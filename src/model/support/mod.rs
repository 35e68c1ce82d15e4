//! What every model builds on: signals, clocks, background work and messages to the player.

pub mod messages;
pub mod reloader;
pub mod search;
pub mod signals;
pub mod task;
#[cfg(test)]
pub mod testing;
pub mod time;
