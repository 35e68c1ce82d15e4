//! `quinze replay`, run as a program.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

#[path = "support/history.rs"]
mod support;

use engine::link::{self, Puzzle, Replay};
use engine::notation::parse_moves;
use engine::{Classic, Recording};
use serde_json::json;
use support::Home;

const START: &str = "1 0 3/4 2 6/7 5 8";

fn puzzle(moves: &str) -> Puzzle {
    let moves = parse_moves(moves).unwrap();
    let times = &[500, 800, 1500][..moves.len()];
    Puzzle::new(Recording::new(START.parse().unwrap(), &moves, times).unwrap(), 0)
}

fn link_to(moves: &str) -> String {
    link::write(&Replay::single(&Classic, puzzle(moves)))
}

#[test]
fn a_link_and_a_file_give_the_same_report() {
    let link = link_to("U2L");
    let home = Home::with_file("link.txt", format!("{}\n{}\n", &link[..50], &link[50..]));
    let expected = json!({
        "type": "classic", "size": "3x3", "position": START, "solution": "U2L",
        "moves": 3, "time_ms": 1500, "solved": true,
        // The first column was in place from the start.
        "splits": [{"kind": "rest", "name": "Last 2×3", "time_ms": 1500, "moves": 3, "tps": 2.0}],
        "puzzles": [
            {"size": "3x3", "position": START, "solution": "U2L", "moves": 3, "time_ms": 1500},
        ],
    });
    for source in [&link, "link.txt"] {
        let run = home.run(&format!("replay {source} --json"));
        assert_eq!((run.status, run.json()), (0, expected.clone()));
    }
    assert!(home.run("replay link.txt").out.ends_with("0:01.500      3  2.000\n"));
}

#[test]
fn several_puzzles_are_listed_and_added_up() {
    for (last, status, moves, time) in [("U2L", 0, 6, 3000), ("U2", 1, 5, 2300)] {
        let replay = Replay::new(&Classic, vec![puzzle("U2L"), puzzle(last)], 1).unwrap();
        let run = Home::with_file("link.txt", link::write(&replay)).run("replay link.txt --json");
        let report = run.json();
        assert_eq!((run.status, &report["puzzles"][1]["solution"]), (status, &json!(last)));
        assert_eq!([&report["moves"], &report["time_ms"]], [moves, time]);
        assert_eq!(report["splits"][1]["name"], "Puzzle 2");
    }
}

#[test]
fn an_unfinished_solve_answers_no() {
    let run = Home::with_file("link.txt", link_to("U")).run("replay link.txt --json");
    assert_eq!((run.status, &run.json()["solved"]), (1, &json!(false)));
}

#[test]
fn bad_input_is_named() {
    let home = Home::with_file("binary", [0xff, 0, 7]);
    for (source, reason) in [
        (&link_to("U2L")[..60], "cut short"),
        ("https://example.org/", "not a replay link"),
        ("binary", "not a replay link"),
        ("absent.txt", "Cannot read absent.txt"),
        ("/dev/zero", "16 MiB"),
    ] {
        let run = home.run(&format!("replay {source}"));
        assert_eq!((run.status, run.out.as_str()), (2, ""));
        assert!(run.err.contains(reason), "{}", run.err);
    }
}
