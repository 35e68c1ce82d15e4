//! Import, export and the history's troubles.

use super::window::Window;

pub fn install(_window: &Window) {}
