//! The optimal search against the published lengths of Korf's 100 positions.

#![allow(clippy::expect_used, clippy::unwrap_used)]

use std::path::PathBuf;

use engine::{Board, Classic, GameTypeRef, Goal, Snake};
use quinze_solver::Budget;
use quinze_solver::optimal::{Search, Searcher, lower_bound};

/// The same puzzle in another game type: each tile takes the number that its home has there.
fn relabelled(position: &Board, game_type: GameTypeRef) -> Board {
    let (size, classic) = (position.size(), Goal::of(&Classic, position));
    let order = game_type.order(size);
    let number = |home| order.iter().position(|&cell| cell == home).unwrap() + 1;
    let numbers: Vec<String> = (position.cells().iter())
        .map(|tile| tile.map_or(0, |tile| number(classic.home(tile))).to_string())
        .collect();
    let rows: Vec<String> = numbers.chunks(size.width().into()).map(|row| row.join(" ")).collect();
    rows.join("/").parse().unwrap()
}

fn solves_korfs_positions_as(game_type: GameTypeRef) {
    let folder = std::env::var_os("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is set");
    let text = std::fs::read_to_string(PathBuf::from(folder).join("korf100.tsv")).unwrap();
    let searcher = Searcher::new(None);
    let mut total = 0;
    for line in text.lines().skip(1) {
        let (position, length) = line.split_once('\t').unwrap();
        let mut board = relabelled(&position.parse().unwrap(), game_type);
        let goal = Goal::of(game_type, &board);
        let Search::Solved(moves) = searcher.solve(&board, goal.board(), &Budget::default()) else {
            panic!("{position} was not solved");
        };
        assert_eq!(moves.len().to_string(), length, "{position}");
        assert!(lower_bound(&board, goal.board()) as usize <= moves.len(), "{position}");
        total += moves.len();
        board.play(moves).unwrap();
        assert_eq!(&board, goal.board(), "{position}");
    }
    assert_eq!(total, 5305);
}

#[test]
#[ignore = "needs reference data"]
fn korfs_positions_take_the_published_lengths() {
    solves_korfs_positions_as(&Classic);
}

#[test]
#[ignore = "needs reference data"]
fn korfs_positions_take_the_same_lengths_as_snakes() {
    solves_korfs_positions_as(&Snake);
}
