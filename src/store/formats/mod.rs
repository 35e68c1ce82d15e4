//! Reads other programs' history files, recognised by their content.
//!
//! A file is read twice: first to learn how it writes its dates and times, which no single row
//! can tell, and then to turn its rows into solves.

pub mod names;

mod android;
mod cells;
mod cstimer;
mod dates;
mod encoding;
mod error;
mod fifteen_puzzle_uk;
mod layout;
mod numbers;
mod records;
mod sheet;
mod text;
mod times;

use chrono::{NaiveDate, NaiveTime};
use engine::{Category, Message, Millis, Recording, Registry, msg};

use cells::{Cells, Conventions};
use dates::DateSurvey;
pub use error::ReadError;
use error::RowError;
use layout::Column;
use sheet::Sheet;
use times::TimeSurvey;

pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// Past this, the reasons would fill memory and nobody would read them.
const MAX_UNREAD_ROWS: usize = 100_000;

/// The part of the work that the first pass takes.
const SURVEY_SHARE: f64 = 0.3;

/// The order of day, month and year in a file's dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    AndroidRecords,
    AndroidSession,
    FifteenPuzzleUk,
    CsTimer,
}

#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    /// The order that the player has chosen.
    pub date_order: Option<DateOrder>,
    /// The order to prefer when the file's dates allow several.
    pub fallback_date_order: DateOrder,
    /// No solve lies in the future, which rules out some orders.
    pub today: NaiveDate,
    /// The board for rows whose scramble does not tell it.
    pub board: Option<Category>,
}

/// All that a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub source: Source,
    pub rows: Vec<Row>,
    pub unread: Vec<Unread>,
    /// Set when the dates left their order open.
    pub date_guess: Option<DateGuess>,
}

/// One solve as a file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub category: Category,
    pub time: Millis,
    pub moves: Option<u32>,
    pub day: Option<NaiveDate>,
    pub time_of_day: Option<NaiveTime>,
    /// Empty unless the file holds the position and the moves.
    pub puzzles: Vec<Recording>,
}

/// A row that could not be read. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    pub line: u64,
    pub reason: Message,
}

/// One of the file's dates, and what it means in each order that fits the whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DateGuess {
    pub text: String,
    pub used: DateOrder,
    pub readings: Vec<(DateOrder, NaiveDate)>,
}

/// Reads a whole file. `progress` gets the share done, and cancels by returning false.
pub fn read(
    bytes: &[u8],
    options: &ReadOptions,
    registry: &Registry,
    progress: &mut dyn FnMut(f64) -> bool,
) -> Result<Table, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let text = encoding::decode(bytes)?;
    let sheet = Sheet::find(&text, registry)?;

    let mut row_count = 0;
    let mut times = TimeSurvey::default();
    let mut dates = DateSurvey::new(options.today);
    sheet.for_each_row(&mut |done| progress(done * SURVEY_SHARE), |record, layout| {
        row_count += usize::from(times.add(layout.cell(record, Column::Time)));
        dates.add(layout.cell(record, Column::Date));
        Ok(())
    })?;
    let (dates, date_guess) = dates.decide(options);
    let conventions = Conventions { times, dates };

    let source = sheet.source();
    let (mut rows, mut unread) = (Vec::with_capacity(row_count), Vec::new());
    let mut progress = |done| progress(SURVEY_SHARE + done * (1.0 - SURVEY_SHARE));
    sheet.for_each_row(&mut progress, |record, layout| {
        let cells = Cells { record, layout, conventions: &conventions };
        match read_row(&cells, source, options, registry) {
            Ok(row) => rows.push(row),
            Err(_) if sheet.is_remark(record, layout) => {}
            Err(RowError::NeedsBoard) => return Err(ReadError::NeedsBoard),
            Err(RowError::Unreadable(reason)) => unread.push(Unread { line: record.line, reason }),
        }
        if unread.len() > MAX_UNREAD_ROWS {
            return Err(ReadError::TooManyUnread(unread.swap_remove(0)));
        }
        Ok(())
    })?;
    Ok(Table { source, rows, unread, date_guess })
}

fn read_row(
    cells: &Cells,
    source: Source,
    options: &ReadOptions,
    registry: &Registry,
) -> Result<Row, RowError> {
    if cells.layout.source != source {
        return Err(msg!("The row belongs to another kind of table; import that separately").into());
    }
    cells.check_count()?;
    match source {
        Source::AndroidRecords | Source::AndroidSession => Ok(android::read_row(cells, registry)?),
        Source::FifteenPuzzleUk => fifteen_puzzle_uk::read_row(cells, options.board, registry),
        Source::CsTimer => cstimer::read_row(cells, options.board),
    }
}
