//! Positions whose shortest solution has a chosen length, and the ladder of puzzles made of them.

mod dealer;
mod ladder;
mod walk;

pub use dealer::{Dealer, TooFar};
pub use ladder::{CHAPTERS, Chapter, MOST_STARS, Puzzle};
