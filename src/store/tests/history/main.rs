//! The store, through its public interface and on real files.
#![allow(clippy::unwrap_used)]

mod backup;
mod faults;
mod import;
mod series;
mod solves;

use chrono::{NaiveDate, NaiveDateTime};
use engine::{Category, Classic, Direction, Easy, Marks, Millis, Recording, Registry, Size, Solve};
use quinze_store::export::{Content, Spelling};
use quinze_store::formats::{DateOrder, ReadOptions};
use quinze_store::import::{Batch, BatchError, Input, Report};
use quinze_store::{Scope, Series, SolveId, Store};

const RECORDS: &str = "type;hard mode;width;height;time;moves;date\n";
const SESSION: &str = "type;hard mode;width;height;time;moves;tps\n";

fn category() -> Category {
    Category { game_type: &Classic, mode: &Easy, size: Size::clamped(2, 2), picture: false }
}

fn day(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn noon(date: &str) -> NaiveDateTime {
    day(date).and_hms_opt(12, 0, 0).unwrap()
}

fn solve(time: Millis, moves: u32) -> Solve {
    let start = "0 1/3 2".parse().unwrap();
    let puzzle = Recording::new(start, &[Direction::Left, Direction::Up], &[0, time]).unwrap();
    Solve {
        category: category(),
        time,
        moves: Some(moves),
        puzzles: vec![puzzle],
        ..Solve::default()
    }
}

fn empty() -> Store {
    Store::in_memory(None).unwrap()
}

fn play(store: &mut Store, time: Millis, moves: u32) -> SolveId {
    store.add(&solve(time, moves), noon("2025-03-09")).unwrap()
}

fn times(store: &Store, scope: Scope) -> Vec<Millis> {
    store.series(category(), scope).unwrap().samples.iter().map(|s| s.time).collect()
}

fn read(input: &Input) -> Result<Batch, BatchError> {
    let options = ReadOptions {
        date_order: None,
        fallback_date_order: DateOrder::MonthDayYear,
        today: day("2026-01-01"),
        board: None,
    };
    Batch::read(input, &options, &Registry::default(), &mut |_| true)
}

fn batch(text: &str) -> Result<Batch, BatchError> {
    read(&Input::from_bytes("evening.csv", text.into()))
}

fn import(store: &mut Store, text: &str) -> Report {
    let batch = batch(text).unwrap();
    assert_eq!(batch.unread, []);
    store.import(batch, &mut |_| true).unwrap()
}

/// Added, and already there.
fn counts(report: Report) -> (usize, usize) {
    (report.added, report.duplicates)
}

/// A file of 2×2 solves, each given as its last three cells.
fn file(header: &str, rows: &[impl AsRef<str>]) -> String {
    let rows = rows.iter().map(|row| format!("classic;0;2;2;{}\n", row.as_ref()));
    header.to_owned() + &rows.collect::<String>()
}

fn many_records(count: usize) -> String {
    file(RECORDS, &(0..count).map(|n| format!("{}.000;9;2021-05-01", n + 1)).collect::<Vec<_>>())
}

fn export(store: &Store, content: Content) -> String {
    let mut bytes = Vec::new();
    let registry = Registry::default();
    store.export(content, &Spelling::default(), &registry, &mut bytes, &mut |_| true).unwrap();
    String::from_utf8(bytes).unwrap()
}
