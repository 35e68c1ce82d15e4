//! The game on the main board, from its deal to its result.

pub mod attempt;
pub mod counters;
pub mod current_game;
pub mod daily;
pub mod daily_tries;
pub mod game;
pub mod game_picture;
pub mod help;
pub mod hint;
pub mod left_games;
pub mod notice;
pub mod position_editor;
pub mod saves;
pub mod visibility;
