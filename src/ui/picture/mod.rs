//! Choosing a picture for the tiles.

use engine::{Board, Setup};
use gtk::gio;

use super::window::Window;

/// Adds `Action::ChoosePicture` and takes dropped pictures.
pub fn install(_window: &Window) {}

/// Loads `file`, then starts a game of `setup` with it.
pub fn play_file(_window: &Window, _file: gio::File, _setup: Setup, _position: Option<Board>) {}

/// Starts a game with a pasted or dropped image.
#[allow(dead_code)]
pub fn play_texture(_window: &Window, _texture: gtk::gdk::Texture) {}
