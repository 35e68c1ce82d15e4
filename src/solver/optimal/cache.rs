//! Tables on disk, one to a file.
//!
//! A file holds a header that names the format and the pattern, the length of the table as a
//! `u64`, the table, and its CRC-32. Numbers are little-endian.
//!
//! A file's time of modification is when it was last used.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use crc32fast::Hasher;

use super::layout::Layout;
use super::plan::Pattern;
use super::table::Table;
use crate::Budget;

/// The number goes up whenever the meaning of a table's bits changes.
const FORMAT: &[u8] = b"Quinze table 1\n";

/// The bytes of the length and the checksum.
const FRAMING: usize = size_of::<u64>() + size_of::<u32>();

/// How many bytes pass between looks at the budget.
const CHUNK: usize = 1 << 18;

/// All tables together take at most this many bytes, which is room for every 4×4 and 5×5 goal.
const SIZE_LIMIT: u64 = 256_000_000;

const SUFFIX: &str = ".table";

pub struct Cache {
    folder: PathBuf,
    size_limit: u64,
}

impl Cache {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, size_limit: SIZE_LIMIT }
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
            check_budget(budget)?;
            file.read_exact(chunk)?;
            checksum.update(chunk);
        }
        expect(&mut file, &checksum.finalize().to_le_bytes())?;

        // If the file cannot be marked as used, it is merely dropped sooner.
        let _ = file.set_modified(SystemTime::now());
        Ok(table)
    }

    /// Replaces the file in one step. There is no need to sync it, because the checksum reveals a file
    /// that a crash has damaged.
    pub fn write(&self, table: &Table, budget: &Budget) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let header = header(table.pattern);
        self.make_room((header.len() + FRAMING + table.bits.len()) as u64)?;

        // The draft has a table's suffix, so that `make_room` removes one that a killed process left.
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(&header)?;
        file.write_all(&(table.bits.len() as u64).to_le_bytes())?;
        let mut checksum = Hasher::new();
        for chunk in table.bits.chunks(CHUNK) {
            check_budget(budget)?;
            file.write_all(chunk)?;
            checksum.update(chunk);
        }
        file.write_all(&checksum.finalize().to_le_bytes())?;

        file.persist(self.path(table.pattern))?;
        Ok(())
    }

    /// Drops the tables that were used longest ago, until `bytes` more fit within the limit.
    fn make_room(&self, mut bytes: u64) -> io::Result<()> {
        let mut tables = Vec::new();
        for entry in fs::read_dir(&self.folder)?.flatten() {
            if entry.file_name().to_string_lossy().ends_with(SUFFIX)
                && let Ok(metadata) = entry.metadata()
                && let Ok(last_used) = metadata.modified()
            {
                tables.push((last_used, metadata.len(), entry.path()));
            }
        }
        tables.sort();

        for (_, length, path) in tables.into_iter().rev() {
            bytes += length;
            if bytes > self.size_limit {
                // Another process may have dropped it already.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    /// Opens the file and checks its header. The table is what is read next.
    fn open(&self, pattern: Pattern) -> io::Result<File> {
        let mut file = File::open(self.path(pattern))?;
        let header = header(pattern);
        let overhead = (header.len() + FRAMING) as u64;
        let length = file.metadata()?.len().saturating_sub(overhead);
        expect(&mut file, &header)?;
        expect(&mut file, &length.to_le_bytes())?;
        Ok(file)
    }

    fn path(&self, Pattern { size, group, gap_home }: Pattern) -> PathBuf {
        self.folder.join(format!("{size}-{group:04x}-{gap_home}{SUFFIX}"))
    }
}

fn header(Pattern { size, group, gap_home }: Pattern) -> Vec<u8> {
    let group_bytes = size.area().div_ceil(8).max(2);
    let group = &group.to_le_bytes()[..group_bytes];
    [FORMAT, &[size.width(), size.height(), gap_home], group].concat()
}

fn expect(file: &mut File, expected: &[u8]) -> io::Result<()> {
    let mut found = vec![0; expected.len()];
    file.read_exact(&mut found)?;
    if found == expected { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

fn check_budget(budget: &Budget) -> io::Result<()> {
    if budget.is_spent() { Err(ErrorKind::TimedOut.into()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use engine::Size;

    use super::*;

    #[test]
    fn the_table_that_was_used_longest_ago_gives_way() {
        let folder = tempfile::tempdir().unwrap();
        let size = Size::clamped(3, 3);
        let layout = Layout::new(size);
        let budget = Budget::default();
        let mut cache = Cache::new(folder.path().into());
        let patterns = [0b0110, 0b1010, 0b1100].map(|group| Pattern { size, group, gap_home: 0 });
        let other_file = folder.path().join("unsaved");
        fs::write(&other_file, [0; 10_000]).unwrap();

        for (age, &pattern) in [200, 100].into_iter().zip(&patterns) {
            cache.write(&Table::empty(&layout, pattern), &budget).unwrap();
            let file = File::open(cache.path(pattern)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
            cache.size_limit = 2 * file.metadata().unwrap().len();
        }

        cache.read(&layout, patterns[0], &budget).unwrap();
        cache.write(&Table::empty(&layout, patterns[2]), &budget).unwrap();
        assert_eq!(patterns.map(|pattern| cache.holds(pattern)), [true, false, true]);
        assert!(other_file.exists());
    }
}
