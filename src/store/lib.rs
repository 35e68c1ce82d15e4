//! The history of solves: SQLite, import and export.

pub mod formats;
