//! The rules against goals and shuffles from italankin/15Puzzle, and against record solves.
#![allow(clippy::unwrap_used, clippy::expect_used)]

use std::path::Path;

use quinze_engine::{Board, Classic, Goal, Registry, Size, notation};

/// The rows of a table, without its header.
fn rows<const COLUMNS: usize>(name: &str) -> Vec<[String; COLUMNS]> {
    let folder = std::env::var("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is set");
    let text = std::fs::read_to_string(Path::new(&folder).join(name)).unwrap();
    let cells =
        |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>().try_into().unwrap();
    let rows: Vec<_> = text.lines().skip(1).map(cells).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs reference data"]
fn all_goals_match() {
    for [game_type, width, height, goal] in rows("goals.tsv") {
        let size = Size::new(width.parse().unwrap(), height.parse().unwrap()).unwrap();
        assert_eq!(
            Goal::new(Registry::default().game_type(&game_type).unwrap(), size).board().to_string(),
            goal
        );
    }
}

#[test]
#[ignore = "needs reference data"]
fn all_shuffles_are_accepted_with_their_goals() {
    for [game_type, position, goal] in rows("scrambles.tsv") {
        let game_type = Registry::default().game_type(&game_type).unwrap();
        let found = Goal::reachable_from(game_type, &position.parse().unwrap()).expect(&position);
        assert_eq!(found.board().to_string(), goal);
    }
}

#[test]
#[ignore = "needs reference data"]
fn record_solves_verify() {
    for [position, solution, moves, pushes] in rows("record-solves.tsv") {
        let mut board: Board = position.parse().unwrap();
        let solution = notation::parse_moves(&solution).unwrap();
        assert_eq!(
            [solution.len(), notation::count_pushes(&solution)].map(|count| count.to_string()),
            [moves, pushes]
        );
        board.play(solution).unwrap();
        assert_eq!(&board, Goal::of(&Classic, &board).board());
    }
}
