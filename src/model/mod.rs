//! All that the app knows and decides, as GObjects and list models over the engine, the solver and
//! the store. Nothing here needs a display.

pub mod drill;
pub mod grids;
pub mod hint;
pub mod history;
pub mod keymap;
pub mod messages;
pub mod overview;
pub mod picture;
pub mod position_editor;
pub mod preferences;
pub mod records;
pub mod replay;
pub mod scoreboard;
pub mod search;
pub mod sound;
pub mod statistics;
pub mod time;
pub mod zoom;

mod app;
mod board;
mod counters;
mod current_game;
mod daily;
mod filter;
mod game;
mod game_picture;
mod guide;
mod notice;
mod reloader;
mod saved_game;
mod signals;
mod task;
#[cfg(test)]
mod testing;

pub use app::AppModel;
pub use board::{BoardModel, Feedback};
pub use counters::Counters;
pub use current_game::CurrentGame;
pub use daily::DailyLog;
pub use filter::Filter;
pub use game::GameModel;
pub use game_picture::{GamePicture, Photo};
pub use guide::Guide;
pub use messages::Messages;
pub use notice::Notice;
pub use preferences::{Preferences, key};
use reloader::Reloader;
pub use task::TaskSlot;
