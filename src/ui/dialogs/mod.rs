//! The dialogs. Each is handed the models that it shows.

pub mod about;
pub mod daily;
pub mod export;
pub mod import;
pub mod left_games;
pub mod new_game;
pub mod picture_chooser;
pub mod position_editor;
pub mod preferences;
pub mod recovery;
pub mod shortcuts;

mod key_capture;
