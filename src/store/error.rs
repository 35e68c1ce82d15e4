//! What can go wrong with the history, and with a file that is read into it.

use std::io;
use std::path::PathBuf;

use engine::{Explain, Message, msg};
use rusqlite::ErrorCode;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum Error {
    DiskFull,
    ReadOnly,
    /// Another process kept the history locked for too long.
    Busy,
    /// SQLite cannot follow the file's structure. A bad value in one row is never this.
    Damaged,
    /// SQLite reported damage, but the history then passed a full check.
    ReadFailed,
    /// The history was damaged. It now has this path, and an empty one has taken its place.
    SetAside(PathBuf),
    Newer,
    Cancelled,
    /// Read the file again with [`ReadOptions::board`](crate::formats::ReadOptions::board).
    NeedsBoard,
    /// A file other than the database could not be written.
    Output(#[from] io::Error),
    /// Bad input, or a request that cannot be met.
    Refused(#[from] Message),
    Other(String),
}

impl Explain for Error {
    fn message(&self) -> Message {
        match self {
            Self::DiskFull => msg!("The disk is full"),
            Self::ReadOnly => msg!("The history’s folder cannot be written to"),
            Self::Busy => msg!("Another program is writing to the history"),
            Self::Damaged => msg!("The history is damaged"),
            Self::ReadFailed => msg!("The history could not be read just now; try again"),
            Self::SetAside(path) => {
                msg!("The history was damaged, and has been kept as {file}", file = path.display())
            }
            Self::Newer => msg!("This history is from a newer release of Quinze; update to use it"),
            Self::Cancelled => msg!("Cancelled"),
            Self::NeedsBoard => msg!("The file does not say which board its solves were made on"),
            Self::Output(cause) => msg!("Cannot write the result: {cause}", cause = cause),
            Self::Refused(reason) => reason.clone(),
            Self::Other(cause) => msg!("Cannot use the history: {cause}", cause = cause),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => Self::ReadOnly,
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            _ => Self::Other(error.to_string()),
        }
    }
}
