//! Replays, solutions and sharing.

use super::window::Window;

/// Adds the actions from `ShowSolution` to `Paste`.
pub fn install(_window: &Window) {}

/// Shows `solve` in the replay dialog.
#[allow(dead_code)]
pub fn open(_window: &Window, _solve: &engine::Solve) {}
