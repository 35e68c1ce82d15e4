//! The two pages that list what there is to learn: How to Play, and Techniques and Drills.

mod drills;
mod gesture_picture;
mod how_to_play;
mod rows;

pub use drills::drills_page;
pub use how_to_play::how_to_play_page;
