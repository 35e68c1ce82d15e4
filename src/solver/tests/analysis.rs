//! Splits, pauses and shortcuts.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use engine::notation::parse_moves;
use engine::{
    Board, Classic, Direction, Explain, GameTypeRef, Goal, Millis, Recording, Registry, Size,
    Snake, Spiral,
};
use proptest::prelude::*;
use quinze_solver::analysis::{Pause, Shortcut, average_splits, longest_pauses, shortcuts, splits};
use quinze_solver::{Budget, quick, steps};
use rand::{SeedableRng, rngs::StdRng};

/// A move every `pace` milliseconds.
fn paced(start: Board, moves: &[Direction], pace: Millis) -> Recording {
    let times: Vec<_> = (1..=moves.len() as Millis).map(|count| count * pace).collect();
    Recording::new(start, moves, &times).unwrap()
}

fn written(start: &str, moves: &str) -> Recording {
    paced(start.parse().unwrap(), &parse_moves(moves).unwrap(), 100)
}

/// Solved in the order of the numbers, as the hints teach.
fn by_number(game_type: GameTypeRef, size: &str, pace: Millis) -> Recording {
    let goal = Goal::new(game_type, size.parse().unwrap());
    let start = goal.shuffle(&mut StdRng::seed_from_u64(1));
    let steps = steps(&start, &goal).unwrap();
    paced(start, &steps.into_iter().flat_map(|step| step.moves).collect::<Vec<_>>(), pace)
}

/// Solved by rows and columns in turn.
fn by_fringe(goal: &Goal, seed: u64) -> Recording {
    let start = goal.shuffle(&mut StdRng::seed_from_u64(seed));
    let moves = quick(&start, goal).unwrap().moves;
    paced(start, &moves, 100)
}

fn names(game_type: GameTypeRef, puzzles: &[Recording]) -> Vec<String> {
    splits(game_type, puzzles).iter().map(|split| split.stage.message().to_string()).collect()
}

#[test]
fn splits_follow_the_method_and_the_type() {
    let rows = ["Row 1", "Row 2", "Row 3", "Last 5×2"];
    assert_eq!(names(&Classic, &[by_number(&Classic, "5x5", 1)]), rows);
    assert_eq!(names(&Snake, &[by_number(&Snake, "5x5", 1)]), rows);
    assert_eq!(
        names(&Spiral, &[by_number(&Spiral, "5x5", 1)])[..2],
        ["Row 1 and column 5", "Row 5 and column 1"]
    );
    assert_eq!(
        names(&Classic, &[by_fringe(&Goal::new(&Classic, Size::clamped(5, 5)), 1)]),
        ["Row 1 and column 1", "Row 2 and column 2", "Row 3", "Last 3×2"]
    );
    assert_eq!(
        names(&Classic, &[by_number(&Classic, "5x2", 1)]),
        ["Column 1", "Column 2", "Last 3×2"]
    );
}

#[test]
fn gathering_a_half_first_is_told_from_layers() {
    // Each half is in reverse order, but for a swap that keeps the position within reach.
    let size = Size::clamped(6, 6);
    let goal = Goal::new(&Classic, size);
    let numbers: Vec<_> = (1..=18).rev().chain((19..36).rev()).chain([0]).collect();
    let mut swapped = numbers.clone();
    swapped.swap(0, 1);
    let gathered = [numbers, swapped].map(|numbers| Board::from_numbers(size, &numbers).unwrap());
    let gathered = gathered.into_iter().find(|board| goal.is_reachable_from(board)).unwrap();
    let mut start = gathered.clone();
    start.play(parse_moves("D5R5U5").unwrap()).unwrap();
    let mut moves = parse_moves("D5L5U5").unwrap();
    moves.extend(steps(&gathered, &goal).unwrap().into_iter().flat_map(|step| step.moves));
    assert_eq!(
        names(&Classic, &[paced(start, &moves, 1)]),
        [
            "Gather rows 1–3, columns 1–6",
            "Solve rows 1–3, columns 1–6",
            "Solve rows 4–6, columns 1–6"
        ]
    );
}

#[test]
fn opening_a_finished_row_briefly_does_not_move_its_split() {
    let clean = by_number(&Classic, "4x4", 100);
    let mut moves = clean.directions();
    moves.extend(parse_moves("D3U3").unwrap());
    let untidy = paced(clean.start().clone(), &moves, 100);
    assert_eq!(splits(&Classic, &[untidy])[0], splits(&Classic, &[clean])[0]);
}

