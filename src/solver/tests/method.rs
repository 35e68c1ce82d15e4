//! The layer-by-layer method and its hints.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::collections::HashSet;

use engine::{Board, Classic, Direction, Explain, Goal, Push, Registry, Size, Spiral, Tile};
use quinze_solver::{Reason, hint, maneuvers};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

fn every_position(goal: &Goal) -> HashSet<Board> {
    let mut seen = HashSet::from([goal.board().clone()]);
    let mut open = vec![goal.board().clone()];
    while let Some(board) = open.pop() {
        for direction in Direction::ALL {
            let mut next = board.clone();
            if next.slide(direction) && seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    seen
}

/// Follows hints to the goal, or to a position that is known to lead there.
fn follow_hints(mut board: Board, goal: &Goal, known: &mut HashSet<Board>) {
    let mut trail = HashSet::new();
    while board != *goal.board() && !known.contains(&board) {
        assert!(trail.insert(board.clone()), "hints go in circles at {board}");
        let hint = hint(&board, goal).unwrap_or_else(|| panic!("no hint for {board}"));
        assert_eq!(Push::from_cell(hint.cell, board.gap()), Some(hint.push));
        let has_arrived = board.tile(hint.target) == Some(hint.reason.tile());
        assert!(!has_arrived, "the hint for {board} is about a tile that is at its target");
        assert!(board.push(hint.push));
    }
    known.extend(trail);
}

fn check_every_position(goal: &Goal) {
    let mut known = HashSet::new();
    let positions = every_position(goal);
    assert_eq!(positions.len(), (3..=goal.size().area()).product::<usize>());
    for position in positions {
        follow_hints(position, goal, &mut known);
    }
}

#[test]
fn hints_end_every_game_of_up_to_six_cells() {
    for &game_type in Registry::default().game_types() {
        for size in [(2, 2), (3, 2), (2, 3)].map(|(width, height)| Size::clamped(width, height)) {
            for missing in 1..=size.area() as u16 {
                check_every_position(&Goal::with_missing(game_type, size, missing).unwrap());
            }
        }
    }
}

#[test]
fn hints_end_every_classic_and_spiral_game_of_eight_or_nine_cells() {
    check_every_position(&Goal::new(&Classic, Size::clamped(3, 3)));
    check_every_position(&Goal::new(&Spiral, Size::clamped(3, 3)));
    check_every_position(&Goal::new(&Classic, Size::clamped(4, 2)));
    check_every_position(&Goal::new(&Spiral, Size::clamped(2, 4)));
}

#[test]
fn hints_end_larger_games_whatever_the_player_does_in_between() {
    let rng = &mut StdRng::seed_from_u64(1);
    let registry = Registry::default();
    let random = (0..90).map(|_| Size::clamped(rng.random_range(2..9), rng.random_range(2..9)));
    let mut sizes: Vec<Size> = random.collect();
    sizes.extend([Size::clamped(20, 2), Size::clamped(3, 20), Size::clamped(20, 20)]);
    for size in sizes {
        let game_type = *registry.game_types().choose(rng).unwrap();
        let goal = Goal::with_random_missing(game_type, size, rng);
        let mut board = goal.shuffle(rng);
        for _ in 0..rng.random_range(0..300) {
            match hint(&board, &goal) {
                Some(hint) if rng.random_bool(0.8) => board.push(hint.push),
                _ => board.slide(*Direction::ALL.choose(rng).unwrap()),
            };
        }
        follow_hints(board, &goal, &mut HashSet::new());
    }
}

#[test]
fn maneuvers_solve_every_size_and_do_what_they_say() {
    let rng = &mut StdRng::seed_from_u64(2);
    let registry = Registry::default();
    let sizes = (2..=20).flat_map(|width| (2..=20).map(move |height| Size::clamped(width, height)));
    for (size, &game_type) in sizes.zip(registry.game_types().iter().cycle()) {
        let goal = Goal::with_random_missing(game_type, size, rng);
        let mut board = goal.shuffle(rng);
        for maneuver in maneuvers(&board, &goal).unwrap() {
            assert!(!maneuver.moves.is_empty());
            board.play(maneuver.moves).unwrap();
            assert_eq!(board.tile(maneuver.target), Some(maneuver.reason.tile()));

            let is_home = |tile| board.find(tile) == Some(goal.home(tile));
            match maneuver.reason {
                Reason::Place { tile } | Reason::Rotate { tile } => assert!(is_home(tile)),
                Reason::ToCorner { last, .. } => assert_eq!(maneuver.target, goal.home(last)),
                Reason::Untangle { first, .. } => assert_ne!(maneuver.target, goal.home(first)),
                Reason::LineUp { last, .. } => {
                    assert_eq!(maneuver.target.distance(goal.home(last)), 1)
                }
                Reason::TurnIn { first, last } => assert!(is_home(first) && is_home(last)),
            }
        }
        assert_eq!(board, *goal.board());
    }
}

#[test]
fn a_first_row_is_taught_in_the_usual_words() {
    let board: Board = "8 7 6/1 0 2/5 3 4".parse().unwrap();
    let goal = Goal::reachable_from(&Classic, &board).unwrap();
    let maneuvers = maneuvers(&board, &goal).unwrap();
    let words: Vec<_> =
        maneuvers.iter().map(|maneuver| maneuver.reason.message().to_string()).collect();
    assert_eq!(
        words[..4],
        [
            "That is its home.",
            "It waits in the corner for 3.",
            "There it lines up with 2.",
            "Turn 2 and 3 in together.",
        ]
    );
}

#[test]
fn a_swapped_pair_is_untangled() {
    let board: Board = "1 3 2/4 5 6/8 7 0".parse().unwrap();
    let hint = hint(&board, &Goal::of(&Classic, &board)).unwrap();
    let [first, last] = [2, 3].map(|number| Tile::new(number).unwrap());
    assert_eq!(hint.reason, Reason::Untangle { first, last });
    assert_eq!(hint.target.row, 2);
}

#[test]
fn a_hint_pushes_a_whole_line() {
    let board: Board = "0 2 3 1/5 6 7 8/9 10 11 12/14 13 4 15".parse().unwrap();
    let goal = Goal::reachable_from(&Classic, &board).unwrap();
    assert_eq!(hint(&board, &goal).unwrap().push, Push { direction: Direction::Left, tiles: 3 });
}

#[test]
fn solved_and_unsolvable_positions_have_no_hint() {
    let goal = Goal::new(&Classic, Size::clamped(3, 3));
    assert_eq!(hint(goal.board(), &goal), None);
    assert_eq!(maneuvers(goal.board(), &goal), Some(Vec::new()));
    for position in ["2 1 3/4 5 6/7 8 0", "1 2/0 3", "1 2 3/4 5 6/7 0 9"] {
        let board = position.parse().unwrap();
        assert_eq!(hint(&board, &goal), None);
        assert_eq!(maneuvers(&board, &goal), None);
    }
}
