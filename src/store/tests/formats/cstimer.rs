use engine::{Category, Mode, Size, Snake};
use quinze_store::formats::Source;

use super::*;

const HEADER: &str = "No.;Time;Comment;Scramble;Date;P.1;P.2";
const SCRAMBLE: &str = "D R2 D2 L U R2 U2 L";

fn on_snake_board(file: &str) -> Table {
    let board = Category {
        game_type: &Snake,
        mode: Mode::HARD,
        size: Size::default(),
        ..Category::default()
    };
    read_with(file, ReadOptions { board: Some(board), ..options() }).unwrap()
}

fn size_told_by(scramble: &str) -> Option<String> {
    let file = format!("{HEADER}\n1;9.5;;{scramble};2025-03-09 18:04:51;9.5;");
    match read_with(file, options()) {
        Err(Error::NeedsBoard) => None,
        table => Some(table.unwrap().rows[0].category.size.to_string()),
    }
}

#[test]
fn a_penalty_is_part_of_the_time_and_a_dnf_keeps_its_place() {
    for header in [HEADER, "Evening"] {
        let table = read(format!(
            "{header}\r\n1;1:02.34;;{SCRAMBLE};2025-03-09 18:04:51;30.00;32.34\r\n\
             2;14.34+;\"slow; sticky\";{SCRAMBLE};2025-03-09 18:05:30;12.34;\r\n\
             3;DNF(12.34);;{SCRAMBLE};2025-03-09 18:06:00;12.34;\r\n\
             4;9.876;best;{SCRAMBLE};N/A;9.876;"
        ));
        assert_eq!(table.source, Source::CsTimer);
        assert_eq!(
            solves(&table),
            [
                "classic easy 4x4 62340 2025-03-09 18:04:51",
                "classic easy 4x4 14340 2025-03-09 18:05:30",
                "classic easy 4x4 12340 2025-03-09 18:06:00",
                "classic easy 4x4 9876",
            ]
        );
        let dnfs: Vec<_> = table.rows.iter().map(|row| row.dnf).collect();
        assert_eq!((dnfs, unread(&table)), (vec![false, false, true, false], vec![]));
    }
}

#[test]
fn a_dnf_needs_no_time() {
    let rows = ["DNF", "dnf (1:02.3+)", "DNF(soon)"].map(|time| format!("1;{time};;{SCRAMBLE};;;"));
    let table = read(format!("{HEADER}\n{}", rows.join("\n")));
    assert_eq!(solves(&table), ["classic easy 4x4 0", "classic easy 4x4 62300"]);
    assert_eq!(unread_lines(&table), [4]);
}

#[test]
fn a_sessions_scrambles_tell_its_board_together() {
    let sizes = |scrambles: &[&str]| {
        let rows = scrambles.iter().map(|scramble| format!("\n1;9.5;;{scramble};;;"));
        let table = read(HEADER.to_owned() + &rows.collect::<String>());
        let sizes: Vec<_> = table.rows.iter().map(|row| row.category.size.to_string()).collect();
        (sizes.join(" "), unread_lines(&table))
    };
    assert_eq!(sizes(&["D R", "D2 R2 U", ""]), ("3x3 3x3 3x3".into(), vec![]));
    assert_eq!(sizes(&["R2 D", "D2 R"]), ("3x3 3x3".into(), vec![]));
    assert_eq!(sizes(&["D2 R2", SCRAMBLE, "D2 R2", "R"]), ("3x3 4x4 3x3 3x3".into(), vec![]));
    assert_eq!(sizes(&[SCRAMBLE, "R U2 F' D"]), ("4x4".into(), vec![3]));
}

#[test]
fn a_sliding_puzzles_scramble_tells_its_size() {
    for (scramble, size) in [
        (SCRAMBLE, Some("4x4")),
        ("U L2 U2 R D L2 D2 R", Some("4x4")),
        ("\u{ffec}2 \u{ffeb}2 \u{ffea} \u{ffe9}", Some("3x3")),
        ("\"1 2 3\n4 0 5\"", Some("3x2")),
        ("R U2 F' D", None),
        ("R2 U2 L3 D3", None),
        ("D R", None),
        ("", None),
    ] {
        assert_eq!(size_told_by(scramble).as_deref(), size, "{scramble}");
    }
}

#[test]
fn the_players_board_applies_unless_the_scramble_contradicts_it() {
    let file = format!("{HEADER}\n1;1;;;;;\n2;2;;{SCRAMBLE};;;\n3;3;;D2 R2 U;;;");
    assert_eq!(
        solves(&on_snake_board(&file)),
        ["snake hard 4x4 1000", "snake hard 4x4 2000", "classic easy 3x3 3000"]
    );
}

#[test]
fn lines_are_counted_through_cells_of_several_lines() {
    let table = read(format!("{HEADER}\r\n1;9.5;;\"D3 R3\nU\r\nL\";;;\r\n2;x;;;;;"));
    assert_eq!((table.rows.len(), unread_lines(&table)), (1, vec![5]));
}

#[test]
fn stray_quotes_in_comments_swallow_no_rows() {
    let rows = ["\"so close", "", "by 1\"", "\"wow\" again", "\"open"]
        .map(|comment| format!("1;9.5;{comment};{SCRAMBLE};2025-03-09 18:04:51;9.5;"));
    let table = read(format!("{HEADER}\n{}", rows.join("\n")));
    assert_eq!(solves(&table), ["classic easy 4x4 9500 2025-03-09 18:04:51"; 5]);
}

#[test]
fn a_sum_is_not_a_solve() {
    let table = on_snake_board(&format!("{HEADER}\nTotal;99.5;;;;;\n6;99.5;Mean;;;;\n;99.5;;;;;"));
    assert_eq!((table.rows.len(), unread_lines(&table)), (0, vec![4]));
}

#[test]
fn an_added_column_of_moves_is_read() {
    let table = read(format!("No.;Time;Scramble;Moves\n1;9.5;{SCRAMBLE};88\n2;8.5;{SCRAMBLE};"));
    assert_eq!(solves(&table), ["classic easy 4x4 9500 88", "classic easy 4x4 8500"]);
}
