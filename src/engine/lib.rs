//! The rules of the sliding puzzle, without GTK, files or clocks.
//!
//! Time and randomness are always arguments, so everything here is repeatable.

pub mod average;
pub mod input;
pub mod level;
pub mod link;
pub mod notation;

mod board;
mod clock;
mod coloring;
mod display;
mod game;
mod game_type;
mod geometry;
mod goal;
mod message;
mod mode;
mod recording;
mod registry;
mod solve;
mod split_mix;
mod time_format;

pub use average::tps;
pub use board::{Board, Push, Tile};
pub use clock::Millis;
pub use coloring::{ColorScheme, Tint};
pub use display::{
    Adjacent, Blank, DisplayRef, Face, Fading, Manhattan, Numbers, Rgb, ShownBoard, Symbol,
    TileDisplay, TileState, Vectors,
};
pub use game::{Game, Missing, Outcome, Phase, SaveError, Setup};
pub use game_type::{Classic, GameType, GameTypeRef, Snake, Spiral};
pub use geometry::{Cell, Direction, Size, SizeError};
pub use goal::{Goal, GoalError};
pub use message::{Explain, Message};
pub use mode::{
    Act, Aid, Ending, Listing, Mode, Ranking, Relay, Rules, Run, Sight, Situation, Source,
};
pub use recording::{Recording, RecordingError, TimedMove};
pub use registry::{Registry, UnknownId};
pub use solve::{Category, Device, Marks, Solve};
pub use split_mix::SplitMix64;
pub use time_format::TimeFormat;
