//! What the window and the command line share when they read or write a history file.

use chrono::{Local, NaiveDate};
use engine::{Explain, Message, msg};
use gtk::glib;
use store::formats::{DateOrder, ReadOptions, Unread};

pub fn today() -> NaiveDate {
    Local::now().date_naive()
}

/// The options for a first reading, before the player has been asked anything.
pub fn read_options() -> ReadOptions {
    let fallback_date_order = locale_date_order().unwrap_or(DateOrder::MonthDayYear);
    ReadOptions {
        date_order: None,
        fallback_date_order,
        today: today(),
        board: None,
        local_time: |moment| moment.with_timezone(&Local).naive_local(),
    }
}

/// Writes a date whose three numbers differ, and sees which of them comes first.
fn locale_date_order() -> Option<DateOrder> {
    let date = glib::DateTime::from_utc(2033, 11, 22, 12, 0, 0.0).ok()?;
    let written = date.format("%x").ok()?;

    let mut numbers = written.split(|letter: char| !letter.is_ascii_digit());
    Some(match numbers.find(|number| !number.is_empty()) {
        Some("11") => DateOrder::MonthDayYear,
        Some("33" | "2033") => DateOrder::YearMonthDay,
        // Locales that write other digits also put the day first.
        _ => DateOrder::DayMonthYear,
    })
}

pub fn describe_unread(row: &Unread) -> Message {
    msg!("Line {line}: {reason}", line = row.line).nest("reason", row.reason.clone())
}

pub fn backup_failed(error: &store::Error) -> Message {
    msg!("No automatic backup was made: {reason}").nest("reason", error.message())
}
