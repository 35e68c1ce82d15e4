//! All that the app knows and decides, as GObjects and list models over the engine, the solver and
//! the store. Nothing here needs a display.

pub mod board;
pub mod history;
pub mod learn;
pub mod picture;
pub mod play;
pub mod preferences;
pub mod puzzles;
pub mod replay;
pub mod results;
pub mod support;

mod app;

pub use app::AppModel;
pub use board::{BoardModel, Feedback};
pub use play::counters::Counters;
pub use play::current_game::CurrentGame;
pub use play::daily::DailyLog;
pub use play::game::GameModel;
pub use play::game_picture::{GamePicture, Photo};
pub use play::help::Help;
pub use play::notice::Notice;
pub use preferences::{Preferences, key};
pub use results::filter::Filter;
pub use support::messages::Messages;
pub use support::task::TaskSlot;
