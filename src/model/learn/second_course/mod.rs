//! The second course: techniques that save moves, and drills of the basic steps.

pub mod drills;
pub mod techniques;

mod row_or_column;
