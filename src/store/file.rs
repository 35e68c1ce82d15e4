//! The one way to write a file: whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::{self, Path};

use rustix::fs::{AtFlags, CWD, linkat};

/// Replaces `path` with what `write` writes, once all of that is on the disk. The folder must exist.
///
/// The draft has no name until it is complete, so a process that is killed leaves nothing behind.
pub fn write_file<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|meta| !meta.is_file()) {
        // A pipe or a device cannot be replaced.
        return fill(&File::create(path)?, write);
    }

    // Through a symbolic link, it is the target that is replaced.
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::tempfile_in(folder)?;
    let result = fill(&draft, write)?;
    draft.sync_all()?;

    let named = tempfile::Builder::new().make_in(folder, |name| give_name(&draft, name))?;
    if let Some(meta) = existing {
        // Some file systems have no permissions to keep.
        _ = fs::set_permissions(named.path(), meta.permissions());
    }
    named.persist(&path).map_err(io::Error::from)?;

    // This makes the new name last through a power cut, where the file system supports it.
    if let Ok(folder) = File::open(folder) {
        _ = folder.sync_all();
    }
    Ok(result)
}

fn fill<T, E: From<io::Error>>(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::new(file);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

fn give_name(draft: &File, name: &Path) -> io::Result<()> {
    let open_file = format!("/proc/self/fd/{}", draft.as_raw_fd());
    if linkat(CWD, open_file, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok() {
        return Ok(());
    }

    // Network and FAT file systems cannot name an open file, so they get a copy.
    let copied = copy_to(draft, File::create_new(name)?);
    if copied.is_err() {
        _ = fs::remove_file(name);
    }
    copied
}

fn copy_to(mut draft: &File, mut copy: File) -> io::Result<()> {
    draft.rewind()?;
    io::copy(&mut draft, &mut copy)?;
    copy.sync_all()
}
