//! What the window and the command line share when they read or write a history file.

use std::fs;
use std::path::{self, Path};

use chrono::{Local, NaiveDate};
use engine::{Explain, Message, msg};
use gtk::glib;
use store::Store;
use store::formats::{DateOrder, ReadOptions, Unread};

use crate::config;

pub fn today() -> NaiveDate {
    Local::now().date_naive()
}

/// The options for a first reading, before the player has been asked anything.
pub fn read_options() -> ReadOptions {
    let fallback_date_order = locale_date_order().unwrap_or(DateOrder::MonthDayYear);
    ReadOptions { date_order: None, fallback_date_order, today: today(), board: None }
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

/// The live database is no file to import, and still less one to export over.
pub fn refuse_own(file: &Path) -> Result<(), Message> {
    if Store::owns(&config::data_dir(), file) {
        return Err(msg!("{file} is the history itself", file = file.display()));
    }
    Ok(())
}

/// An export replaces none of Quinze's own files, nor what may be the last copy of a lost history.
pub fn check_export_target(store: &Store, file: &Path) -> store::Result<()> {
    refuse_own(file)?;
    if is_inside(file, &config::data_dir()) {
        let file = file.display();
        return Err(msg!("{file} is in Quinze’s own folder; choose another", file = file).into());
    }
    if file.is_file() && store.offered_backup()?.is_some() && store.solve_count()? == 0 {
        return Err(msg!(
            "{file} was not replaced: the history is empty until its backup is restored",
            file = file.display()
        )
        .into());
    }
    Ok(())
}

/// The file need not exist, and may be reached through links.
fn is_inside(file: &Path, folder: &Path) -> bool {
    let (Ok(file), Ok(folder)) = (path::absolute(file), fs::canonicalize(folder)) else {
        return false;
    };
    let mut places = file.ancestors().take(2).filter_map(|place| fs::canonicalize(place).ok());
    places.any(|place| place.starts_with(&folder))
}

pub fn describe_unread(row: &Unread) -> Message {
    msg!("Line {line}: {reason}", line = row.line).nest("reason", row.reason.clone())
}

pub fn backup_failed(error: &store::Error) -> Message {
    msg!("No automatic backup was made: {reason}").nest("reason", error.message())
}
