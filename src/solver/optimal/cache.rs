//! Tables on disk, one to a file.
//!
//! A file holds a header that names the format and the pattern, the length of the table as a
//! `u64`, the table, and its CRC-32. Numbers are little-endian.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use crc32fast::Hasher;
use tempfile::NamedTempFile;

use super::layout::Layout;
use super::plan::Pattern;
use super::table::Table;
use crate::Budget;

/// The number goes up whenever the meaning of a table's bits changes.
const FORMAT: &[u8] = b"Quinze table 1\n";

/// How many bytes pass between looks at the budget.
const CHUNK: usize = 1 << 18;

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Whether there is a file with the right header and length.
    pub fn holds(&self, pattern: Pattern) -> bool {
        self.open(pattern).is_ok()
    }

    pub fn read(&self, layout: &Layout, pattern: Pattern, budget: &Budget) -> io::Result<Table> {
        let mut file = self.open(pattern)?;
        let mut table = Table::empty(layout, pattern);
        let mut checksum = Hasher::new();
        for chunk in table.bits.chunks_mut(CHUNK) {
            go_on(budget)?;
            file.read_exact(chunk)?;
            checksum.update(chunk);
        }
        expect(&mut file, &checksum.finalize().to_le_bytes())?;
        Ok(table)
    }

    /// Replaces the file in one step. It is not synced: the checksum shows what a crash spoils.
    pub fn write(&self, table: &Table, budget: &Budget) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(&header(table.pattern))?;
        file.write_all(&(table.bits.len() as u64).to_le_bytes())?;
        let mut checksum = Hasher::new();
        for chunk in table.bits.chunks(CHUNK) {
            go_on(budget)?;
            file.write_all(chunk)?;
            checksum.update(chunk);
        }
        file.write_all(&checksum.finalize().to_le_bytes())?;
        file.persist(self.path(table.pattern))?;
        Ok(())
    }

    /// The file, read up to its table.
    fn open(&self, pattern: Pattern) -> io::Result<File> {
        let mut file = File::open(self.path(pattern))?;
        let header = header(pattern);
        let overhead = (header.len() + size_of::<u64>() + size_of::<u32>()) as u64;
        let length = file.metadata()?.len().saturating_sub(overhead);
        expect(&mut file, &header)?;
        expect(&mut file, &length.to_le_bytes())?;
        Ok(file)
    }

    fn path(&self, Pattern { size, group, gap_home }: Pattern) -> PathBuf {
        self.folder.join(format!("{size}-{group:04x}-{gap_home}.table"))
    }
}

fn header(Pattern { size, group, gap_home }: Pattern) -> Vec<u8> {
    [FORMAT, &[size.width(), size.height(), gap_home], &group.to_le_bytes()].concat()
}

fn expect(file: &mut File, expected: &[u8]) -> io::Result<()> {
    let mut found = vec![0; expected.len()];
    file.read_exact(&mut found)?;
    if found == expected { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

fn go_on(budget: &Budget) -> io::Result<()> {
    if budget.is_spent() { Err(ErrorKind::TimedOut.into()) } else { Ok(()) }
}
