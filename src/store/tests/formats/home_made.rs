//! Tables that players keep by hand, and tables that only look like them.

use engine::Category;

use super::*;

fn on_usual_board(file: &str) -> Table {
    read_with(file, ReadOptions { board: Some(Category::default()), ..options() }).unwrap()
}

#[test]
fn a_table_of_dates_times_and_moves_needs_a_board() {
    let file = "Date,Time,Moves\n2025-01-02,45.2,120\n2025-01-03,1:01.7,\n";
    assert!(matches!(read_with(file, options()), Err(Error::NeedsBoard)));

    let table = on_usual_board(file);
    assert_eq!(table.source, Source::HomeMade);
    assert_eq!(
        solves(&table),
        ["classic easy 4x4 45200 120 2025-01-02", "classic easy 4x4 61700 2025-01-03"]
    );
}

#[test]
fn the_time_and_any_one_other_column_are_enough() {
    assert_eq!(solves(&on_usual_board("Moves;Time (s)\n120;45,2")), ["classic easy 4x4 45200 120"]);
    let table = read("Time,Size,Notes,ao5\n45.2,5x5,lucky,\n9.1,3x3,,\n9.2,,,\n");
    assert_eq!(solves(&table), ["classic easy 5x5 45200", "classic easy 3x3 9100"]);
    assert_eq!(unread(&table), ["4: The column “size” is empty"]);
}

#[test]
fn sums_are_not_solves() {
    let table = on_usual_board("Date,Time,Moves\n2025-01-02,45.2,120\nTotal,45.2,120\n,45.2,120");
    assert_eq!(table.rows.len(), 1);
    assert_eq!(unread(&table), ["4: The column “date” is empty"]);
}

#[test]
fn a_year_in_the_title_is_no_solve_and_a_note_makes_no_total() {
    let table = on_usual_board("2025,,\nTime,Moves,Note\n45.2,120,best\n");
    assert_eq!(solves(&table), ["classic easy 4x4 45200 120"]);
}

#[test]
fn a_column_that_may_change_what_the_rows_mean_is_named() {
    for (header, column) in [
        ("Date,Time,Moves,Duration", "Duration"),
        ("Total time,Time,Moves,TPS,Scramble", "Total time"),
        ("No.;Time;Comment;Scramble;Date;P.1;Penalty", "Penalty"),
        ("type;hard mode;width;height;time;moves;date;Completed", "Completed"),
    ] {
        assert!(refusal(header).starts_with(&format!("The column “{column}” may")), "{header}");
    }
}

#[test]
fn a_report_of_slidysim_session_tracker_is_refused_by_name() {
    let table = "Parent;Puzzle;Completed;Time;Moves\nParent: [M] 4x4;4x4;False;0.350;4\n";
    let links = "ao12 link: https://example.org/replay\n".repeat(5000);
    for head in ["Very detailed info:\n".to_owned(), format!("Solves selected: 12\n{links}")] {
        assert!(refusal(head + table).contains("slidysimSessionTracker"));
    }
}
