//! Finds the table in a file, and tells its rows from the titles, headers and totals around them.

use engine::{Message, Registry, msg};

use super::Source;
use super::dates::is_date;
use super::layout::{Column, Layout, UNITS};
use super::records::{Record, Records};
use super::text::{is_among, keyword, starts_with_digit};
use crate::progress::report;
use crate::{Progress, Result};

const SEPARATORS: [u8; 4] = [b';', b',', b'\t', b'|'];

/// How far into a file the table may start.
const SEARCH_BYTES: usize = 64 * 1024;

/// A longer line could be split into more cells than memory holds.
const LONGEST_LINE: usize = 8 << 20;

const PROGRESS_STEP_BYTES: usize = 128 * 1024;

const SUMMARY_LABELS: &str = "total totals subtotal grandtotal sum average avg mean median count \
    min max best worst итог итого всего сумма среднее summe gesamt ergebnis mittelwert somme \
    moyenne suma promedio totale soma média totaal razem 合计 总计 合計 합계";

pub struct Sheet<'a> {
    text: &'a str,
    layout: Layout,
    /// The line of the header or, without one, of the first solve.
    start: u64,
    has_header: bool,
}

impl<'a> Sheet<'a> {
    pub fn find(text: &'a str, registry: &Registry) -> Result<Self, Message> {
        let mut lines = text.split('\n').filter(|line| line.len() > LONGEST_LINE);
        if lines.any(|line| line.split('\r').any(|line| line.len() > LONGEST_LINE)) {
            return Err(msg!("A line of the file is longer than the limit of 8 MiB"));
        }
        let end = (0..=SEARCH_BYTES.min(text.len()))
            .rfind(|&end| text.is_char_boundary(end))
            .unwrap_or(0);
        let (mut headers, mut solves) = (Vec::new(), Vec::new());
        for separator in declared_separator(text).into_iter().chain(SEPARATORS) {
            let (mut records, mut record) =
                (Records::new(&text[..end], separator, usize::MAX), Record::default());
            while records.read(&mut record) {
                if let Some(layout) = Layout::of_solve(&record, separator, registry) {
                    solves.push((record.line, layout));
                } else if let Some(header) = Layout::of_header(&record, separator) {
                    headers.push((record.line, header));
                }
            }
        }
        // A header that lacks columns may be a title above the real one.
        let header = headers.into_iter().min_by_key(|(line, header)| (header.is_err(), *line));
        if let Some((start, layout)) = header {
            return Ok(Self { text, layout: layout?, start, has_header: true });
        }
        let (start, layout) = commonest(&solves).ok_or_else(|| msg!("The file is neither a backup nor a CSV file from the Android app, 15puzzle.uk or csTimer"))?;
        Ok(Self { text, layout, start, has_header: false })
    }

    pub fn source(&self) -> Source {
        self.layout.source
    }

    /// Visits all but blank rows and headers. Each header, as in joined files, sets the layout
    /// for the rows below it.
    pub fn for_each_row(
        &self,
        progress: Progress,
        mut visit: impl FnMut(&Record<'a>, &Layout) -> Result<()>,
    ) -> Result<()> {
        let mut layout = self.layout;
        let mut records = Records::new(self.text, layout.separator, layout.width);
        let (mut record, mut next_report) = (Record::default(), 0);
        while records.read(&mut record) {
            if records.position >= next_report {
                next_report = records.position + PROGRESS_STEP_BYTES;
                report(progress, records.position as f64 / self.text.len() as f64)?;
            }
            if !starts_with_digit(layout.cell(&record, Column::Time)) {
                if is_blank(record.text) {
                    continue;
                }
                if let Some(header) = header_in(&record, layout.separator) {
                    if record.line >= self.start {
                        layout = header?;
                        records.set_shape(layout.separator, layout.width);
                    }
                    continue;
                }
            }
            visit(&record, &layout)?;
        }
        report(progress, 1.0)
    }

    /// Whether a row that is no solve was never meant as one.
    pub fn is_remark(&self, record: &Record, layout: &Layout) -> bool {
        let first = record.filled_cells().next().unwrap_or_default();
        let numbers = record.filled_cells().filter(|cell| starts_with_digit(cell)).count();
        let is_title = record.line < self.start && numbers < if self.has_header { 3 } else { 2 };
        let is_comment = numbers == 0 && (first.starts_with('#') || first.starts_with("```"));
        let is_unit = |cell| is_blank(cell) || is_among(&keyword(cell), UNITS);
        is_title
            || is_comment
            || is_summary(record, layout)
            || (numbers == 0 && record.filled_cells().all(is_unit))
            || declared_separator(record.text).is_some()
    }
}

/// Empty, or a rule of dashes. Damaged text may have been a solve.
fn is_blank(text: &str) -> bool {
    !text.contains(|c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
}

/// Whether a row has numbers, no date, and no word but a label such as “Total”.
pub fn is_summary(record: &Record, layout: &Layout) -> bool {
    let mut words = (record.filled_cells().filter(|cell| !starts_with_digit(cell)))
        .map(keyword)
        .filter(|word| !word.is_empty());
    !is_date(layout.cell(record, Column::Date))
        && words.next().is_some_and(|word| is_among(&word, SUMMARY_LABELS))
        && words.next().is_none()
}

/// Excel's `sep=;` line.
fn declared_separator(text: &str) -> Option<u8> {
    let (name, rest) = text.trim_start_matches(['"', '\u{feff}']).split_at_checked(4)?;
    let is_usable = |byte: &u8| (byte.is_ascii_punctuation() && *byte != b'"') || *byte == b'\t';
    rest.bytes().next().filter(|byte| name.eq_ignore_ascii_case("sep=") && is_usable(byte))
}

/// Joined files need not share a separator.
fn header_in(record: &Record, separator: u8) -> Option<Result<Layout, Message>> {
    Layout::of_header(record, separator).or_else(|| {
        // With numbers it is a solve, whatever words a cell of it holds.
        if record.filled_cells().any(starts_with_digit) {
            return None;
        }
        let mut others = SEPARATORS.into_iter().filter(|&other| other != separator);
        others.find_map(|other| {
            record.text.find(char::from(other))?;
            let mut resplit = Record::default();
            Records::new(record.text, other, usize::MAX).read(&mut resplit);
            resplit.line = record.line;
            Layout::of_header(&resplit, other)
        })
    })
}

/// The first line, with the layout that most rows suggest: one damaged row must not decide it.
fn commonest(solves: &[(u64, Layout)]) -> Option<(u64, Layout)> {
    let kind = |layout: &Layout| (layout.source as u8, layout.separator, layout.width);
    let mut sorted = solves.to_vec();
    sorted.sort_by_key(|(_, layout)| kind(layout));
    let groups = sorted.chunk_by(|(_, one), (_, other)| kind(one) == kind(other));
    let (_, layout) = groups.rev().max_by_key(|group| group.len())?[0];
    Some((solves.iter().map(|(line, _)| *line).min()?, layout))
}
