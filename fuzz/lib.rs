//! What the targets for history files share.

use chrono::NaiveDate;
use engine::Registry;
use store::formats::{self, DateOrder, ReadOptions, Table};

pub const TODAY: NaiveDate = NaiveDate::from_ymd_opt(2025, 6, 15).unwrap();

pub const OPTIONS: ReadOptions = ReadOptions {
    date_order: None,
    fallback_date_order: DateOrder::MonthDayYear,
    today: TODAY,
    board: None,
    local_time: |moment| moment.naive_utc(),
};

pub fn read(bytes: &[u8]) -> store::Result<Table> {
    formats::read(bytes, &OPTIONS, &Registry::default(), &mut |_| true)
}

/// Reads a records file with each line of `cells` in `column`, and checks that no row is lost.
pub fn read_column(column: usize, cells: &str) -> Table {
    let cells = cells.replace(|c: char| c == '"' || (c.is_control() && c != '\n'), "");
    let mut file = String::from("type;hard mode;width;height;time;moves;date\n");
    for cell in cells.lines() {
        let quoted = format!("\"{cell}\"");
        let mut row = ["classic", "0", "4", "4", "9.500", "50", "2021-05-23"];
        row[column] = &quoted;
        file += &(row.join(";") + "\n");
    }
    let table = read(file.as_bytes()).unwrap();
    assert_eq!(table.rows.len() + table.unread.len(), cells.lines().count());
    table
}
