//! Splits text into rows and cells.
//!
//! The `csv` crate lets a stray quote swallow the rows after it, and csTimer writes such quotes.
//! Here a quote counts only where it properly encloses a cell.

use super::text::trim;

/// No spreadsheet has more columns. What lies beyond stays in the last cell.
const MAX_CELLS: usize = 16_384;

/// One row. Quotes inside a cell stay doubled: no value that is read contains any.
#[derive(Debug, Default)]
pub struct Record<'a> {
    /// Where it starts, counted from 1.
    pub line: u64,
    pub text: &'a str,
    pub cells: Vec<&'a str>,
}

impl<'a> Record<'a> {
    pub fn filled_cells(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }
}

pub struct Records<'a> {
    text: &'a str,
    position: usize,
    line: u64,
    /// An ASCII character.
    separator: u8,
    /// By byte.
    ends_cell: [bool; 256],
    /// The number of cells in a full row, once known.
    width: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let mut records =
            Self { text, position: 0, line: 1, separator, ends_cell: [false; 256], width: 0 };
        records.set_shape(separator, MAX_CELLS);
        records
    }

    /// Sets the separator and the number of cells for the rows to come.
    pub fn set_shape(&mut self, separator: u8, width: usize) {
        (self.separator, self.width, self.ends_cell) = (separator, width, [false; 256]);
        for byte in [separator, b'\r', b'\n'] {
            self.ends_cell[usize::from(byte)] = true;
        }
    }

    /// The number of bytes read so far.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Refills `record`, to save an allocation for each row. Returns false at the end.
    pub fn read(&mut self, record: &mut Record<'a>) -> bool {
        if self.position == self.text.len() {
            return false;
        }
        record.line = self.line;
        record.text = self.split_row(&mut record.cells);
        // A spreadsheet that expected another separator takes the row for one cell, and quotes it.
        if let [whole] = record.cells[..] {
            Self::new(whole, self.separator).split_quoted_row(&mut record.cells);
        }
        true
    }

    fn split_quoted_row(mut self, cells: &mut Vec<&'a str>) {
        if !self.text.contains(['\r', '\n']) {
            self.split_row(cells);
        }
    }

    fn split_row(&mut self, cells: &mut Vec<&'a str>) -> &'a str {
        let (bytes, start) = (self.text.as_bytes(), self.position);
        cells.clear();
        loop {
            if cells.len() == MAX_CELLS {
                cells.push(self.take_until(is_line_end));
                break;
            }
            cells.push(self.bare_cell().unwrap_or_else(|| trim(self.wrapped_cell())));
            if bytes.get(self.position) != Some(&self.separator) {
                break;
            }
            self.position += 1;
        }
        let row = &self.text[start..self.position];
        self.position += match bytes[self.position..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        self.line += 1;
        row
    }

    fn take_until(&mut self, ends: impl Fn(u8) -> bool) -> &'a str {
        let rest = &self.text[self.position..];
        let length = rest.bytes().position(ends).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    /// Nearly every cell has neither quotes nor padding.
    fn bare_cell(&mut self) -> Option<&'a str> {
        let (bytes, start) = (self.text.as_bytes(), self.position);
        if !bytes.get(start)?.is_ascii_alphanumeric() {
            return None;
        }
        let mut end = start + 1;
        while bytes.get(end).is_some_and(|&byte| !self.ends_cell[usize::from(byte)]) {
            end += 1;
        }
        let cell = self.text.get(start..end).filter(|_| bytes[end - 1].is_ascii_alphanumeric())?;
        self.position = end;
        Some(cell)
    }

    #[inline(never)]
    fn wrapped_cell(&mut self) -> &'a str {
        let separator = self.separator;
        (self.quoted_cell())
            .unwrap_or_else(|| self.take_until(|byte| byte == separator || is_line_end(byte)))
    }

    fn quoted_cell(&mut self) -> Option<&'a str> {
        let rest = self.text[self.position..].trim_start_matches([' ', '\u{feff}']);
        let (cell, after) = split_at_closing_quote(rest.strip_prefix('"')?)?;
        let after = after.trim_start_matches(' ');
        if !after.bytes().next().is_none_or(|byte| byte == self.separator || is_line_end(byte)) {
            return None;
        }
        if let Some(line_end) = cell.bytes().position(is_line_end) {
            if self.runs_into_next_row(&rest[1..], line_end) {
                return None;
            }
            self.line += (cell.matches(['\r', '\n']).count() - cell.matches("\r\n").count()) as u64;
        }
        self.position = self.text.len() - after.len();
        Some(cell)
    }

    /// Tells a stray quote in each of two rows from one cell of several lines.
    fn runs_into_next_row(&self, after_quote: &str, line_end: usize) -> bool {
        let (own_line, rest) = after_quote.as_bytes().split_at(line_end);
        let next_line = rest.iter().skip_while(|&&byte| is_line_end(byte));
        let separators = (next_line.take_while(|&&byte| !is_line_end(byte)))
            .filter(|&&byte| byte == self.separator);
        // A row's first cell rightly has all the others after it, on its last line.
        let is_first = self.text.as_bytes()[..self.position].last() != Some(&self.separator);
        (!is_first || own_line.contains(&self.separator)) && separators.count() + 1 >= self.width
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut searched = 0;
    loop {
        let quote = searched + text[searched..].find('"')?;
        let after = &text[quote + 1..];
        if !after.starts_with('"') {
            return Some((&text[..quote], after));
        }
        searched = quote + 2;
    }
}
