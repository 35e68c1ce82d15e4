//! A file to import, and what kind of file it is.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use engine::msg;

use crate::formats::{self, MAX_FILE_BYTES, cstimer_json};
use crate::{Error, Result, connection};

/// This much of a file tells its kind.
const START_BYTES: u64 = 4096;

/// A file to import, which can be read again with other options even if it was a pipe.
#[derive(Debug)]
pub struct Input {
    pub(super) name: PathBuf,
    /// Where the bytes are. For a pipe, this leads to `_copy`.
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
    _copy: Option<File>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Database,
    Backup,
    CsTimerExport,
    Text,
}

impl Kind {
    fn of(start: &[u8]) -> Self {
        if start.starts_with(b"SQLite format 3\0") {
            return Self::Database;
        }
        if cstimer_json::is_export(start) {
            return Self::CsTimerExport;
        }

        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
        match text.trim_ascii_start().strip_prefix(b"{") {
            Some(members) if members.trim_ascii_start().starts_with(b"\"") => Self::Backup,
            _ => Self::Text,
        }
    }
}

impl Input {
    /// Recognises the kind of file by its content. A backup or a database has no limit.
    pub fn load(name: &Path) -> Result<Self> {
        Self::open(name).map_err(|cause| cannot_read(name, &cause))
    }

    fn open(name: &Path) -> io::Result<Self> {
        let mut file = File::open(name)?;
        let mut start = Vec::new();
        (&mut file).take(START_BYTES).read_to_end(&mut start)?;
        let kind = Kind::of(&start);
        if file.metadata()?.is_file() {
            return Ok(Self { name: name.into(), path: name.into(), kind, _copy: None });
        }

        let most = match kind {
            Kind::Database | Kind::Backup => u64::MAX,
            Kind::CsTimerExport | Kind::Text => MAX_FILE_BYTES + 1,
        };
        let mut copy = tempfile::tempfile_in(connection::scratch_folder())?;
        io::copy(&mut start.chain(file).take(most), &mut copy)?;
        let path = format!("/proc/self/fd/{}", copy.as_raw_fd()).into();
        Ok(Self { name: name.into(), path, kind, _copy: Some(copy) })
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        formats::check_length(fs::metadata(&self.path)?.len())?;
        Ok(fs::read(&self.path)?)
    }
}

pub fn cannot_read(file: &Path, cause: &io::Error) -> Error {
    msg!("Cannot read {file}: {cause}", file = file.display(), cause = cause).into()
}
