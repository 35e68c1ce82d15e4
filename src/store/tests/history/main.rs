//! The store, through its public interface and on real files.
#![allow(clippy::unwrap_used)]

mod backup;
mod cstimer;
mod cstimer_text;
mod drill_tries;
mod faults;
mod import;
mod matching;
mod model;
mod order;
mod overlaps;
mod series;
mod slidysim;
mod solves;
mod stars;

use std::fs;
use std::path::Path;

use chrono::{DateTime, NaiveDate, NaiveDateTime, TimeDelta, Utc};
use engine::{Category, Classic, Direction, Marks, Millis, Mode, Recording, Registry, Size, Solve};
use quinze_store::export::{Content, Spelling};
use quinze_store::formats::{DateOrder, ReadOptions};
use quinze_store::import::{Batch, Input, Report};
use quinze_store::{Database, Error, Scope, Series, SolveId, Store};

const RECORDS: &str = "type;hard mode;width;height;time;moves;date\n";
const SESSION: &str = "type;hard mode;width;height;time;moves;tps\n";

fn category() -> Category {
    Category {
        game_type: &Classic,
        mode: Mode::EASY,
        size: Size::clamped(2, 2),
        ..Category::default()
    }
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
    Store::temporary(&Registry::default()).unwrap()
}

fn database(folder: impl AsRef<Path>) -> Database {
    Database::new(folder.as_ref().to_owned(), &Registry::default())
}

fn open(folder: impl AsRef<Path>) -> Store {
    database(folder).open().unwrap()
}

/// Stands for another program, which knows nothing of the store's rules.
fn raw(folder: impl AsRef<Path>) -> rusqlite::Connection {
    rusqlite::Connection::open(database(folder).file()).unwrap()
}

fn at(moment: NaiveDateTime, solve: Solve) -> Solve {
    Solve { day: Some(moment.date()), time_of_day: Some(moment.time()), ..solve }
}

fn play(store: &mut Store, time: Millis, moves: u32) -> SolveId {
    store.add(&at(noon("2025-03-09"), solve(time, moves))).unwrap()
}

fn times(store: &Store, scope: Scope) -> Vec<Millis> {
    store.series(category(), scope).unwrap().samples.iter().map(|s| s.time).collect()
}

fn options() -> ReadOptions {
    ReadOptions {
        date_order: None,
        fallback_date_order: DateOrder::MonthDayYear,
        today: day("2026-01-01"),
        board: None,
        local_time: |moment| moment.naive_utc(),
    }
}

fn read_with(file: impl AsRef<Path>, options: ReadOptions) -> Result<Batch, Error> {
    Batch::read(&Input::load(file.as_ref())?, &options, &Registry::default(), &mut |_| true)
}

fn read(file: impl AsRef<Path>) -> Result<Batch, Error> {
    read_with(file, options())
}

/// Reads a file as if ten hours to the east.
fn read_abroad(file: impl AsRef<Path>) -> Batch {
    let local_time = |moment: DateTime<Utc>| moment.naive_utc() + TimeDelta::hours(10);
    read_with(file, ReadOptions { local_time, ..options() }).unwrap()
}

fn batch(text: impl AsRef<[u8]>) -> Result<Batch, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("evening.csv"), text).unwrap();
    read(folder.path().join("evening.csv"))
}

fn solves(batch: &Batch) -> Vec<Solve> {
    let mut solves = Vec::new();
    let collect = |entry: quinze_store::Entry| {
        solves.push(entry.solve);
        Ok(())
    };
    batch.for_each(collect).unwrap();
    solves
}

fn unread(batch: &Batch) -> Vec<String> {
    batch.unread.iter().map(|row| format!("{}: {}", row.line, row.reason)).collect()
}

fn import_file(store: &mut Store, file: impl AsRef<Path>) -> Report {
    store.import(read(file).unwrap(), &mut |_| true).unwrap()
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

/// A csTimer file of 2×2 solves, each given as its time and its date.
fn timer(rows: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let mut text = "No.;Time;Comment;Scramble;Date;P.1\n".to_owned();
    for (number, (time, date)) in (1..).zip(rows) {
        text += &format!("{number};{};;0 1/3 2;{};\n", time.as_ref(), date.as_ref());
    }
    text
}

/// A session file of solves that each take so many seconds.
fn session(seconds: &[u32]) -> String {
    file(SESSION, &seconds.iter().map(|n| format!("{n}.000;9;1.0")).collect::<Vec<_>>())
}

/// The whole seconds of each solve in the current session.
fn seconds(store: &Store) -> Vec<u64> {
    times(store, Scope::CurrentSession).iter().map(|time| time / 1000).collect()
}

fn many_records(count: usize) -> String {
    file(RECORDS, &(0..count).map(|n| format!("{}.000;9;2021-05-01", n + 1)).collect::<Vec<_>>())
}

fn export(store: &Store, content: Content) -> String {
    let mut bytes = Vec::new();
    store.export(content, &Spelling::default(), &mut bytes, &mut |_| true).unwrap();
    String::from_utf8(bytes).unwrap()
}
