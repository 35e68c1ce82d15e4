//! Reads other programs' history files, recognised by their content.

pub mod names;

use chrono::{NaiveDate, NaiveTime};
use engine::{Category, Easy, Explain, Hard, Message, Millis, Recording, Registry, Size, msg};

pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// The order of day, month and year in a file's dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
}

impl DateOrder {
    /// The order in a `strftime` pattern, such as the locale's `D_FMT`.
    pub fn of_pattern(pattern: &str) -> Option<Self> {
        let mut conversions = (pattern.split('%').skip(1))
            .filter_map(|rest| rest.chars().find(|c| c.is_alphabetic() && !"EO".contains(*c)));
        conversions.find_map(|conversion| match conversion {
            'd' | 'e' => Some(Self::DayMonthYear),
            'm' | 'b' | 'B' | 'h' | 'D' => Some(Self::MonthDayYear),
            'y' | 'Y' | 'C' | 'F' => Some(Self::YearMonthDay),
            _ => None,
        })
    }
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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum ReadError {
    /// Read again with [`ReadOptions::board`].
    NeedsBoard,
    Cancelled,
    TooLarge,
    Unrecognised,
}

impl Explain for ReadError {
    fn message(&self) -> Message {
        match self {
            Self::NeedsBoard => msg!("The file does not say which board its solves were made on"),
            Self::Cancelled => msg!("Cancelled"),
            Self::TooLarge => msg!("The file is larger than the limit of 256 MiB"),
            Self::Unrecognised => msg!("The file holds no table of solves"),
        }
    }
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
    let text = String::from_utf8_lossy(bytes);
    let mut lines = (1..).zip(text.lines());
    let source = match lines.next().and_then(|(_, header)| header.rsplit(';').next()) {
        Some("date") => Source::AndroidRecords,
        Some("tps") => Source::AndroidSession,
        _ => return Err(ReadError::Unrecognised),
    };
    let pattern = match options.date_order.unwrap_or(options.fallback_date_order) {
        DateOrder::DayMonthYear => "%d/%m/%y",
        DateOrder::MonthDayYear => "%m/%d/%y",
        DateOrder::YearMonthDay => "%y/%m/%d",
    };
    let row = |text: &str| {
        let cells: [&str; 7] = text.split(';').collect::<Vec<_>>().try_into().ok()?;
        let [game_type, hard, width, height, time, moves, date] = cells;
        let day = date.parse().or_else(|_| NaiveDate::parse_from_str(date, pattern));
        Some(Row {
            category: Category {
                game_type: registry.game_type(game_type).ok()?,
                mode: if hard == "1" { &Hard } else { &Easy },
                size: Size::new(width.parse().ok()?, height.parse().ok()?).ok()?,
                picture: false,
            },
            time: time.replace('.', "").parse().ok()?,
            moves: Some(moves.parse().ok()?),
            day: if source == Source::AndroidRecords { Some(day.ok()?) } else { None },
            time_of_day: None,
            puzzles: Vec::new(),
        })
    };
    let mut table = Table { source, rows: Vec::new(), unread: Vec::new(), date_guess: None };
    for (line, text) in lines {
        match row(text) {
            Some(row) => table.rows.push(row),
            None => table.unread.push(Unread { line, reason: msg!("The row is not a solve") }),
        }
    }
    if progress(1.0) { Ok(table) } else { Err(ReadError::Cancelled) }
}
