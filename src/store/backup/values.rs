//! Cuts a stream of JSON into its values, which serde then parses one at a time. Left to itself,
//! serde would stop for good at the first damaged byte.

use std::fs::File;
use std::io::{BufRead, BufReader};

use crate::progress::report;
use crate::{Progress, Result};

/// The rest of a longer value is dropped, so that it fails to parse instead of filling memory.
const LONGEST_VALUE: usize = 256 << 20;

/// Visits each member of the top object with its key and line; an array's elements come one by
/// one. Returns the last line if the object does not end.
pub fn for_each(
    file: &File,
    progress: Progress,
    mut visit: impl FnMut(&[u8], u64, &[u8]) -> Result<()>,
) -> Result<Option<u64>> {
    let length = file.metadata()?.len();
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let mut splitter = Splitter { line: 1, ..Splitter::default() };
    let mut done = 0;

    loop {
        let chunk = reader.fill_buf()?;
        let count = chunk.len();
        if count == 0 {
            break;
        }
        report(progress, done as f64 / length as f64)?;
        for &byte in chunk {
            splitter.take(byte, &mut visit)?;
        }
        reader.consume(count);
        done += count;
    }

    splitter.end_value(&mut visit)?;
    if splitter.depth > 0 { Ok(Some(splitter.line)) } else { Ok(None) }
}

#[derive(Default)]
struct Splitter {
    line: u64,
    previous: u8,
    /// This is 1 among the members of the top object, and more inside their values.
    depth: usize,
    in_array: bool,
    in_string: bool,
    is_escaped: bool,
    /// The file has a member on its first line, as our own have and pretty-printed ones do not.
    is_compact: bool,
    key: Vec<u8>,
    /// The last of the backup's arrays that was entered.
    array_key: Vec<u8>,
    value: Vec<u8>,
    value_line: u64,
}

type Visit<'a> = &'a mut dyn FnMut(&[u8], u64, &[u8]) -> Result<()>;

impl Splitter {
    fn take(&mut self, byte: u8, visit: Visit) -> Result<()> {
        // In our own layout each element has its line, so damage ends with that line.
        let starts_line = std::mem::replace(&mut self.previous, byte) == b'\n';
        if starts_line && self.is_compact && matches!(byte, b'{' | b']') {
            self.end_value(visit)?;
            self.enter_array();
            self.key.clone_from(&self.array_key);
        }
        if byte == b'\n' {
            self.line += 1;
        }

        if self.in_string {
            self.take_in_string(byte);
            return Ok(());
        }
        if self.depth == 0 {
            // Whatever precedes the top object, such as a byte-order mark, is passed over.
            if byte == b'{' {
                self.depth = 1;
            }
            return Ok(());
        }

        let is_between_values = self.depth == if self.in_array { 2 } else { 1 };
        match byte {
            b' ' | b'\t' | b'\r' | b'\n' if self.value.is_empty() => {}
            b':' if self.depth == 1 => self.end_key(),
            b'[' if self.depth == 1 => self.enter_array(),
            b',' if is_between_values => self.end_value(visit)?,
            b']' | b'}' if is_between_values => {
                self.end_value(visit)?;
                self.depth -= 1;
                self.in_array = false;
            }
            _ => self.take_in_value(byte),
        }
        Ok(())
    }

    /// A line break cannot occur in a sound string, so it ends a damaged one.
    fn take_in_string(&mut self, byte: u8) {
        if byte == b'\n' || (byte == b'"' && !self.is_escaped) {
            self.in_string = false;
        }
        self.is_escaped = byte == b'\\' && !self.is_escaped;
        self.push(byte);
    }

    fn take_in_value(&mut self, byte: u8) {
        match byte {
            b'"' => self.in_string = true,
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth -= 1,
            _ => {}
        }
        self.push(byte);
    }

    fn enter_array(&mut self) {
        self.depth = 2;
        self.in_array = true;
    }

    fn end_key(&mut self) {
        if self.line == 1 {
            self.is_compact = true;
        }
        self.key = self.value.drain(..).filter(u8::is_ascii_alphanumeric).collect();
        if matches!(&self.key[..], b"sessions" | b"stars" | b"tries" | b"solves") {
            self.array_key.clone_from(&self.key);
        }
    }

    fn push(&mut self, byte: u8) {
        if self.value.is_empty() {
            self.value_line = self.line;
        }
        if self.value.len() < LONGEST_VALUE {
            self.value.push(byte);
        }
    }

    fn end_value(&mut self, visit: Visit) -> Result<()> {
        if !self.value.is_empty() {
            visit(&self.key, self.value_line, &self.value)?;
        }
        self.value.clear();
        Ok(())
    }
}
