//! The resources, the schema and the translations inside the binary. GLib and gettext read the
//! last two only from folders, so a binary that was not installed unpacks them into the cache.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gtk::{gio, glib};

use crate::process::config;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled_files.rs"));

/// Without this alignment, GLib would copy all the resources into memory.
#[repr(C, align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

static RESOURCES: &Aligned<[u8]> =
    &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/quinze.gresource")));

pub fn register_resources() -> Result<(), glib::Error> {
    let bytes = glib::Bytes::from_static(&RESOURCES.0);
    gio::resources_register(&gio::Resource::from_data(&bytes)?);
    Ok(())
}

/// Unpacks the files whose names start with `prefix`, and returns the folder that they are under.
pub fn unpack(prefix: &str) -> io::Result<PathBuf> {
    if let Ok(folder) = unpack_in(&config::cache_dir(), prefix) {
        return Ok(folder);
    }

    // A full or read-only home must not keep the game from starting.
    let elsewhere = match env::var_os("XDG_RUNTIME_DIR") {
        Some(runtime) => Path::new(&runtime).join("quinze"),
        None => tempfile::tempdir()?.keep(),
    };
    unpack_in(&elsewhere, prefix)
}

fn unpack_in(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    let folder = parent.join(format!("bundle-{}", config::VERSION));
    for (name, contents) in FILES {
        if name.starts_with(prefix) {
            refresh(&folder.join(name), contents)?;
        }
    }
    Ok(folder)
}

/// Replaces an outdated file with a new one, since another Quinze may have the old one mapped.
fn refresh(path: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|present| present == contents) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    glib::file_set_contents(path, contents).map_err(io::Error::other)
}
