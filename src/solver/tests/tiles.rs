//! `TileSolver` against a breadth-first search, and where it cannot prove its result.

#![allow(clippy::expect_used, clippy::unwrap_used)]

use std::collections::HashSet;
use std::time::Duration;

use engine::{Board, Classic, Direction, Goal, Registry, Size, Tile};
use quinze_solver::{Budget, Solution, SolveError, TileSolver};
use rand::seq::IteratorRandom;
use rand::{SeedableRng, rngs::StdRng};

fn are_home(board: &Board, goal: &Goal, tiles: &[Tile]) -> bool {
    tiles.iter().all(|&tile| board.tile(goal.home(tile)) == Some(tile))
}

fn check(solution: &Solution, position: &Board, goal: &Goal, tiles: &[Tile]) {
    let mut board = position.clone();
    board.play(solution.moves.iter().copied()).unwrap();
    assert!(are_home(&board, goal, tiles), "{position}");
    assert!(solution.lower_bound <= solution.moves.len());
    assert_eq!(solution.optimal, solution.lower_bound == solution.moves.len());
}

fn fewest_moves(position: &Board, goal: &Goal, tiles: &[Tile]) -> usize {
    let mut seen = HashSet::new();
    let mut layer = vec![position.clone()];
    let mut moves = 0;
    while !layer.iter().any(|board| are_home(board, goal, tiles)) {
        let tries = layer.iter().flat_map(|board| Direction::ALL.map(|way| (board.clone(), way)));
        let moved = tries.filter_map(|(mut board, way)| board.slide(way).then_some(board));
        let places = |board: &Board| tiles.iter().map(|&tile| board.find(tile)).collect::<Vec<_>>();
        layer = moved.filter(|board| seen.insert((board.gap(), places(board)))).collect();
        moves += 1;
    }
    moves
}

fn numbered(numbers: impl IntoIterator<Item = u16>) -> Vec<Tile> {
    numbers.into_iter().filter_map(Tile::new).collect()
}

#[test]
fn agrees_with_breadth_first_search() {
    let rng = &mut StdRng::seed_from_u64(1);
    let cases =
        [("2x2", 3), ("2x3", 4), ("3x3", 6), ("4x3", 4), ("4x4", 3), ("7x5", 2), ("20x9", 1)];
    for (size, count) in cases {
        for &game_type in Registry::default().game_types() {
            let goal = Goal::with_random_missing(game_type, size.parse().unwrap(), rng);
            let tiles = goal.board().tiles().map(|(_, tile)| tile).choose_multiple(rng, count);
            let mut solver = TileSolver::new(&goal, &tiles);
            for _ in 0..3 {
                let position = goal.shuffle(rng);
                let solution = solver.solve(&position, &Budget::default()).unwrap();
                check(&solution, &position, &goal, &tiles);
                assert!(solution.optimal, "{position}");
                assert_eq!(solution.moves.len(), fewest_moves(&position, &goal, &tiles));
            }
        }
    }
}

#[test]
fn tiles_that_are_home_take_no_moves() {
    let goal = Goal::new(&Classic, Size::clamped(3, 3));
    let position = "1 2 3/0 4 5/7 8 6".parse().unwrap();
    for tiles in [numbered([]), numbered([1, 2, 3, 3, 9, 100])] {
        let solution = TileSolver::new(&goal, &tiles).solve(&position, &Budget::default());
        assert_eq!(solution, Ok(Solution { moves: Vec::new(), optimal: true, lower_bound: 0 }));
    }
}

#[test]
fn a_search_that_is_cut_short_still_brings_the_tiles_home() {
    let rng = &mut StdRng::seed_from_u64(2);
    for (side, last, millis) in [(4, 4, 0), (7, 7, 100), (20, 40, 100)] {
        let goal = Goal::new(&Classic, Size::clamped(side, side));
        let tiles = numbered(1..=last);
        let position = goal.shuffle(rng);
        let budget = Budget::lasting(Duration::from_millis(millis));
        let solution = TileSolver::new(&goal, &tiles).solve(&position, &budget).unwrap();
        check(&solution, &position, &goal, &tiles);
        assert!(!solution.optimal);
    }
}

#[test]
fn cancelling_is_an_error() {
    let goal = Goal::new(&Classic, Size::default());
    let budget = Budget::default();
    budget.cancel.cancel();
    let position = goal.shuffle(&mut StdRng::seed_from_u64(3));
    let result = TileSolver::new(&goal, &numbered(1..=4)).solve(&position, &budget);
    assert_eq!(result, Err(SolveError::Cancelled));
}
