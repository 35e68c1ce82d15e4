//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;

use engine::msg;

use crate::{Error, Result};

/// Writes beside `path`, and takes its place only when all is on the disk.
pub fn write_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    replace(path, write).map_err(|error| match error {
        Error::Output(cause) => {
            msg!("Cannot write {file}: {cause}", file = path.display(), cause = cause).into()
        }
        other => other,
    })
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush().map_err(Error::Output)?;
        Ok(result)
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|meta| !meta.is_file()) {
        // A pipe or a device cannot be replaced.
        return fill(&File::create(path).map_err(Error::Output)?);
    }
    // Through a symbolic link, it is the target that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
    let path = path.map_err(Error::Output)?;
    let mode = existing.map_or(0o666, |meta| meta.permissions().mode());
    // Opened here, because the errors of `tempfile_in` name the temporary file.
    let create = |name: &Path| File::options().write(true).create_new(true).mode(mode).open(name);
    let unfinished = tempfile::Builder::new()
        .prefix(".quinze-")
        .make_in(path.parent().unwrap_or(&path), create)
        .map_err(Error::Output)?;
    let result = fill(unfinished.as_file())?;
    unfinished.as_file().sync_all().map_err(Error::Output)?;
    unfinished.persist(&path).map_err(|failure| Error::Output(failure.error))?;
    Ok(result)
}
