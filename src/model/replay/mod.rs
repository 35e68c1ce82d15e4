//! Replays: what is watched, how far it has played, and what analysis finds in it.

pub mod findings;
pub mod pasted;

mod playback;
mod timeline;

pub use playback::Playback;
pub use timeline::Timeline;

#[cfg(test)]
mod tests;
