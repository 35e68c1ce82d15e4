//! The optimal search against the published lengths of Korf's and Felner's positions.

#![allow(clippy::expect_used, clippy::unwrap_used)]

use std::path::PathBuf;

use engine::{Board, Classic, Direction, GameTypeRef, Goal, Snake, Spiral};
use quinze_solver::Budget;
use quinze_solver::optimal::{Search, Searcher, lower_bound, shortest_within};
use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::StdRng};

/// The same puzzle in another game type: each tile takes the number that its home has there.
fn relabelled(position: &Board, game_type: GameTypeRef) -> Board {
    let size = position.size();
    let classic = Goal::of(&Classic, position);
    let order = game_type.order(size);
    let number = |home| order.iter().position(|&cell| cell == home).unwrap() + 1;
    let numbers: Vec<String> = (position.cells().iter())
        .map(|tile| tile.map_or(0, |tile| number(classic.home(tile))).to_string())
        .collect();
    let rows: Vec<String> = numbers.chunks(size.width().into()).map(|row| row.join(" ")).collect();
    rows.join("/").parse().unwrap()
}

fn read(name: &str) -> String {
    let folder = std::env::var_os("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is set");
    std::fs::read_to_string(PathBuf::from(folder).join(name)).unwrap()
}

fn solves_korfs_positions_as(game_type: GameTypeRef) {
    let text = read("korf100.tsv");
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

/// One test, because the tables take many seconds to build.
#[test]
#[ignore = "needs reference data"]
fn the_5x5_tables_give_published_lengths_and_agree_with_the_search_without_them() {
    let searcher = Searcher::new(None);
    let budget = Budget::default();
    let length = |position: &Board, goal: &Goal| {
        let Search::Solved(moves) = searcher.solve(position, goal.board(), &budget) else {
            panic!("{position} was not solved");
        };
        let mut board = position.clone();
        board.play(moves.iter().copied()).unwrap();
        assert_eq!(&board, goal.board(), "{position}");
        moves.len()
    };
    let text = read("korf-felner50.tsv");
    let mut rows: Vec<Vec<&str>> = text.lines().skip(1).map(|l| l.split('\t').collect()).collect();
    rows.sort_by_key(|row| row[3].parse::<u64>().unwrap());
    for row in &rows[..2] {
        let position = row[1].parse().unwrap();
        assert_eq!(length(&position, &Goal::of(&Classic, &position)).to_string(), row[2]);
    }

    // The gap's home in each corner, in the centre, and off every line of symmetry.
    let rng = &mut StdRng::seed_from_u64(5);
    for missing in [1, 5, 9, 13, 25, 2] {
        let goal = Goal::with_missing(&Spiral, "5x5".parse().unwrap(), missing).unwrap();
        let mut position = goal.board().clone();
        for _ in 0..100 {
            position.slide(*Direction::ALL.choose(rng).unwrap());
            let plain = shortest_within(&position, goal.board(), 100, &budget).unwrap();
            assert_eq!(length(&position, &goal), plain.len(), "{position}");
        }
    }
}
