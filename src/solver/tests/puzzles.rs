//! The ladder of puzzles, and positions with a given optimum.
#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use engine::{Board, Classic, Goal, Size, Spiral};
use quinze_solver::puzzles::{Dealer, Puzzle, TooFar};
use quinze_solver::{Budget, optimal};

fn optimum(position: &Board, goal: &Goal) -> u32 {
    let way = optimal::shortest_within(position, goal.board(), 80, &Budget::default());
    way.unwrap().len() as u32
}

#[test]
fn the_puzzles_are_those_that_were_released() {
    let dealt: Vec<String> = Puzzle::all()
        .map(|puzzle| format!("{}\t{}\t{}", puzzle.number(), puzzle.par(), puzzle.position()))
        .collect();
    let released: Vec<&str> = include_str!("fixtures/puzzles.tsv").lines().collect();
    assert_eq!(dealt, released);
}

#[test]
fn every_par_is_the_optimum_and_no_puzzle_comes_twice() {
    let mut seen = HashSet::new();
    for puzzle in Puzzle::all() {
        let position = puzzle.position();
        assert_eq!(optimum(&position, &puzzle.goal()), puzzle.par(), "{puzzle:?}");
        assert!(seen.insert(position), "{puzzle:?}");
    }
}

#[test]
fn stars_fall_at_the_par_and_a_few_moves_later() {
    let first = Puzzle::default();
    assert_eq!([2, 4, 6, 8, 900].map(|moves| first.stars_for(moves)), [3, 2, 2, 1, 1]);

    let last = Puzzle::all().last().unwrap();
    assert_eq!([44, 46, 56, 58].map(|moves| last.stars_for(moves)), [3, 2, 2, 1]);
    assert_eq!(last.next(), None);
}

#[test]
fn a_dealt_position_has_the_optimum_that_was_asked_for() {
    for (width, height, wanted) in [(2, 2, 6), (3, 3, 17), (2, 5, 25), (4, 4, 30), (9, 7, 20)] {
        let goal = Goal::with_missing(&Spiral, Size::clamped(width, height), 2).unwrap();
        let dealer = Dealer::new(goal.clone(), wanted).unwrap();
        for seed in 0..5 {
            assert_eq!(optimum(&dealer.deal(seed), &goal), wanted, "{width}×{height}, seed {seed}");
        }
    }
}

#[test]
fn the_two_hardest_3x3_positions_are_dealt_and_nothing_past_them() {
    let size = Size::clamped(3, 3);
    let goal = Goal::new(&Classic, size);
    let dealer = Dealer::new(goal.clone(), 31).unwrap();
    let dealt: HashSet<String> = (0..20).map(|seed| dealer.deal(seed).to_string()).collect();
    assert_eq!(dealt, ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"].map(String::from).into());

    assert_eq!(Dealer::new(goal, 32).err(), Some(TooFar::NoSuchPosition { size, most: 31 }));
}
