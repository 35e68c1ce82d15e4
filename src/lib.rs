//! Quinze's window and command line. This is a library only so that tests and benchmarks can
//! reach inside; it promises no stable interface.

#[macro_use]
pub mod i18n;

pub mod cli;
pub mod model;
pub mod process;
pub mod ui;
