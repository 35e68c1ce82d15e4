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
    let times = &[500, 800, 1500, 1600, 9000][..moves.len()];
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
        "moves": 3, "time_ms": 1500, "tps": 2.0, "solved": true,
        // The first column was in place from the start.
        "splits": [{"kind": "rest", "name": "Last 2×3", "time_ms": 1500, "moves": 3, "tps": 2.0}],
        "puzzles": [
            {"size": "3x3", "position": START, "solution": "U2L", "moves": 3, "time_ms": 1500, "tps": 2.0},
        ],
    });
    for source in [&link, "link.txt"] {
        let run = home.run(&format!("replay {source} --json"));
        assert_eq!(run.status, 0);
        assert_eq!(run.json(), expected);
    }
    assert!(home.run("replay link.txt").out.ends_with("0:01.500      3  2.000\n"));
}

#[test]
fn several_puzzles_are_listed_and_added_up() {
    for (last, status, moves, time) in [("U2L", 0, 6, 3000), ("U2", 1, 5, 2300)] {
        let replay = Replay::new(&Classic, vec![puzzle("U2L"), puzzle(last)], 1).unwrap();
        let run = Home::with_file("link.txt", link::write(&replay)).run("replay link.txt --json");
        let report = run.json();
        assert_eq!(run.status, status);
        assert_eq!(report["puzzles"][1]["solution"], last);
        assert_eq!([&report["moves"], &report["time_ms"]], [moves, time]);
        assert_eq!(report["splits"][1]["name"], "Puzzle 2");
    }
}

#[test]
fn a_link_to_an_average_shows_the_average() {
    let puzzles = [1500, 9000, 3000, 2000, 4000].map(|time| Puzzle { time, ..puzzle("U2L") });
    let replay = Replay::new(&Classic, puzzles.into(), 5).unwrap();
    let home = Home::with_file("link.txt", link::write(&replay));
    let report = home.run("replay link.txt --json").json();
    assert_eq!(report["average"], json!({"time_ms": 3000, "moves": 3.0, "tps": 1.083}));
    assert_eq!(report["time_ms"], 19_500);

    let text = home.run("replay link.txt").out;
    let last: Vec<&str> = text.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(last, ["Average", "of", "5", "0:03.000", "3", "1.083"]);
}

#[test]
fn a_blindfold_link_leaves_the_memo_out_of_its_tps() {
    let blindfold = Puzzle { memo: Some(500), ..puzzle("U2L") };
    let home = Home::with_file("link.txt", link::write(&Replay::single(&Classic, blindfold)));
    let report = home.run("replay link.txt --json").json();
    assert_eq!(report["memo_ms"], 500);
    assert_eq!(report["tps"], 3.0);
    assert_eq!(report["splits"][0]["tps"], 3.0);
}

#[test]
fn a_review_gives_each_split_its_optimum_its_losses_and_its_steps() {
    let home = Home::with_file("link.txt", link_to("UDU2L"));
    let splits = &home.run("replay link.txt --review --json").json()["splits"];
    let expected = json!([{
        "kind": "rest", "name": "Last 2×3", "time_ms": 9000, "moves": 5, "tps": 0.556,
        "tiles": [1, 2, 3, 4, 5, 6, 7, 8], "optimum": 3, "lost": [0, 2, 0, 0, 0],
        "pause_ms": 7400, "execution": 2, "plan": 0,
        "steps": [
            {"tiles": [2, 3], "moves": 1, "par": 1, "pause_ms": 0, "shortest": "U"},
            {"tiles": [5, 6, 8], "moves": 4, "par": 2, "pause_ms": 7400, "shortest": "UL"},
        ],
    }]);
    assert_eq!(splits, &expected);

    let text = home.run("replay link.txt --review").out;
    assert!(text.contains("where 2 would do."), "{text}");
}

#[test]
fn each_of_several_puzzles_is_reviewed() {
    let replay = Replay::new(&Classic, vec![puzzle("U2L"), puzzle("U2LRL")], 1).unwrap();
    let home = Home::with_file("link.txt", link::write(&replay));
    let report = home.run("replay link.txt --review --json").json();
    assert_eq!(report["puzzles"][0]["splits"][0]["lost"], json!([0, 0, 0]));
    assert_eq!(report["puzzles"][1]["splits"][0]["lost"], json!([0, 0, 0, 2, 0]));
}

#[test]
fn an_unfinished_solve_answers_no() {
    let run = Home::with_file("link.txt", link_to("U")).run("replay link.txt --json");
    assert_eq!(run.status, 1);
    assert_eq!(run.json()["solved"], false);
}

#[test]
fn bad_input_is_named() {
    let home = Home::with_file("binary", [0xff, 0, 7]);
    for (source, reason) in [
        (&link_to("U2L")[..60], "cut short"),
        ("https://example.org/", "not a replay link"),
        ("https://15puzzle.uk/?game_id=a1", "does not go online"),
        ("binary", "not a replay link"),
        ("absent.txt", "Cannot read absent.txt"),
        ("/dev/zero", "16 MiB"),
    ] {
        let run = home.run(&format!("replay {source}"));
        assert_eq!(run.status, 2);
        assert_eq!(run.out, "");
        assert!(run.err.contains(reason), "{}", run.err);
    }
}
