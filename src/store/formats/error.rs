use engine::{Explain, Message, msg};

use super::Unread;

/// Why nothing of a file could be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum ReadError {
    /// Read again with [`ReadOptions::board`](super::ReadOptions::board).
    NeedsBoard,
    Cancelled,
    TooLarge,
    Empty,
    /// A spreadsheet program's own file, or anything else that is not text.
    NotText,
    Unrecognised,
    MissingColumn {
        line: u64,
        name: &'static str,
    },
    RepeatedColumn {
        line: u64,
        name: String,
    },
    /// Holds the first of them.
    TooManyUnread(Unread),
}

impl Explain for ReadError {
    fn message(&self) -> Message {
        match self {
            Self::NeedsBoard => msg!("The file does not say which board its solves were made on"),
            Self::Cancelled => msg!("Cancelled"),
            Self::TooLarge => msg!("The file is larger than the limit of 256 MiB"),
            Self::Empty => msg!("The file is empty"),
            Self::NotText => {
                msg!("The file is not text; if it is a spreadsheet, save it as CSV first")
            }
            Self::Unrecognised => msg!(
                "The file is neither a backup nor a CSV file from the Android app, 15puzzle.uk or csTimer"
            ),
            Self::MissingColumn { line, name } => {
                msg!("The header in line {line} has no column “{name}”", line = line, name = name)
            }
            Self::RepeatedColumn { line, name } => msg!(
                "The header in line {line} has two columns “{name}”; rename one",
                line = line,
                name = name
            ),
            Self::TooManyUnread(first) => msg!(
                "More than 100,000 rows are unreadable, starting with line {line}: {reason}",
                line = first.line
            )
            .nest("reason", first.reason.clone()),
        }
    }
}

/// Why a row is not a solve.
pub(super) enum RowError {
    Unreadable(Message),
    NeedsBoard,
}

impl From<Message> for RowError {
    fn from(reason: Message) -> Self {
        Self::Unreadable(reason)
    }
}
