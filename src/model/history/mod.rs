//! The history of solves.

use engine::{Millis, Registry, Solve};

use super::Preferences;

/// How a solve compares, once it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub id: i64,
    pub best_time: bool,
    pub best_moves: bool,
    pub average_of_5: Option<Millis>,
    pub average_of_12: Option<Millis>,
}

#[derive(Clone)]
pub struct History;

impl History {
    pub fn new(_registry: &Registry, _preferences: &Preferences) -> Self {
        Self
    }

    /// Stores a solve; `None` if it could not be written yet.
    pub fn record(&self, _solve: Solve) -> impl Future<Output = Option<Standing>> + use<> {
        std::future::ready(None)
    }

    pub fn set_optimum(&self, _id: i64, _optimum: u32) {}

    /// Waits for pending writes, at exit.
    pub fn finish(&self) {}
}
