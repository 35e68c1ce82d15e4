//! The review of real solves, through the command line.

#![allow(clippy::unwrap_used, clippy::expect_used, reason = "helpers of tests")]

#[path = "support/history.rs"]
mod support;

use std::path::PathBuf;

use engine::link::{self, Puzzle, Replay};
use engine::notation::parse_moves;
use engine::{Board, Classic, Goal, Recording, Registry, Size, Tile};
use serde_json::{Value, json};
use support::Home;

fn reference(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is set");
    std::fs::read(PathBuf::from(folder).join(name)).unwrap()
}

/// The rows of a table after its header.
fn rows(name: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(reference(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// Every finished puzzle of this size in the real history, the records and the links.
fn real_solves(size: Size) -> Vec<Recording> {
    let home = Home::with_file("solves.db", reference("slidysim-solves.db"));
    assert_eq!(home.run("import solves.db").status, 0);
    let mut solves: Vec<Recording> = Vec::new();
    for solve in home.run("export backup").json()["solves"].as_array().unwrap() {
        solves.extend(serde_json::from_value::<Vec<_>>(solve["puzzles"].clone()).unwrap());
    }

    for row in rows("record-solves.tsv") {
        let moves = parse_moves(&row[1]).unwrap();
        solves.push(Recording::evenly_timed(row[0].parse().unwrap(), &moves, 1000).unwrap());
    }
    for name in ["replays.tsv", "links-several.tsv", "more/links-several.tsv"] {
        for row in rows(name) {
            let replay = link::read(row.last().unwrap(), &Registry::default()).unwrap();
            solves.extend(replay.puzzles().iter().map(|puzzle| puzzle.recording.clone()));
        }
    }

    let goal = Goal::new(&Classic, size);
    solves.retain(|solve| solve.end() == *goal.board());
    solves
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no number")) as usize
}

fn sum(list: &Value, figure: impl Fn(&Value) -> &Value) -> usize {
    list.as_array().unwrap().iter().map(|item| number(figure(item))).sum()
}

fn is_home(number: usize, board: &Board) -> bool {
    board.cells()[number - 1] == Tile::new(number as u16)
}

fn check_review(solve: &Recording) {
    let link = link::write(&Replay::single(&Classic, Puzzle::new(solve.clone(), 0)));
    let report = Home::with_file("link.txt", link).run("replay link.txt --review --json").json();
    let context = format!("{} {}", solve.start(), solve.solution());

    let mut home = Vec::new();
    let mut moment = 0;
    for split in report["splits"].as_array().unwrap() {
        let moves = number(&split["moves"]);
        moment += moves;
        home.extend(split["tiles"].as_array().unwrap().iter().map(number));
        let board = solve.position_after(moment);
        assert!(home.iter().all(|&tile| is_home(tile, &board)), "{context}");

        assert!(split["optimum"].is_number(), "{context}");
        let over = moves - number(&split["optimum"]);
        assert_eq!(split["lost"].as_array().unwrap().len(), moves, "{context}");
        assert_eq!(sum(&split["lost"], |lost| lost), over, "{context}");
        assert_eq!(number(&split["execution"]) + number(&split["plan"]), over, "{context}");
        assert_eq!(sum(&split["steps"], |step| &step["moves"]), moves, "{context}");
    }
    assert_eq!(moment, solve.moves().len(), "{context}");
    assert_eq!(home.len(), solve.start().size().area() - 1, "{context}");
}

#[test]
#[ignore = "needs reference data"]
fn each_split_of_each_real_4x4_solve_ends_with_its_tiles_home_and_its_losses_add_up() {
    let solves = real_solves(Size::clamped(4, 4));
    assert!(solves.len() > 120, "{}", solves.len());
    solves.iter().for_each(check_review);
}

#[test]
#[ignore = "needs reference data"]
fn the_lines_of_real_5x5_solves_are_graded() {
    real_solves(Size::clamped(5, 5))[..3].iter().for_each(check_review);
}

#[test]
#[ignore = "needs reference data"]
fn a_link_to_an_average_gives_the_average_that_slidysim_gave() {
    let home = Home::with_file("link.txt", reference("reported/average-link-a.txt"));
    let average = &home.run("replay link.txt --json").json()["average"];
    assert_eq!(average, &json!({"time_ms": 4000, "moves": 16.0, "tps": 4.089}));

    let records = [rows("links-several.tsv"), rows("more/links-several.tsv")].concat();
    for (name, time) in [("4x4-ao5", 1794), ("4x4-ao12", 2157), ("5x5-ao100", 6633)] {
        let link = records.iter().find(|row| row[0] == name).unwrap().last().unwrap();
        let report = Home::with_file("link.txt", link).run("replay link.txt --json").json();
        assert_eq!(report["average"]["time_ms"], time, "{name}");
    }
}
