//! Replays: what is watched, how far it has played, and what its review finds.

pub mod pasted;

mod after_solve;
mod playback;
mod reviewer;
mod timeline;
mod totals;
mod verdict;
mod viewer;

pub use after_solve::advise_after_each_solve;
pub use playback::Playback;
pub use reviewer::Reviewer;
pub use timeline::Timeline;
pub use totals::Totals;
pub use verdict::verdict;
pub use viewer::Viewer;

#[cfg(test)]
mod tests;
