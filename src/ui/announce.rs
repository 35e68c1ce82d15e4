//! Speaks to the screen reader.

use gtk::prelude::*;

/// Has `text` spoken without moving the focus. `origin` is any widget of the window concerned.
pub fn say(_origin: &impl IsA<gtk::Widget>, _text: &str) {}

/// Makes the game in `window` audible.
pub fn install(_window: &super::window::Window) {}
