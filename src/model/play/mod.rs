//! The game on the main board, from its deal to its result.

pub mod counters;
pub mod current_game;
pub mod daily;
pub mod game;
pub mod game_picture;
pub mod guide;
pub mod hint;
pub mod notice;
pub mod position_editor;
pub mod saved_game;
