//! The same six solves, as different phones and spreadsheets write them.

use std::path::PathBuf;
use std::{env, fs};

use super::*;

fn as_listed(row: &Solve) -> String {
    let category = row.category;
    let hard_mode = if category.mode.id() == "hard" { "1" } else { "0" };
    let cells = [
        category.game_type.id().to_owned(),
        hard_mode.to_owned(),
        category.size.width().to_string(),
        category.size.height().to_string(),
        row.time.to_string(),
        row.moves.unwrap_or_default().to_string(),
        row.day.unwrap_or_default().to_string(),
    ];
    cells.join("\t")
}

#[test]
#[ignore = "needs reference data"]
fn every_file_gives_its_solves_and_unread_lines_in_every_locale() {
    let data = env::var_os("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is not set");
    let folder = PathBuf::from(data).join("import");
    let listed = |name| -> Vec<String> {
        fs::read_to_string(folder.join(name)).unwrap().lines().skip(1).map(Into::into).collect()
    };
    let solves = listed("solves.tsv");
    let cases = listed("expected.tsv");
    assert!(!solves.is_empty() && !cases.is_empty());

    for case in cases {
        let name = case.split('\t').next().unwrap();
        let bytes = fs::read(folder.join(name)).unwrap();
        for order in [DateOrder::DayMonthYear, DateOrder::MonthDayYear, DateOrder::YearMonthDay] {
            let options = ReadOptions { fallback_date_order: order, ..options() };
            let table = read_with(&bytes, options).unwrap();
            let unread: Vec<String> = unread_lines(&table).iter().map(u64::to_string).collect();
            assert_eq!(format!("{name}\t{}\t{}", table.rows.len(), unread.join(",")), case);
            assert_eq!(table.rows.iter().map(as_listed).collect::<Vec<_>>(), solves, "{name}");
            assert_eq!(table.date_guess, None, "{name}");
        }
    }
}