#[test]
fn a_challenge_has_a_split_for_each_puzzle() {
    let first = written("1 2 3/0 4 6/7 5 8", "LUL");
    let second = Recording::new("1 2/0 3".parse().unwrap(), &[Direction::Left], &[1000]).unwrap();
    let puzzles = [first, second];
    assert_eq!(names(&Classic, &puzzles), ["Puzzle 1", "Puzzle 2"]);
    let figures: Vec<_> =
        splits(&Classic, &puzzles).into_iter().map(|it| (it.moves, it.time)).collect();
    assert_eq!(figures, [(0..3, 300), (3..4, 700)]);
    assert_eq!(longest_pauses(&puzzles), [Pause { after: 3, time: 700 }]);
}

#[test]
fn a_steady_solve_has_no_pauses() {
    assert_eq!(longest_pauses(&[by_number(&Classic, "4x4", 100)]), []);
}

#[test]
fn averages_are_of_the_usual_method() {
    let fringe = by_fringe(&Goal::new(&Classic, Size::default()), 1);
    let solves = [[by_number(&Classic, "4x4", 100)], [by_number(&Classic, "4x4", 300)], [fringe]];
    let averages = average_splits(&Classic, solves.iter().map(|solve| &solve[..]));
    let expected = splits(&Classic, &[by_number(&Classic, "4x4", 200)]);
    assert_eq!(averages.len(), expected.len());
    for (average, split) in averages.iter().zip(expected) {
        assert_eq!((average.stage, average.count, average.time), (split.stage, 2, split.time));
        assert_eq!((average.moves, average.tps), (split.moves.len() as f64, Some(5.0)));
    }
    assert_eq!(average_splits(&Classic, []), []);
}

#[test]
fn averages_keep_a_row_and_a_column_apart_and_cover_the_same_solves() {
    let fringe = [by_fringe(&Goal::new(&Classic, Size::default()), 1)];
    let rows = [by_number(&Classic, "4x4", 100)];
    assert_eq!(names(&Classic, &fringe)[0], "Row 1 and column 1");
    let averages = average_splits(&Classic, [&fringe[..], &fringe, &rows]);
    let mut first_two = [0, 1].map(|index| averages[index].stage.message().to_string());
    first_two.sort();
    assert_eq!(first_two, ["Column 1", "Row 1"]);
    assert!(averages.iter().all(|average| average.count == 2));
    assert_eq!(averages.iter().map(|average| average.time).sum::<Millis>(), fringe[0].end_time());
}

#[test]
fn a_shortcut_is_no_longer_than_the_waste() {
    let found = |moves| shortcuts(&[written("1 2 3/0 4 6/7 5 8", moves)], &Budget::default());
    assert_eq!(found("LUL"), []);
    assert_eq!(found("LDUUL"), [Shortcut { moves: 1..3, shorter: vec![] }]);
    // Going twice round a square is going once round it the other way.
    let shorter = parse_moves("ULDR").unwrap();
    let twice = shortcuts(&[written("0 1/2 3", "LURDLURD")], &Budget::default());
    assert_eq!(twice, [Shortcut { moves: 0..8, shorter }]);
}

#[test]
fn a_cancelled_search_finds_nothing() {
    let budget = Budget::default();
    budget.cancel.cancel();
    assert_eq!(shortcuts(&[written("0 1/2 3", "LRLR")], &budget), []);
}

fn any_goal(largest: u8) -> impl Strategy<Value = Goal> {
    (any_type(), 2..=largest, 2..=largest, any::<u64>()).prop_map(
        |(game_type, width, height, seed)| {
            let size = Size::clamped(width, height);
            Goal::with_random_missing(game_type, size, &mut StdRng::seed_from_u64(seed))
        },
    )
}

fn any_type() -> impl Strategy<Value = GameTypeRef> {
    prop::sample::select(Registry::default().game_types().to_vec())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The type need not be the one that was played, so this covers unsolved recordings too.
    #[test]
    fn splits_cover_every_move_and_all_the_time(goal in any_goal(9), read_as in any_type(), seed: u64) {
        let recording = by_fringe(&goal, seed);
        let splits = splits(read_as, std::slice::from_ref(&recording));
        let covered = splits.iter().flat_map(|split| split.moves.clone());
        prop_assert!(covered.eq(0..recording.moves().len()));
        prop_assert_eq!(splits.iter().map(|split| split.time).sum::<Millis>(), recording.end_time());
    }

    #[test]
    fn taking_every_shortcut_still_solves(goal in any_goal(4), seed: u64) {
        let recording = by_fringe(&goal, seed);
        let mut moves = recording.directions();
        for shortcut in shortcuts(std::slice::from_ref(&recording), &Budget::default()).iter().rev() {
            prop_assert!(shortcut.saving() >= 2);
            moves.splice(shortcut.moves.clone(), shortcut.shorter.clone());
        }
        prop_assert_eq!(&paced(recording.start().clone(), &moves, 1).end(), goal.board());
    }
}
