//! The same six solves, as different phones and spreadsheets write them.

use std::{env, fs, path::PathBuf};

use chrono::NaiveDate;
use engine::Registry;
use quinze_store::formats::{self, DateOrder, ReadOptions};

fn as_listed(row: &engine::Solve) -> String {
    let (category, size) = (row.category, row.category.size);
    let cells = [
        category.game_type.id().to_owned(),
        u8::from(category.mode.id() == "hard").to_string(),
        size.width().to_string(),
        size.height().to_string(),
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
    let (solves, cases) = (listed("solves.tsv"), listed("expected.tsv"));
    assert!(!solves.is_empty() && !cases.is_empty());
    let today = NaiveDate::from_ymd_opt(2026, 1, 1).unwrap();
    for case in cases {
        let name = case.split('\t').next().unwrap();
        let bytes = fs::read(folder.join(name)).unwrap();
        for order in [DateOrder::DayMonthYear, DateOrder::MonthDayYear, DateOrder::YearMonthDay] {
            let options = ReadOptions {
                date_order: None,
                fallback_date_order: order,
                today,
                board: None,
                local_time: |moment| moment.naive_utc(),
            };
            let table =
                formats::read(&bytes, &options, &Registry::default(), &mut |_| true).unwrap();
            let unread: Vec<String> = table.unread.iter().map(|row| row.line.to_string()).collect();
            assert_eq!(format!("{name}\t{}\t{}", table.rows.len(), unread.join(",")), case);
            assert_eq!(table.rows.iter().map(as_listed).collect::<Vec<_>>(), solves, "{name}");
            assert_eq!(table.date_guess, None, "{name}");
        }
    }
}
