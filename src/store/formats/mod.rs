//! Reads other programs' history files, recognised by their content.
//!
//! A CSV file is read twice: first to learn how it writes its dates and times, which no single row
//! can tell, and then to turn its rows into solves.

pub mod cstimer_json;
pub mod names;
pub mod slidysim;

mod android;
mod attempt;
mod cells;
mod cstimer;
mod dates;
mod encoding;
mod fifteen_puzzle_uk;
mod layout;
mod numbers;
mod records;
mod sheet;
mod text;
mod times;

use chrono::{DateTime, NaiveDate, NaiveDateTime, Utc};
use engine::{Category, Message, Registry, Size, Solve, msg};

use crate::progress::step;
use crate::{Error, Progress, Result};
pub use attempt::Attempt;
use cells::Cells;
use cstimer::SizeSurvey;
use dates::DateSurvey;
use layout::Column;
use sheet::Sheet;
use times::TimeSurvey;

pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// Past this, the reasons would fill memory and nobody would read them.
const MAX_UNREAD_ROWS: usize = 100_000;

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
    /// The player's time zone, for files that give Unix time.
    pub local_time: fn(DateTime<Utc>) -> NaiveDateTime,
}

/// All that a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub source: Source,
    pub rows: Vec<Solve>,
    pub unread: Vec<Unread>,
    /// Set when the dates left their order open.
    pub date_guess: Option<DateGuess>,
}

/// A row that could not be read. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    pub line: u64,
    pub reason: Message,
}

impl Unread {
    /// Refuses the whole file once the list is too long.
    pub(crate) fn add_to(self, list: &mut Vec<Self>) -> Result<()> {
        list.push(self);
        if list.len() <= MAX_UNREAD_ROWS {
            return Ok(());
        }
        let Self { line, reason } = list.swap_remove(0);
        let refusal = msg!(
            "More than 100,000 rows are unreadable, starting with line {line}: {reason}",
            line = line
        );
        Err(refusal.nest("reason", reason).into())
    }
}

/// One of the file's dates, and what it means in each order that fits the whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DateGuess {
    pub text: String,
    pub used: DateOrder,
    pub readings: Vec<(DateOrder, NaiveDate)>,
}

pub(crate) fn check_length(bytes: u64) -> Result<(), Message> {
    (bytes <= MAX_FILE_BYTES)
        .then_some(())
        .ok_or_else(|| msg!("The file is larger than the limit of 256 MiB"))
}

pub fn read(
    bytes: &[u8],
    options: &ReadOptions,
    registry: &Registry,
    progress: Progress,
) -> Result<Table> {
    check_length(bytes.len() as u64)?;
    let text = encoding::decode(bytes)?;
    let sheet = Sheet::find(&text, registry)?;

    let (mut times, mut dates) = (TimeSurvey::default(), DateSurvey::new(options.today));
    let (source, mut sizes) = (sheet.source(), SizeSurvey::default());
    sheet.for_each_row(&mut step(progress, 0.0, 0.5), |record, layout| {
        times.add(layout.cell(record, Column::Time));
        dates.add(layout.cell(record, Column::Date));
        if source == Source::CsTimer {
            sizes.add(layout.cell(record, Column::Scramble));
        }
        Ok(())
    })?;
    let (dates, date_guess) = dates.decide(options);

    let (mut rows, mut unread) = (Vec::new(), Vec::new());
    sheet.for_each_row(&mut step(progress, 0.5, 1.0), |record, layout| {
        let cells = Cells { record, layout, times: &times, dates: &dates };
        match read_row(&cells, source, sizes.size(), options, registry) {
            Ok(row) => rows.push(row),
            Err(_) if sheet.is_remark(record, layout) => {}
            Err(Error::Refused(reason)) => {
                Unread { line: record.line, reason }.add_to(&mut unread)?
            }
            Err(error) => return Err(error),
        }
        Ok(())
    })?;
    Ok(Table { source, rows, unread, date_guess })
}

fn read_row(
    cells: &Cells,
    source: Source,
    usual_size: Option<Size>,
    options: &ReadOptions,
    registry: &Registry,
) -> Result<Solve> {
    if cells.layout.source != source {
        return Err(msg!("The row belongs to another kind of table; import that separately").into());
    }
    cells.check_count()?;
    match source {
        Source::AndroidRecords | Source::AndroidSession => Ok(android::read_row(cells, registry)?),
        Source::FifteenPuzzleUk => fifteen_puzzle_uk::read_row(cells, options.board, registry),
        Source::CsTimer => cstimer::read_row(cells, options.board, usual_size),
    }
}
