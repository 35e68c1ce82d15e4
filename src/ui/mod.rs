//! The window and its dialogs. Each `.ui` template lies beside the code that uses it.

pub mod board;
pub mod palette;

mod actions;
mod announce;
mod application;
mod dialogs;
mod drops;
mod pages;
mod picture;
mod replay;
mod theme;
mod widgets;
mod window;

pub use application::{Application, run};
pub use window::Window;
