//! The pages of the main window. None knows another.

pub mod drill;
pub mod game;
pub mod records;
pub mod replay;
pub mod statistics;
