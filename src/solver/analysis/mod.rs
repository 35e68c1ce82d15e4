//! What a recorded solve tells about how it was played.

mod average;
mod region;
mod splits;
mod stage;
mod trace;

pub use average::{AverageSplit, average_splits};
pub use region::Region;
pub use splits::{Split, splits};
pub use stage::Stage;
