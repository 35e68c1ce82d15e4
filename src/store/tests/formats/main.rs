//! Reading other programs' files.

#![allow(clippy::unwrap_used)]

mod cstimer;
mod dates;
mod fifteen_puzzle_uk;
mod numbers;
mod tables;

use chrono::NaiveDate;
use engine::{Registry, Solve};
use quinze_store::Error;
use quinze_store::formats::{self, DateOrder, ReadOptions, Table};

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
    formats::read(file.as_ref(), &options, &Registry::default(), &mut |_| true)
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
