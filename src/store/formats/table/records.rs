//! Splits text into rows and cells with the `csv` crate, and mends the rows that it would misread.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use crate::formats::text::trim;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Debug, Default)]
pub struct Record<'a> {
    /// Where the row starts, counted from 1.
    pub line: u64,
    pub text: &'a str,
    fields: StringRecord,
}

impl Record<'_> {
    /// Empty if the row is too short.
    pub fn cell(&self, place: usize) -> &str {
        trim(self.fields.get(place).unwrap_or_default())
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.fields.len()).map(|place| self.cell(place))
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }
}

pub struct Records<'a> {
    text: &'a str,
    /// The number of bytes read so far.
    pub position: usize,
    line: u64,
    separator: char,
    /// The number of cells in a full row.
    width: usize,
    rows: Reader<Cursor<&'a str>>,
    /// This splits one row again after it has been mended.
    mended: Reader<Cursor<String>>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8, width: usize) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let rows = builder.from_reader(Cursor::new(text));
        let mended = builder.from_reader(Cursor::default());
        Self { text, position: 0, line: 1, separator: separator.into(), width, rows, mended }
    }

    /// Sets the separator and the number of cells for the rows to come.
    pub fn set_shape(&mut self, separator: u8, width: usize) {
        if self.separator != char::from(separator) {
            *self = Self {
                position: self.position,
                line: self.line,
                ..Self::new(self.text, separator, 0)
            };
            seek(&mut self.rows, self.position);
        }
        self.width = width;
    }

    /// Refills `record`, to save an allocation for each row. Returns false at the end.
    pub fn read(&mut self, record: &mut Record<'a>) -> bool {
        // Reading valid text from memory cannot fail.
        if !self.rows.read_record(&mut record.fields).unwrap_or(false) {
            return false;
        }
        let taken = &self.text[self.position..self.rows.position().byte() as usize];
        let start = self.position + taken.len() - taken.trim_start_matches(LINE_ENDS).len();
        record.text = taken.trim_matches(LINE_ENDS);

        if self.has_stray_quote(record.text, start + record.text.len()) {
            record.text = record.text.split(LINE_ENDS).next().unwrap_or_default();
            seek(&mut self.rows, start + record.text.len());
            self.split_again(record.text.replace('"', ""), record);
        } else if self.is_quoted_whole(record) {
            self.split_again(record.cell(0).to_owned(), record);
        } else if has_padded_quote(record) {
            let cells = record.text.split(self.separator).map(|cell| cell.trim_matches(' '));
            self.split_again(cells.collect::<Vec<_>>().join(&self.separator.to_string()), record);
        }

        record.line = self.line + count_line_ends(&self.text[self.position..start]);
        self.line = record.line + count_line_ends(record.text);
        self.position = start + record.text.len();
        true
    }

    fn split_again(&mut self, mended_row: String, record: &mut Record) {
        *self.mended.get_mut().get_mut() = mended_row;
        seek(&mut self.mended, 0);
        _ = self.mended.read_record(&mut record.fields);
    }

    /// A spreadsheet that expected another separator takes the row for one cell, and quotes it.
    fn is_quoted_whole(&self, record: &Record) -> bool {
        record.fields.len() == 1
            && record.text.contains(self.separator)
            && !record.text.contains(LINE_ENDS)
    }

    /// csTimer writes comments without escaping them, so a quote may open a cell by accident. Then
    /// it never closes, or the cell takes in a whole further row.
    fn has_stray_quote(&self, row: &str, end: usize) -> bool {
        let is_open = || row.matches('"').count() % 2 == 1;
        let Some((first, later)) = row.split_once(LINE_ENDS) else {
            return self.text[end..].trim_start().is_empty() && is_open();
        };
        let is_full = |line: &str| line.split(self.separator).count() >= self.width;
        is_open() || (first.contains(self.separator) && later.split(LINE_ENDS).any(is_full))
    }
}

/// Padding before a quote would make the quote part of the cell.
fn has_padded_quote(record: &Record) -> bool {
    record.fields.iter().any(|cell| cell.starts_with(' ') && cell.contains('"'))
}

fn seek<Text: AsRef<[u8]>>(reader: &mut Reader<Cursor<Text>>, byte: usize) {
    let mut position = Position::new();
    position.set_byte(byte as u64);
    _ = reader.seek_raw(SeekFrom::Start(byte as u64), position);
}

fn count_line_ends(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let ends_line =
        |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    (0..bytes.len()).filter(|&at| ends_line(at)).count() as u64
}
