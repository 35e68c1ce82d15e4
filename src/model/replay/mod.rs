//! Replays: what is watched, how far it has played, and what analysis finds in it.

pub mod findings;
pub mod pasted;

mod playback;
mod timeline;
mod viewer;

pub use playback::Playback;
pub use timeline::Timeline;
pub use viewer::Viewer;

#[cfg(test)]
mod tests;
