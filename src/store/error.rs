//! What can go wrong with the history.

use std::io;
use std::path::PathBuf;

use engine::{Explain, Message, msg};
use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum Error {
    DiskFull,
    ReadOnly,
    /// Another process kept writing for too long.
    Busy,
    /// A [`Keeper`](crate::Keeper) turns this into [`Error::SetAside`].
    Damaged,
    /// The history was damaged. It now has this path, and an empty one has taken its place.
    SetAside(PathBuf),
    Newer,
    Cancelled,
    /// The destination of an export failed.
    Output(io::Error),
    /// Bad input, or a request that cannot be met.
    Refused(Message),
    Other(String),
}

impl Explain for Error {
    fn message(&self) -> Message {
        match self {
            Self::DiskFull => msg!("The disk is full"),
            Self::ReadOnly => msg!("The history’s folder cannot be written to"),
            Self::Busy => msg!("Another program is writing to the history"),
            Self::Damaged => msg!("The history is damaged"),
            Self::SetAside(path) => {
                msg!("The history was damaged, and has been kept as {file}", file = path.display())
            }
            Self::Newer => msg!("This history is from a newer release of Quinze; update to use it"),
            Self::Cancelled => msg!("Cancelled"),
            Self::Output(cause) => msg!("Cannot write the result: {cause}", cause = cause),
            Self::Refused(reason) => reason.clone(),
            Self::Other(cause) => msg!("Cannot use the history: {cause}", cause = cause),
        }
    }
}

impl From<Message> for Error {
    fn from(reason: Message) -> Self {
        Self::Refused(reason)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::*;
        match &error {
            SqliteFailure(failure, _) => match failure.code {
                // The shared-memory file is the first thing that a full disk has no room for.
                _ if failure.extended_code == rusqlite::ffi::SQLITE_IOERR_SHMSIZE => Self::DiskFull,
                ErrorCode::DiskFull => Self::DiskFull,
                ErrorCode::ReadOnly | ErrorCode::CannotOpen => Self::ReadOnly,
                ErrorCode::DatabaseBusy => Self::Busy,
                ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => Self::Damaged,
                _ => Self::Other(error.to_string()),
            },
            // A value that we never write.
            FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) => {
                Self::Damaged
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}
