//! Reads other programs' history files, recognised by their content.

use chrono::{NaiveDate, NaiveTime};
use engine::{Category, Message, Millis, Recording};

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
