//! What a recorded solve tells about how it was played.
//!
//! - `splits` cuts a solve into the lines in which it came together, and `trace` tells it when
//!   each tile was home. This needs no search.
//! - `grader` holds a split against the fewest moves that would have done, which `ways` searches
//!   for, and `steps` opens it into the steps that the player took.
//! - `review` does all of that for one puzzle, and `habits` sums up many reviews.
//!
//! A *moment* is a number of moves made, so the start of a puzzle is moment 0.

mod grade;
mod grader;
mod habits;
mod pauses;
mod review;
mod splits;
mod stage;
mod steps;
mod trace;
mod ways;

pub use grade::{Detail, Grade, PlayedStep};
pub use habits::{Habits, Technique, UsualSplit, UsualStep};
pub use pauses::{Pause, pauses};
pub use review::Review;
pub use splits::{Split, splits};
pub use stage::Stage;
