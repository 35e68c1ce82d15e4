//! The pages of the main window. None knows another.

pub mod game;
pub mod learn;
pub mod practice;
pub mod puzzle;
pub mod puzzle_map;
pub mod records;
pub mod replay;
pub mod statistics;
