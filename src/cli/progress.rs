//! Progress on standard error.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

/// A percentage that shows on a terminal once the work has taken a while, and is wiped after it.
pub struct ProgressLine {
    label: String,
    next: Instant,
    is_shown: bool,
}

impl ProgressLine {
    pub fn new(label: String) -> Self {
        Self { label, next: Instant::now() + Duration::from_millis(500), is_shown: false }
    }

    /// Always says to go on: Ctrl+C is how a command is cancelled.
    pub fn show(&mut self, done: f64) -> bool {
        if Instant::now() >= self.next && stderr().is_terminal() {
            _ = write!(stderr(), "\r{} {:.0}%\x1b[K", self.label, done * 100.0);
            self.next = Instant::now() + Duration::from_millis(100);
            self.is_shown = true;
        }
        true
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.is_shown {
            _ = write!(stderr(), "\r\x1b[K");
        }
    }
}
