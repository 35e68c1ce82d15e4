//! Quinze's window and command line. This is a library only so that tests and benchmarks can
//! reach inside; it promises no stable interface.

#[macro_use]
pub mod i18n;

pub mod cli;
pub mod config;
pub mod logging;
pub mod model;
pub mod renderer;
pub mod ui;

mod bundle;
mod figures;
mod history_files;
mod sandbox;
