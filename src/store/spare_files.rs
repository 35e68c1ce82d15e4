//! The files in which solves wait for the history. Each is a backup of one solve.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use engine::Registry;

use crate::backup::{self, Item};
use crate::{Entry, Error, Result, write_file};

/// The files named `PREFIX-NUMBER-UID.json` in some folders.
pub struct SpareFiles {
    pub folders: Vec<PathBuf>,
    pub prefix: String,
}

impl SpareFiles {
    /// Oldest first.
    pub fn list(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for folder in &self.folders {
            let Ok(listing) = fs::read_dir(folder) else { continue };
            for file in listing.flatten() {
                if file.file_name().to_string_lossy().starts_with(&self.prefix) {
                    files.push(file.path());
                }
            }
        }
        files.sort_by(|one, other| one.file_name().cmp(&other.file_name()));
        files
    }

    /// Writes the solve into the first folder that takes it, unless it has a file already.
    pub fn write(&self, entry: &Entry) -> Result<()> {
        let files = self.list();
        if files.iter().any(|file| holds(file, entry.uid)) {
            return Ok(());
        }

        // The number keeps the solves in order, whatever the clock does.
        let name = format!("{}-{:06}{}", self.prefix, files.len(), ending(entry.uid));
        let mut failure = Error::ReadOnly;
        for folder in &self.folders {
            match write_in(folder, &name, entry) {
                Ok(()) => return Ok(()),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    pub fn remove(&self, uid: i64) {
        for file in self.list() {
            if holds(&file, uid) {
                _ = fs::remove_file(file);
            }
        }
    }
}

/// Fails unless all of the file can be read, so that it is never removed with a solve in it.
pub fn read(file: &Path, registry: &Registry) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    backup::read(&File::open(file)?, registry, &mut |_| true, |_, item| {
        if let Item::Solve(entry) = item? {
            entries.push(*entry);
        }
        Ok(())
    })?;
    Ok(entries)
}

fn write_in(folder: &Path, name: &str, entry: &Entry) -> Result<()> {
    fs::create_dir_all(folder)?;
    write_file(&folder.join(name), |out| {
        let mut writer = backup::Writer::new(out, &[], &[], &[])?;
        writer.add(entry)?;
        writer.finish()
    })
}

fn ending(uid: i64) -> String {
    format!("-{uid:x}.json")
}

fn holds(file: &Path, uid: i64) -> bool {
    file.to_string_lossy().ends_with(&ending(uid))
}
