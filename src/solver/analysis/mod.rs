//! What a recorded solve tells about how it was played.

mod average;
mod pauses;
mod splits;
mod stage;
mod trace;
mod waste;

pub use average::{AverageSplit, average_splits};
pub use pauses::{Pause, longest_pauses};
pub use splits::{Split, splits};
pub use stage::Stage;
pub use waste::{Shortcut, shortcuts};
