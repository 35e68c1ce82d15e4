//! Positions and moves among other figures, as people copy them.
#![allow(clippy::unwrap_used)]

use quinze_engine::Registry;
use quinze_engine::link::{Shared, read_text};
use quinze_engine::notation::format_moves;

const START: &str = "1 2 3/0 4 6/7 5 8";
const OTHER: &str = "1 2 3/4 5 6/0 7 8";
const SCRAMBLE: &str = "D3 R2 U L D";

fn describe(shared: &Shared) -> String {
    match shared {
        Shared::Position(position) => position.to_string(),
        Shared::Moves(moves) => format_moves(moves),
        Shared::Solution(start, moves) => format!("{start} by {}", format_moves(moves)),
        Shared::Several { count, first } => format!("{count}, from {}", describe(first)),
        Shared::Link(_) => "a link".to_owned(),
    }
}

/// What the text holds, or why it is refused.
fn read(text: &str) -> String {
    match read_text(text, &Registry::default()) {
        Ok(shared) => describe(&shared),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_solve_is_found_in_a_row() {
    for row in [
        format!("1.500\t3\t2.000\t{START}\tLUL\r\n"),
        format!("Rudd;5/6/2024;1,500;{START};LUL"),
        format!("https://15puzzle.uk?game_id=a1,2025-03-09 18:04:51,1,1.4,3,2.143,{START},3,LUL"),
        "7,\"1,2,3,0,4,6,7,5,8\",1.5,\"LUL\"".to_owned(),
        format!("| 1.5 | {START} | L U L |"),
        format!("My best yet\nScramble: {START}\nSolution: LUL"),
        "[1, 2, 3, null, 4, 6, 7, 5, 8] LUL".to_owned(),
        format!("{START}\r4 5 8\r"),
    ] {
        assert_eq!(read(&row), format!("{START} by LUL"), "{row:?}");
    }
}

#[test]
fn a_position_is_found_in_a_line() {
    for line in [
        format!("2. Time (5.000) · Moves 2 · TPS 0.400 · {START}"),
        format!("12. 21.50 {START}"),
        format!("3\t14\t{START}"),
    ] {
        assert_eq!(read(&line), START, "{line:?}");
    }
}

#[test]
fn a_scramble_is_found_in_a_timers_line() {
    for line in [
        format!("1. 21.50   {SCRAMBLE} "),
        format!("4. (DNF(1:02.34)) {SCRAMBLE}"),
        format!("2. 18.20+[lucky start]   {SCRAMBLE}   @2024-05-06 10:00:00"),
        format!("1;21.50;;{SCRAMBLE};2024-05-06 10:00:00;21.50"),
    ] {
        assert_eq!(read(&line), "D3R2ULD", "{line:?}");
    }
}

#[test]
fn several_are_counted() {
    assert_eq!(read(&format!("{START};{OTHER};{OTHER}")), format!("3, from {START}"));
    assert_eq!(read(&format!("{START}\n{OTHER}")), format!("2, from {START}"));
    assert_eq!(read("1 2 3 0/4 6 7 5/8;1 2 3 4/5 6 0 7/8"), format!("2, from {START}"));
    assert_eq!(read(&format!("2.5,{START};{OTHER},LUL;L2")), format!("2, from {START} by LUL"));
    let list = format!("solves/total: 2/2\n\nTime List:\n1. 21.50   {SCRAMBLE}\n2. 9.10   R3 D3");
    assert_eq!(read(&list), "2, from D3R2ULD");
}

#[test]
fn faulty_notation_is_not_read_in_part() {
    for (text, cause) in [
        ("1.5\t1 2 3/4 0 5/7 8 8\tD3 R2 U".to_owned(), "Tile 8 is repeated"),
        (format!("{START}\nLUX"), "“X” at character"),
        (format!("{SCRAMBLE}\nR X"), "Copy a position"),
        (format!("1. 21.50   {SCRAMBLE} F2 U"), "Copy a position"),
        ("3.\tURL\t1 2 0 3".to_owned(), "does not fill a square"),
        ("https://15puzzle.uk/?game_id=a1".to_owned(), "does not go online"),
    ] {
        assert!(read(&text).contains(cause), "{text:?}: {}", read(&text));
    }
}
