//! Reading other programs' files.

#![allow(clippy::unwrap_used)]

mod cstimer;
mod dates;
mod fifteen_puzzle_uk;
mod home_made;
mod numbers;
mod reference;
mod tables;

use chrono::NaiveDate;
use engine::{Message, Registry, Solve};
use quinze_store::Error;
use quinze_store::formats::{self, Attempt, DateGuess, DateOrder, ReadOptions, Source, Unread};

/// All that a CSV file holds.
#[derive(Debug)]
struct Table {
    source: Source,
    rows: Vec<Solve>,
    unread: Vec<Unread>,
    date_guess: Option<DateGuess>,
}

const HEADER: &str = "type;hard mode;width;height;time;moves;date";

fn day(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn options() -> ReadOptions {
    ReadOptions {
        date_order: None,
        fallback_date_order: DateOrder::MonthDayYear,
        today: day("2025-06-15"),
        board: None,
        local_time: |moment| moment.naive_utc(),
    }
}

fn read_with(file: impl AsRef<[u8]>, options: ReadOptions) -> Result<Table, Error> {
    read_for(&Registry::default(), file.as_ref(), options)
}

fn read_for(registry: &Registry, file: &[u8], options: ReadOptions) -> Result<Table, Error> {
    let text = formats::decode(file)?;
    let found = formats::Table::find(&text, &options, registry, &mut |_| true)?.unwrap();
    let mut rows = Vec::new();
    let mut unread = Vec::new();
    found.for_each(&mut |_| true, |line, attempt: Result<Attempt, Message>| {
        match attempt {
            Ok(attempt) => rows.push(attempt.solve),
            Err(reason) => unread.push(Unread { line, reason }),
        }
        Ok(())
    })?;
    Ok(Table { source: found.source(), rows, unread, date_guess: found.date_guess })
}

fn read(file: impl AsRef<[u8]>) -> Table {
    read_with(file, options()).unwrap()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    read_with(file, options()).unwrap_err().to_string()
}

/// Each solve as `type mode size milliseconds moves day time-of-day`, without what it lacks.
fn solves(table: &Table) -> Vec<String> {
    let describe = |row: &Solve| {
        let category = row.category;
        let parts = [
            Some(format!("{} {} {}", category.game_type.id(), category.mode.id(), category.size)),
            Some(row.time.to_string()),
            row.moves.map(|moves| moves.to_string()),
            row.day.map(|day| day.to_string()),
            row.time_of_day.map(|time| time.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    table.rows.iter().map(describe).collect()
}

fn unread(table: &Table) -> Vec<String> {
    table.unread.iter().map(|row| format!("{}: {}", row.line, row.reason)).collect()
}

fn unread_lines(table: &Table) -> Vec<u64> {
    table.unread.iter().map(|row| row.line).collect()
}
