//! What the targets for history files share.

use chrono::NaiveDate;
use engine::{Registry, Solve};
use store::formats::{self, DateGuess, DateOrder, ReadOptions, Table};

pub const TODAY: NaiveDate = NaiveDate::from_ymd_opt(2025, 6, 15).unwrap();

pub const OPTIONS: ReadOptions = ReadOptions {
    date_order: None,
    fallback_date_order: DateOrder::MonthDayYear,
    today: TODAY,
    board: None,
    local_time: |moment| moment.naive_utc(),
};

/// All that a CSV file holds.
pub struct Contents {
    pub rows: Vec<Solve>,
    pub unread_lines: Vec<u64>,
    pub date_guess: Option<DateGuess>,
}

/// Gives `None` for a file that is refused as a whole.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Option<Contents> {
    let text = formats::decode(bytes).ok()?;
    let registry = Registry::default();
    let table = Table::find(&text, options, &registry, &mut |_| true).ok()??;

    let mut rows = Vec::new();
    let mut unread_lines = Vec::new();
    let visited = table.for_each(&mut |_| true, |line, attempt| {
        match attempt {
            Ok(attempt) => rows.push(attempt.solve),
            Err(_) => unread_lines.push(line),
        }
        Ok(())
    });
    visited.ok()?;
    Some(Contents { rows, unread_lines, date_guess: table.date_guess })
}

/// Reads a records file with each line of `cells` in `column`, and checks that no row is lost.
pub fn read_column(column: usize, cells: &str) -> Contents {
    let cells = cells.replace(|c: char| c == '"' || (c.is_control() && c != '\n'), "");
    // A heading of slidysimSessionTracker would have the whole file refused.
    let cells = cells.replace("info", "").replace("selected", "");
    let mut file = String::from("\u{feff}type;hard mode;width;height;time;moves;date\n");
    for cell in cells.lines() {
        let quoted = format!("\"{cell}\"");
        let mut row = ["classic", "0", "4", "4", "9.500", "50", "2021-05-23"];
        row[column] = &quoted;
        file += &(row.join(";") + "\n");
    }

    let table = read(file.as_bytes(), &OPTIONS).unwrap();
    assert_eq!(table.rows.len() + table.unread_lines.len(), cells.lines().count());
    table
}
