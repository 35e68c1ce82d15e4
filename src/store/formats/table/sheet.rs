//! Finds the table in a file, and tells its rows from the titles, headers and totals around them.

use engine::{Message, Registry, msg};

use super::column::{Column, UNITS};
use super::layout::{Layout, Source};
use super::records::{Record, Records};
use crate::formats::dates::is_date;
use crate::formats::text::{is_among, keyword, starts_with_digit};
use crate::progress::report;
use crate::{Progress, Result};

const SEPARATORS: [u8; 4] = [b';', b',', b'\t', b'|'];

/// How far into a file the table may start.
const SEARCH_BYTES: usize = 64 * 1024;

/// A longer line could be split into more cells than memory holds.
const LONGEST_LINE: usize = 8 << 20;

const PROGRESS_STEP_BYTES: usize = 128 * 1024;

/// The headings in a report of slidysimSessionTracker. Its tables look like ours, but their rows may
/// be unfinished solves or the puzzles of one marathon.
const TRACKER_HEADINGS: [&str; 3] = ["Very detailed info:", "Short info for:", "Solves selected:"];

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
    /// Gives `None` if the text has neither a header nor a row of a program that Quinze knows.
    pub fn find(text: &'a str, registry: &Registry) -> Result<Option<Self>, Message> {
        if has_overlong_line(text) {
            return Err(msg!("A line of the file is longer than the limit of 8 MiB"));
        }
        let end = (0..=SEARCH_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
        let opening = &text[..end.unwrap_or(0)];
        if TRACKER_HEADINGS.iter().any(|heading| opening.contains(heading)) {
            return Err(msg!(
                "This is a report of slidysimSessionTracker; import slidysim’s own file, solves.db, instead"
            ));
        }

        let mut headers = Vec::new();
        let mut solves = Vec::new();
        for separator in declared_separator(text).into_iter().chain(SEPARATORS) {
            let mut records = Records::new(opening, separator, usize::MAX);
            let mut record = Record::default();
            while records.read(&mut record) {
                if let Some(layout) = Layout::of_solve(&record, separator, registry) {
                    solves.push((record.line, layout));
                } else if let Some(header) = Layout::of_header(&record, separator) {
                    headers.push((record.line, header));
                }
            }
        }

        let header = headers.into_iter().min_by_key(|(line, header)| (doubt(header), *line));
        if let Some((start, layout)) = header {
            return Ok(Some(Self { text, layout: layout?, start, has_header: true }));
        }
        let Some((start, layout)) = commonest(&solves) else { return Ok(None) };
        Ok(Some(Self { text, layout, start, has_header: false }))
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
        let mut record = Record::default();
        let mut next_report = 0;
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

            // A home-made row needs so little that a title could pass for one.
            let is_above = record.line < self.start && layout.source == Source::HomeMade;
            if !(is_above && self.is_remark(&record, &layout)) {
                visit(&record, &layout)?;
            }
        }
        report(progress, 1.0)
    }

    /// Whether a row that is no solve was never meant as one.
    pub fn is_remark(&self, record: &Record, layout: &Layout) -> bool {
        let first = record.filled_cells().next().unwrap_or_default();
        let numbers = record.filled_cells().filter(|cell| starts_with_digit(cell)).count();
        let most_in_title = if self.has_header { 2 } else { 1 };
        let is_title = record.line < self.start && numbers <= most_in_title;
        let is_comment = numbers == 0 && (first.starts_with('#') || first.starts_with("```"));
        let is_unit = |cell| is_blank(cell) || is_among(&keyword(cell), UNITS);
        is_title
            || is_comment
            || is_summary(record, layout)
            || (numbers == 0 && record.filled_cells().all(is_unit))
            || declared_separator(record.text).is_some()
    }
}

fn has_overlong_line(text: &str) -> bool {
    // Searching for one character is far quicker than for either of two.
    let mut long = text.split('\n').filter(|line| line.len() > LONGEST_LINE);
    long.any(|line| line.split('\r').any(|line| line.len() > LONGEST_LINE))
}

/// How likely a header is to be only a title above the real one, from 0 up.
fn doubt(header: &Result<Layout, Message>) -> u8 {
    match header {
        Ok(layout) if layout.source == Source::HomeMade => 2,
        Err(_) => 1,
        Ok(_) => 0,
    }
}

/// Empty, or a rule of dashes. Damaged text may have been a solve.
fn is_blank(text: &str) -> bool {
    !text.contains(|c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
}

/// Whether a row has numbers, no date, and no word but a label such as “Total”.
pub fn is_summary(record: &Record, layout: &Layout) -> bool {
    // A player's own rows may all be undated, and may have “best” as a note.
    let starts_with_number = record.filled_cells().next().is_some_and(starts_with_digit);
    if layout.source == Source::HomeMade && starts_with_number {
        return false;
    }

    let cells = record.filled_cells().filter(|cell| !starts_with_digit(cell));
    let mut words = cells.map(keyword).filter(|word| !word.is_empty());
    !is_date(layout.cell(record, Column::Date))
        && words.next().is_some_and(|word| is_among(&word, SUMMARY_LABELS))
        && words.next().is_none()
}

/// Excel's `sep=;` line.
fn declared_separator(text: &str) -> Option<u8> {
    let (name, rest) = text.trim_start_matches(['"', '\u{feff}']).split_at_checked(4)?;
    let separator = rest.bytes().next()?;
    let is_usable = (separator.is_ascii_punctuation() && separator != b'"') || separator == b'\t';
    if name.eq_ignore_ascii_case("sep=") && is_usable { Some(separator) } else { None }
}

/// Joined files need not share a separator.
fn header_in(record: &Record, separator: u8) -> Option<Result<Layout, Message>> {
    if let Some(header) = Layout::of_header(record, separator) {
        return Some(header);
    }
    // With numbers it is a solve, whatever words a cell of it holds.
    if record.filled_cells().any(starts_with_digit) {
        return None;
    }

    let is_possible = |&other: &u8| other != separator && record.text.contains(char::from(other));
    SEPARATORS.into_iter().filter(is_possible).find_map(|other| {
        let mut resplit = Record::default();
        Records::new(record.text, other, usize::MAX).read(&mut resplit);
        resplit.line = record.line;
        Layout::of_header(&resplit, other)
    })
}

/// The first line, with the layout that most rows suggest: one damaged row must not decide it.
fn commonest(solves: &[(u64, Layout)]) -> Option<(u64, Layout)> {
    let kind = |layout: &Layout| (layout.source as u8, layout.separator, layout.width);
    let mut sorted = solves.to_vec();
    sorted.sort_by_key(|(_, layout)| kind(layout));
    let groups = sorted.chunk_by(|(_, one), (_, other)| kind(one) == kind(other));
    let (_, layout) = groups.rev().max_by_key(|group| group.len())?[0];
    let first_line = solves.iter().map(|&(line, _)| line).min()?;
    Some((first_line, layout))
}
