//! Positions, moves, sizes, times and messages as text.
#![allow(clippy::unwrap_used)]

use quinze_engine::notation::{MovesError, count_pushes, format_moves, parse_moves};
use quinze_engine::{Board, Size, TimeFormat, msg, nmsg};

#[test]
fn positions_read_in_every_spelling() {
    for text in [
        "1 2 3/4 0 5/7 8 6",
        " 1,2,3 / 4,0,5 / 7,8,6 /",
        "\u{feff}1\t2\t3\r\n4\t0\t5\r\n\r\n7\t8\t6\r\n",
        "1 2 3 4 0 5 7 8 6",
        "3x3:1,2,3,4,0,5,7,8,6",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "1 2 3/4 0 5/7 8 6", "{text:?}");
    }
    assert_eq!("2x3:1,2,3,4,5,0".parse::<Board>().unwrap().to_string(), "1 2/3 4/5 0");
}

#[test]
fn a_malformed_position_says_what_is_wrong() {
    for (text, cause) in [
        ("", "empty"),
        ("1 2 3/4 4 6/7 8 0", "Tile 4 is repeated"),
        ("1 2/3 4 5/6 7 0", "Row 1 is short: it has 2 cells instead of 3"),
        ("1 2 3/4 5 6 9/7 8 0", "Row 2 is too long"),
        ("1 2/x 0", "“x” is not a tile’s number"),
        ("1 2/7 0", "There is no tile 7"),
        ("1 2/3 4", "no gap"),
        ("1 0/3 0", "more than one gap"),
        ("1 2 3 4 0", "5 numbers does not fill a square"),
        ("3x3:1,2,0", "3 numbers does not fill a 3x3 board"),
        ("1/0", "1×2 is outside the limits"),
        (&"1 ".repeat(5_000_000), "limit of 20×20"),
    ] {
        let message = text.parse::<Board>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn moves_have_counts_of_any_length() {
    let moves = parse_moves("r2 U l12\nD").unwrap();
    assert_eq!((moves.len(), count_pushes(&moves)), (16, 4));
    assert_eq!(format_moves(&moves), "R2UL12D");
}

#[test]
fn bad_moves_are_refused() {
    assert_eq!(parse_moves("RUX"), Err(MovesError::NotAMove { letter: 'X', place: 3 }));
    assert_eq!(parse_moves("2R"), Err(MovesError::NotAMove { letter: '2', place: 1 }));
    assert_eq!(parse_moves("UR0"), Err(MovesError::ZeroCount { place: 2 }));
    assert_eq!(parse_moves("R1000000").unwrap().len(), 1_000_000);
    assert_eq!(parse_moves("R1000000L"), Err(MovesError::TooMany));
    assert_eq!(parse_moves(&format!("R{}", "9".repeat(40))), Err(MovesError::TooMany));
}

#[test]
fn sizes_stay_within_the_limits() {
    assert_eq!("3X20".parse(), Ok(Size::clamped(3, 20)));
    for text in ["21x4", "4x1", "260x4", "4", "x", "-3x3"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn times_are_cut_and_gain_hours_when_needed() {
    use TimeFormat::*;
    let all =
        |time| [Tenths, Milliseconds, Seconds, WholeSeconds].map(|format| format.format(time));
    assert_eq!(all(12_999), ["0:12.9", "0:12.999", "12.999", "0:12"]);
    assert_eq!(all(3_723_004), ["1:02:03.0", "1:02:03.004", "3723.004", "1:02:03"]);
}

#[test]
fn a_message_leaves_braces_in_its_values_alone() {
    assert_eq!(msg!("{a} and {b}", a = "{b}", b = 2).to_string(), "{b} and 2");
    assert_eq!(
        [1, 2].map(|count| nmsg!("{n} tile", "{n} tiles", count).to_string()),
        ["1 tile", "2 tiles"]
    );
}
