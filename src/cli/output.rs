//! Results, errors and exit statuses.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use engine::{Explain, Message, msg};
use serde::Serialize;

use crate::i18n::translate;

/// How a command that could do its work ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Status 0.
    Done,
    /// Status 1: not solved, unsolvable, or some rows unread.
    No,
}

#[derive(Debug)]
pub enum Failure {
    /// Status 2: bad input or usage.
    Error(Message),
    /// Status 1, with the reason on standard error.
    No(Message),
    /// The reader has seen enough, which is no error.
    ClosedPipe,
}

impl<E: Explain> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Error(error.message())
    }
}

impl Failure {
    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Error(msg!("Cannot write the result: {cause}", cause = error)),
        }
    }
}

/// Buffered standard output that, unlike `println!`, never panics.
pub struct Output(BufWriter<StdoutLock<'static>>);

impl Default for Output {
    fn default() -> Self {
        Self(BufWriter::new(io::stdout().lock()))
    }
}

impl Output {
    pub fn line(&mut self, text: impl Display) -> Result<(), Failure> {
        writeln!(self.0, "{text}").map_err(Failure::writing)
    }

    /// One line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        serde_json::to_writer(&mut self.0, value)
            .map_err(|error| Failure::writing(error.into()))?;
        self.line("")
    }

    /// For output that is not lines. Pass its errors to [`Failure::writing`].
    pub fn stream(&mut self) -> &mut impl Write {
        &mut self.0
    }

    pub fn finish(mut self, result: Result<Answer, Failure>) -> ExitCode {
        let result = match (result, self.0.flush().map_err(Failure::writing)) {
            // A command that did its work still fails if its last output could not be written.
            (Ok(_), Err(failure @ Failure::Error(_))) => Err(failure),
            (result, _) => result,
        };

        match result {
            Ok(Answer::Done) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
            Ok(Answer::No) => ExitCode::from(1),
            Err(Failure::No(reason)) => {
                warn(&reason);
                ExitCode::from(1)
            }
            Err(Failure::Error(reason)) => {
                warn(&reason);
                ExitCode::from(2)
            }
        }
    }
}

/// Writes a warning or progress to standard error.
pub fn warn(subject: &impl Explain) {
    _ = writeln!(io::stderr(), "quinze: {}", translate(subject));
}

/// A figure for JSON. It is rounded as text, so that it agrees with what is shown and exported.
pub fn rounded(value: f64) -> serde_json::Value {
    match format!("{value:.3}").parse::<f64>() {
        Ok(whole) if whole.fract() == 0.0 => (whole as u64).into(),
        other => other.ok().into(),
    }
}
