//! Names and places.

use std::env;
use std::path::PathBuf;

use gtk::glib;

pub const APP_ID: &str = "io.github.quinze.Quinze";
pub const RESOURCE_PATH: &str = "/io/github/quinze/Quinze";
pub const GETTEXT_DOMAIN: &str = "quinze";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Set by Meson. Without them, the binary falls back on its [bundled](crate::process::bundle) copies.
pub const LOCALE_DIR: Option<&str> = option_env!("QUINZE_LOCALE_DIR");
pub const SCHEMA_DIR: Option<&str> = option_env!("QUINZE_SCHEMA_DIR");

/// The history, the saved game and the player's pictures.
pub fn data_dir() -> PathBuf {
    glib::user_data_dir().join("quinze")
}

/// Solves that wait for the history. Unlike the cache, this folder is never emptied.
pub fn state_dir() -> PathBuf {
    // The bindings offer GLib's own function only from version 2.72.
    let base = match env::var_os("XDG_STATE_HOME").map(PathBuf::from) {
        Some(folder) if folder.is_absolute() => folder,
        _ => glib::home_dir().join(".local/state"),
    };
    base.join("quinze")
}

/// What can be rebuilt.
pub fn cache_dir() -> PathBuf {
    glib::user_cache_dir().join("quinze")
}
