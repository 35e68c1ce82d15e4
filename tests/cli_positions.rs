//! `goal`, `scramble`, `verify`, and the checks that `play` makes before it needs a display.
#![allow(clippy::unwrap_used, clippy::expect_used)]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quinze"));
    command.args(arguments).env_clear().env("HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// The exit status, standard output and standard error.
fn quinze(arguments: &[&str]) -> (i32, String, String) {
    let output = command(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn verify(arguments: &[&str]) -> (i32, Value) {
    let (status, out, _) = quinze(&[&["verify", "--json"], arguments].concat());
    (status, serde_json::from_str(&out).unwrap())
}

#[test]
fn goal_takes_type_size_and_missing_tile() {
    assert_eq!(quinze(&["goal"]).1, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    assert_eq!(
        quinze(&["goal", "--type", "snake", "--size", "3x2", "--missing", "2"]).1,
        "1 0 3/6 5 4"
    );
}

#[test]
fn a_seed_repeats_its_scrambles() {
    let scramble =
        |seed| quinze(&["scramble", "--missing", "random", "--count", "3", "--seed", seed]).1;
    assert_eq!(scramble("1").lines().count(), 3);
    assert_eq!(scramble("1"), scramble("1"));
    assert_ne!(scramble("1"), scramble("2"));
}

#[test]
fn a_scramble_can_be_an_exact_number_of_moves_from_the_goal() {
    let (_, positions, _) = quinze(&["scramble", "--optimum", "14", "--count", "3"]);
    assert_eq!(positions.lines().count(), 3);
    for position in positions.lines() {
        let (_, solution, _) = quinze(&["solve", "--json", position]);
        let solution: Value = serde_json::from_str(&solution).unwrap();
        assert_eq!((&solution["moves"], &solution["optimal"]), (&json!(14), &json!(true)));
    }
}

#[test]
fn verify_answers_by_status_and_json() {
    let start = "1 2 3/0 4 5/7 8 6";
    assert_eq!(
        verify(&[start, "l2 u"]),
        (0, json!({"solved": true, "moves": 3, "pushes": 2, "position": "1 2 3/4 5 6/7 8 0"}))
    );
    assert_eq!(
        verify(&[start, "L"]),
        (1, json!({"solved": false, "moves": 1, "pushes": 1, "position": "1 2 3/4 0 5/7 8 6"}))
    );
}

#[test]
fn verify_reads_what_people_write() {
    let start = "- 1 3\n4 2 5\n7 8 6";
    for arguments in [
        &[start, "left, up, left, up"][..],
        &[start, "1 2 5 6"],
        &[start, "rdrd", "--gap-moves"],
        &[start, "1 2 5 6", "--gap-moves"],
    ] {
        let (status, report) = verify(arguments);
        assert_eq!(status, 0, "{arguments:?}");
        assert_eq!(report["moves"], 4, "{arguments:?}");
    }
}

#[test]
fn a_grid_on_standard_input_gets_one_answer_with_any_line_ends() {
    // The first row is a 2×2 position in itself.
    let input = "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n3\n1 2 3\n4 5 6\n  7 8\n1 2 0 3";
    for line_end in ["\n", "\r\n", "\r"] {
        let mut child = command(&["solve", "--gap-moves"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.replace('\n', line_end).as_bytes()).unwrap();

        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{line_end:?}");
        assert_eq!(output.stdout, b"D3\nR2\nR\n", "{line_end:?}");
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (arguments, expected_status, cause) in [
        (&["verify", "1 2/0 3", "LL"][..], 2, "Move 2 is impossible"),
        (&["verify", "1 2/0 3", "R"], 2, "as the gap’s moves; add --gap-moves"),
        (&["verify", "1 2/0 3", "L", "--gap-moves"], 2, "leave out --gap-moves"),
        (&["verify", "1 2 3/4 0 5/7 8 6", "RD"], 1, "add --gap-moves"),
        (&["verify", "1 2/0 3", "3 1"], 2, "Move 2 is impossible: no tile 1"),
        (&["verify", "1 1/0 3", "L"], 2, "Tile 1 is repeated"),
        (&["verify", "2 1/0 3", "L"], 1, "cannot be solved"),
        (&["goal", "--size", "51x4"], 2, "50×50"),
        (&["goal", "--type", "zigzag"], 2, "classic, snake, spiral"),
        (&["scramble", "--size", "2x3", "--optimum", "22"], 2, "the limit is 21"),
        (&["scramble", "--optimum", "51"], 2, "the limit is 50"),
        (&["scramble", "--missing", "17"], 2, "no tile 17"),
        (&["play", "--position", "1 2 3/4 5/6 7 0"], 2, "Row 2 is short"),
        (&["play", "--position", "2 1/0 3"], 1, "cannot be solved"),
        (&["play", "--position", "1 2 3/6 5 4/7 0 8"], 1, "--type snake, --type spiral"),
        (&["play", "--position", "1 2/0 3", "--size", "3x3"], 2, "--size"),
        (&["play", "--picture", "absent.png"], 2, "absent.png"),
    ] {
        let (status, _, err) = quinze(arguments);
        assert!(status == expected_status && err.contains(cause), "{arguments:?}: {status} {err}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = command(&["scramble", "--count", "100000000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}
