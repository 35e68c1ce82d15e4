//! The window and its dialogs. Each `.ui` template lies beside the code that uses it.

pub mod board;
pub mod palette;

mod actions;
mod announce;
mod application;
mod desktop;
mod dialog_keys;
mod dialogs;
mod pages;
mod theme;
mod widgets;
mod window;

pub use application::{Application, run};
