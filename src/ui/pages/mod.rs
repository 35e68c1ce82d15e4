pub mod game;
pub mod records;
pub mod statistics;
