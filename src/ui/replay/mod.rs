//! Replays, solutions and sharing.

use super::window::Window;

/// Adds the actions from `ShowSolution` to `Paste`.
pub fn install(_window: &Window) {}
