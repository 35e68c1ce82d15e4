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
    let fill = |file: &File| -> Result<T, E> {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush()?;
        Ok(result)
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|meta| !meta.is_file()) {
        // A pipe or a device cannot be replaced.
        return fill(&File::create(path)?);
    }
    // Through a symbolic link, it is the target that is replaced.
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::tempfile_in(folder)?;
    let result = fill(&draft)?;
    draft.sync_all()?;
    let named = tempfile::Builder::new().make_in(folder, |name| give_name(&draft, name))?;
    if let Some(meta) = existing {
        // Some file systems have no permissions to keep.
        _ = fs::set_permissions(named.path(), meta.permissions());
    }
    named.persist(&path).map_err(io::Error::from)?;
    // This makes the new name last through a power cut, where the file system supports it.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(result)
}

fn give_name(mut draft: &File, name: &Path) -> io::Result<()> {
    let open_file = format!("/proc/self/fd/{}", draft.as_raw_fd());
    linkat(CWD, open_file, CWD, name, AtFlags::SYMLINK_FOLLOW).or_else(|_| {
        // Network and FAT file systems cannot name an open file, so they get a copy.
        let mut copy = File::create_new(name)?;
        let copied = draft.rewind().and_then(|()| io::copy(&mut draft, &mut copy));
        copied.and_then(|_| copy.sync_all()).inspect_err(|_| _ = fs::remove_file(name))
    })
}
