use engine::{Category, Classic, Mode, Size};
use quinze_store::formats::Source;

use super::*;

const HEADER: &str =
    "game_link,created_at,consecutive_solves,time,moves,tps,scramble,md,solve_path";
const HEADER_3X3: &str = "game_link,created_at,consecutive_solves,time,moves,opt_moves,opt_diff,\
    tps,scramble,md,solve_path";
const ROW_3X3: &str =
    "?game_id=b,2025-03-10 07:00:00,1,0.3,2,null,null,6.667,1 2 3/4 5 6/0 7 8,2,L2";
const POSITION: &str = "1 2 3 4/5 6 7 8/9 0 11 12/13 10 14 15";

fn row(moves: u32, scramble: &str, path: &str) -> String {
    format!("?game_id=a,2025-03-09 18:04:51,1,1.4,{moves},2.143,{scramble},3,{path}")
}

#[test]
fn a_game_keeps_its_position_and_moves() {
    for header in [HEADER, ""] {
        let table = read(format!("{header}\n{}\n", row(3, POSITION, "UL2")));
        assert_eq!(table.source, Source::FifteenPuzzleUk);
        assert_eq!(solves(&table), ["classic easy 4x4 1400 3 2025-03-09 18:04:51"]);
        let [puzzle] = &table.rows[0].puzzles[..] else { panic!("not one puzzle") };
        assert_eq!(
            (puzzle.start().to_string(), puzzle.solution()),
            (POSITION.into(), "UL2".into())
        );
        assert_eq!(puzzle.times(), [0, 700, 1400]);
    }
}

#[test]
fn the_3x3_file_has_two_more_columns() {
    let joined = format!("{HEADER}\n{}\n{HEADER_3X3}", row(3, POSITION, "UL2"));
    for above in [HEADER_3X3, "", &joined] {
        let table = read(format!("{above}\n{ROW_3X3}"));
        assert_eq!(solves(&table).last().unwrap(), "classic easy 3x3 300 2 2025-03-10 07:00:00");
        assert_eq!(table.rows.last().unwrap().puzzles[0].solution(), "L2");
    }
}

#[test]
fn a_marathon_runs_on_one_clock() {
    for position in [POSITION, &POSITION.replacen('/', " ", 2)] {
        let table = read(row(15, &[position; 5].join(";"), &["UL2"; 5].join(";")));
        assert_eq!(solves(&table), ["classic marathon-5 4x4 1400 15 2025-03-09 18:04:51"]);
        let times: Vec<u64> = table.rows[0].puzzles.iter().flat_map(|p| p.times()).collect();
        assert_eq!(times, (0..=1400).step_by(100).collect::<Vec<_>>());
    }
}

#[test]
fn moves_that_do_not_verify_leave_a_solve_without_a_replay() {
    for (moves, path) in [(3, "DR2"), (3, "ULR"), (4, "UL2"), (2, "UL2"), (3, "UL2;U"), (3, "")] {
        let table = read(row(moves, POSITION, path));
        assert_eq!((table.rows[0].moves, table.rows[0].puzzles.len()), (Some(moves), 0), "{path}");
    }
}

#[test]
fn a_bad_scramble_is_reported() {
    let rows = [row(3, "1 1/2 0", "U"), row(6, &[POSITION; 2].join(";"), "UL2;UL2")];
    assert_eq!(unread(&read(rows.join("\n"))), ["1: Tile 1 is repeated"]);
}

#[test]
fn a_game_without_a_scramble_needs_a_board() {
    let file = format!("{HEADER}\n{}\nTotal,,1,1.4,3,2.143,,3,", row(3, "", ""));
    assert!(matches!(read_with(&file, options()), Err(Error::NeedsBoard)));
    let board = Category {
        game_type: &Classic,
        mode: Mode::EASY,
        size: Size::default(),
        ..Category::default()
    };
    let table = read_with(&file, ReadOptions { board: Some(board), ..options() }).unwrap();
    assert_eq!(solves(&table), ["classic easy 4x4 1400 3 2025-03-09 18:04:51"]);
    assert_eq!(table.unread, []);
}
