//! What a reader has to be told, because a file may not say it.

use chrono::{DateTime, NaiveDate, NaiveDateTime, Utc};
use engine::Category;

/// The order of day, month and year in a file's dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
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
