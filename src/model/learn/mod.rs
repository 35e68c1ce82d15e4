//! Courses and drills.

pub mod drill;
