//! Tables on disk, one file for each standard goal.
//!
//! A file holds a header that names the format and the groups, the length of the tables as a
//! `u64`, the tables, and their CRC-32. Numbers are little-endian.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use crc32fast::Hasher;
use tempfile::NamedTempFile;

use super::plan::Plan;
use crate::Budget;

/// The number goes up whenever the meaning of a table's bits changes.
const FORMAT: &[u8] = b"Quinze tables 1\n";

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
    pub fn holds(&self, plan: &Plan) -> bool {
        self.open(plan).is_ok()
    }

    pub fn read<'a>(
        &self,
        plan: &Plan,
        tables: impl Iterator<Item = &'a mut [u8]>,
        budget: &Budget,
    ) -> io::Result<()> {
        let mut file = self.open(plan)?;
        let mut checksum = Hasher::new();
        for chunk in tables.flat_map(|table| table.chunks_mut(CHUNK)) {
            go_on(budget)?;
            file.read_exact(chunk)?;
            checksum.update(chunk);
        }
        expect(&mut file, &checksum.finalize().to_le_bytes())
    }

    /// Replaces the file in one step. It is not synced: the checksum shows what a crash spoils.
    pub fn write(&self, plan: &Plan, tables: &[&[u8]], budget: &Budget) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        let length: u64 = tables.iter().map(|table| table.len() as u64).sum();
        file.write_all(&header(plan))?;
        file.write_all(&length.to_le_bytes())?;
        let mut checksum = Hasher::new();
        for chunk in tables.iter().flat_map(|table| table.chunks(CHUNK)) {
            go_on(budget)?;
            file.write_all(chunk)?;
            checksum.update(chunk);
        }
        file.write_all(&checksum.finalize().to_le_bytes())?;
        file.persist(self.path(plan))?;
        Ok(())
    }

    /// The file, read up to its tables.
    fn open(&self, plan: &Plan) -> io::Result<File> {
        let mut file = File::open(self.path(plan))?;
        let header = header(plan);
        let overhead = (header.len() + size_of::<u64>() + size_of::<u32>()) as u64;
        let length = file.metadata()?.len().saturating_sub(overhead);
        expect(&mut file, &header)?;
        expect(&mut file, &length.to_le_bytes())?;
        Ok(file)
    }

    fn path(&self, plan: &Plan) -> PathBuf {
        self.folder.join(format!("{}-{}.tables", plan.size, plan.gap_home))
    }
}

fn header(plan: &Plan) -> Vec<u8> {
    let mut header = FORMAT.to_vec();
    header.extend([plan.size.width(), plan.size.height(), plan.gap_home, plan.groups.len() as u8]);
    header.extend(plan.groups.iter().flat_map(|group| group.to_le_bytes()));
    header
}

fn expect(file: &mut File, expected: &[u8]) -> io::Result<()> {
    let mut found = vec![0; expected.len()];
    file.read_exact(&mut found)?;
    if found == expected { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

fn go_on(budget: &Budget) -> io::Result<()> {
    if budget.is_spent() { Err(ErrorKind::TimedOut.into()) } else { Ok(()) }
}
