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

/// Found by writing a date whose three numbers differ.
fn locale_date_order() -> Option<DateOrder> {
    let sample = glib::DateTime::from_utc(2033, 11, 22, 12, 0, 0.0).ok()?.format("%x").ok()?;
    let fields = [
        ("22", DateOrder::DayMonthYear),
        ("11", DateOrder::MonthDayYear),
        ("33", DateOrder::YearMonthDay),
    ];
    let places = fields.map(|(digits, order)| Some((sample.find(digits)?, order)));
    // Locales that write other digits put the day first.
    let first = places.into_iter().flatten().min_by_key(|&(place, _)| place);
    Some(first.map_or(DateOrder::DayMonthYear, |(_, order)| order))
}

pub fn describe_unread(row: &Unread) -> Message {
    msg!("Line {line}: {reason}", line = row.line).nest("reason", row.reason.clone())
}

pub fn backup_failed(error: &store::Error) -> Message {
    msg!("No automatic backup was made: {reason}").nest("reason", error.message())
}
