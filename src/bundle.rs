//! The schema and translations inside the binary. GLib and gettext read them only from folders,
//! so a binary that was not installed unpacks them into the cache.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::config;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled_files.rs"));

/// Unpacks the files whose names start with `prefix`, and returns the folder that they are under.
pub fn unpack(prefix: &str) -> io::Result<PathBuf> {
    let unpack_in = |parent: PathBuf| {
        let folder = parent.join(format!("bundle-{}", config::VERSION));
        let mut wanted = FILES.iter().filter(|(name, _)| name.starts_with(prefix));
        wanted.try_for_each(|(name, contents)| refresh(&folder.join(name), contents))?;
        Ok(folder)
    };
    // A full or read-only home must not keep the game from starting.
    unpack_in(config::cache_dir()).or_else(|_: io::Error| match env::var_os("XDG_RUNTIME_DIR") {
        Some(runtime) => unpack_in(Path::new(&runtime).join("quinze")),
        None => unpack_in(tempfile::tempdir()?.keep()),
    })
}

/// Replaces rather than rewrites, since another Quinze may have the file mapped.
fn refresh(path: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|present| present == contents) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(contents)?;
    file.persist(path)?;
    Ok(())
}
