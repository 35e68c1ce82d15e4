//! Splits, pauses, reviews and habits.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::collections::HashSet;

use engine::notation::parse_moves;
use engine::{
    Board, Classic, Direction, Explain, GameTypeRef, Goal, Millis, Recording, Registry, Size,
    Snake, Spiral, Tile,
};
use proptest::prelude::*;
use quinze_solver::analysis::{Detail, Habits, Pause, Review, Technique, pauses, splits};
use quinze_solver::{Budget, Solver, TileSolver, maneuvers, quick};
use rand::{SeedableRng, rngs::StdRng};

/// The steps of a method on the classic 4×4, each as the tiles that it brings home.
type Method = &'static [&'static [u16]];

const TILE_BY_TILE: Method =
    &[&[1], &[2], &[3, 4], &[5], &[6], &[7, 8], &[9, 13], &[10, 14], &[11, 12, 15]];
const IN_PAIRS: Method = &[&[1, 2], &[3, 4], &[5, 6], &[7, 8], &[9, 13], &[10, 11, 12, 14, 15]];
const FRINGE_IN_PAIRS: Method = &[&[1, 2], &[3, 4], &[5, 9, 13], &[6, 7, 8], &[10, 11, 12, 14, 15]];
const WHOLE_LINES: Method = &[&[1, 2, 3, 4], &[5, 9, 13], &[6, 7, 8], &[10, 11, 12, 14, 15]];

/// A move every `pace` milliseconds.
fn paced(start: Board, moves: &[Direction], pace: Millis) -> Recording {
    let times: Vec<_> = (1..=moves.len() as Millis).map(|count| count * pace).collect();
    Recording::new(start, moves, &times).unwrap()
}

fn written(start: &str, moves: &str) -> Recording {
    paced(start.parse().unwrap(), &parse_moves(moves).unwrap(), 100)
}

fn tiles(numbers: &[u16]) -> Vec<Tile> {
    numbers.iter().filter_map(|&number| Tile::new(number)).collect()
}

/// Solved in the order of the numbers, as the hints teach.
fn by_number(game_type: GameTypeRef, size: &str) -> Recording {
    let goal = Goal::new(game_type, size.parse().unwrap());
    let start = goal.shuffle(&mut StdRng::seed_from_u64(1));
    let method = maneuvers(&start, &goal).unwrap();
    paced(start, &method.into_iter().flat_map(|part| part.moves).collect::<Vec<_>>(), 100)
}

/// Solved by rows and columns in turn.
fn by_fringe(goal: &Goal, seed: u64) -> Recording {
    let start = goal.shuffle(&mut StdRng::seed_from_u64(seed));
    let moves = quick(&start, goal).unwrap().moves;
    paced(start, &moves, 100)
}

/// Shuffles of the 4×4, solved with each step of `method` at par.
fn at_par(method: Method, count: u64) -> Vec<Recording> {
    let goal = Goal::new(&Classic, Size::default());
    let mut solvers: Vec<TileSolver> = (1..=method.len())
        .map(|done| TileSolver::new(&goal, &tiles(&method[..done].concat())))
        .collect();

    let mut solves = Vec::new();
    for seed in 0..count {
        let start = goal.shuffle(&mut StdRng::seed_from_u64(seed));
        let mut board = start.clone();
        let mut moves = Vec::new();
        for solver in &mut solvers {
            let way = solver.solve(&board, &Budget::default()).unwrap();
            assert!(way.optimal);
            board.play(way.moves.iter().copied()).unwrap();
            moves.extend(way.moves);
        }
        solves.push(paced(start, &moves, 100));
    }
    solves
}

fn names(game_type: GameTypeRef, puzzle: &Recording) -> Vec<String> {
    splits(game_type, puzzle).iter().map(|split| split.stage.message().to_string()).collect()
}

fn reviewed(game_type: GameTypeRef, puzzle: &Recording, detail: Detail) -> Review {
    let mut review = Review::new(game_type, puzzle);
    review.grade(puzzle, detail, &Solver::new(None), &Budget::default());
    review
}

fn are_home(tiles: &[Tile], board: &Board, goal: &Goal) -> bool {
    tiles.iter().all(|&tile| board.tile(goal.home(tile)) == Some(tile))
}

#[test]
fn splits_follow_the_method_and_the_type() {
    let rows = ["Row 1", "Row 2", "Row 3", "Last 5×2"];
    assert_eq!(names(&Classic, &by_number(&Classic, "5x5")), rows);
    assert_eq!(names(&Snake, &by_number(&Snake, "5x5")), rows);
    assert_eq!(
        names(&Spiral, &by_number(&Spiral, "5x5"))[..4],
        ["Row 1", "Column 5", "Row 5", "Column 1"]
    );
    assert_eq!(
        names(&Classic, &by_fringe(&Goal::new(&Classic, Size::clamped(5, 5)), 1)),
        ["Row 1", "Column 1", "Row 2", "Column 2", "Row 3", "Last 3×2"]
    );
    assert_eq!(names(&Classic, &by_number(&Classic, "5x2")), ["Column 1", "Column 2", "Last 3×2"]);
}

#[test]
fn a_split_ends_only_when_its_own_tiles_and_the_earlier_ones_are_home() {
    let puzzle = written(
        "6 1 3 11/15 7 14 12/13 5 10 2/0 8 9 4",
        "DL2URDLDR2UL2DLU2RD2LDRULUR3D2L3UR3UL2ULD2RU2RD2LU2LD2R2ULULDRUL",
    );
    let splits = splits(&Classic, &puzzle);
    assert_eq!(names(&Classic, &puzzle)[..2], ["Row 1", "Column 1"]);
    assert_eq!(splits[0].moves, 0..35);
    assert_eq!(splits[0].tiles, tiles(&[1, 2, 3, 4]));
    // These three were home after move 12 already, but left again before the row was done.
    assert_eq!(splits[1].moves, 35..40);
    assert_eq!(splits[1].tiles, tiles(&[5, 9, 13]));
}

#[test]
fn gathering_a_half_first_is_told_from_lines() {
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
    moves.extend(maneuvers(&gathered, &goal).unwrap().into_iter().flat_map(|part| part.moves));
    assert_eq!(
        names(&Classic, &paced(start, &moves, 1)),
        [
            "Gather rows 1–3, columns 1–6",
            "Solve rows 1–3, columns 1–6",
            "Solve rows 4–6, columns 1–6"
        ]
    );
}

#[test]
fn opening_a_finished_row_briefly_does_not_move_its_split() {
    let clean = by_number(&Classic, "4x4");
    let mut moves = clean.directions();
    moves.extend(parse_moves("D3U3").unwrap());
    let untidy = paced(clean.start().clone(), &moves, 100);
    assert_eq!(splits(&Classic, &untidy)[0], splits(&Classic, &clean)[0]);
}

#[test]
fn a_pause_counts_for_the_split_of_the_move_after_it() {
    let steady = by_number(&Classic, "4x4");
    assert_eq!(pauses(&steady), []);

    let moment = splits(&Classic, &steady)[1].moves.start;
    let mut times = steady.times();
    times[moment..].iter_mut().for_each(|time| *time += 2900);
    let halting = Recording::new(steady.start().clone(), &steady.directions(), &times).unwrap();
    assert_eq!(pauses(&halting), [Pause { moment, time: 3000 }]);
    let paused: Vec<_> = splits(&Classic, &halting).iter().map(|split| split.pause).collect();
    assert_eq!(paused, [0, 3000, 0]);
}

/// The fewest moves that bring `tiles` home, found by trying every sequence, the shortest first.
fn fewest_moves(start: &Board, tiles: &[Tile], goal: &Goal) -> usize {
    let mut seen = HashSet::new();
    let mut boards = vec![start.clone()];
    let mut moves = 0;
    while !boards.iter().any(|board| are_home(tiles, board, goal)) {
        let mut next = Vec::new();
        for board in &boards {
            for direction in Direction::ALL {
                let mut moved = board.clone();
                if moved.slide(direction) && seen.insert(moved.clone()) {
                    next.push(moved);
                }
            }
        }
        boards = next;
        moves += 1;
    }
    moves
}

#[test]
fn each_move_loses_what_brute_force_finds() {
    let goal = Goal::new(&Classic, Size::clamped(3, 3));
    let puzzle = by_fringe(&goal, 3);
    let review = reviewed(&Classic, &puzzle, Detail::EveryMove);
    assert!(!review.losing_moves().is_empty());

    let mut home = Vec::new();
    for split in &review.splits {
        home.extend(&split.tiles);
        let needed: Vec<usize> = (split.moves.start..=split.moves.end)
            .map(|moment| fewest_moves(&puzzle.position_after(moment), &home, &goal))
            .collect();
        let lost = needed.windows(2).map(|pair| (1 + pair[1] - pair[0]) as u8);
        let grade = split.grade.as_ref().unwrap();
        assert_eq!(grade.optimum(), needed[0]);
        assert_eq!(grade.lost, Some(lost.collect()));
    }
}

#[test]
fn a_solve_of_steps_at_par_loses_nothing_in_execution() {
    for method in [TILE_BY_TILE, IN_PAIRS, WHOLE_LINES] {
        for puzzle in at_par(method, 15) {
            let review = reviewed(&Classic, &puzzle, Detail::Steps);
            assert_eq!(review.grades().count(), review.splits.len());
            assert_eq!(review.execution(), 0, "{} {}", puzzle.start(), puzzle.solution());
        }
    }
}

#[test]
fn a_line_that_fell_into_place_by_luck_is_passed_over() {
    // Solved in pairs, row by row. Column 1 comes home one move before the pair of 5 and 6 does.
    let puzzle = written(
        "9 4 8 3/11 10 14 7/0 15 2 12/1 13 5 6",
        "ULDRDLULD2RU2RD2LUDLULDR2UL2DRU3LD2RU2RD2LUR2DL2URDL2URDRUL2UR2DLUL",
    );
    assert_eq!(names(&Classic, &puzzle)[1], "Column 1");
    let review = reviewed(&Classic, &puzzle, Detail::Steps);
    assert_eq!(review.splits[1].stage.message().to_string(), "Row 2");
    assert_eq!(review.execution(), 0);
}

/// The solve with `count` moves to and fro added early in the step that brings `tiles` home.
fn fumbling(puzzle: &Recording, tiles: &[Tile], count: usize) -> Recording {
    let review = reviewed(&Classic, puzzle, Detail::Steps);
    let mut steps = review.splits.iter().flat_map(|split| &split.grade.as_ref().unwrap().steps);
    let at = steps.find(|step| step.tiles.ends_with(tiles)).unwrap().moves.start + 2;
    let mut moves = puzzle.directions();
    let to_and_fro = [moves[at - 1].opposite(), moves[at - 1]];
    moves.splice(at..at, to_and_fro.repeat(count / 2));
    paced(puzzle.start().clone(), &moves, 100)
}

#[test]
fn the_costliest_part_is_the_step_that_was_fumbled_or_else_a_line() {
    let clean = &at_par(TILE_BY_TILE, 1)[0];
    let review = reviewed(&Classic, clean, Detail::Steps);
    let (split, part) = review.costliest()[0];
    assert_eq!(part.moves, split.moves);

    let review = reviewed(&Classic, &fumbling(clean, &tiles(&[7, 8]), 30), Detail::Steps);
    let (_, part) = review.costliest()[0];
    assert_eq!(part.tiles, tiles(&[7, 8]));
    assert_eq!(part.earlier, tiles(&[1, 2, 3, 4, 5, 6]));
    assert_eq!(part.over_par(), 30);
}

#[test]
fn a_split_that_was_given_up_has_no_grade_and_neither_has_a_cancelled_review() {
    let whole = by_number(&Classic, "4x4");
    let moves = whole.directions();
    let puzzle = paced(whole.start().clone(), &moves[..moves.len() - 1], 100);
    let graded = |review: &Review| -> Vec<bool> {
        review.splits.iter().map(|split| split.grade.is_some()).collect()
    };
    assert_eq!(graded(&reviewed(&Classic, &puzzle, Detail::Steps)), [true, true, false]);

    let budget = Budget::default();
    budget.cancel.cancel();
    let mut review = Review::new(&Classic, &whole);
    review.grade(&whole, Detail::EveryMove, &Solver::new(None), &budget);
    assert_eq!(graded(&review), [false; 3]);
}

#[test]
fn the_weakest_step_is_found_whatever_the_order_of_the_stages() {
    let mut solves = at_par(TILE_BY_TILE, 3);
    solves.extend(at_par(FRINGE_IN_PAIRS, 3));
    let pair = tiles(&[3, 4]);
    let reviews: Vec<Review> = solves
        .iter()
        .map(|puzzle| reviewed(&Classic, &fumbling(puzzle, &pair, 10), Detail::Steps))
        .collect();

    let habits = Habits::of(&reviews);
    let weakest = habits.weakest_step().unwrap();
    assert_eq!(weakest.tiles, pair);
    assert_eq!(weakest.earlier, tiles(&[1, 2]));
    assert_eq!(weakest.over_par().round(), 10.0);
    assert_eq!(habits.execution(), 10.0);
    assert_eq!(habits.step_with_costly_pauses(), None);

    let first = &habits.splits()[0];
    assert_eq!(first.stage.message().to_string(), "Row 1");
    assert_eq!(first.count, 6);
}

#[test]
fn a_player_whose_steps_are_at_par_is_offered_the_next_technique() {
    for (method, next) in [
        (TILE_BY_TILE, Technique::Pairs),
        (IN_PAIRS, Technique::ColumnAfterRow),
        (FRINGE_IN_PAIRS, Technique::WholeLine),
        (WHOLE_LINES, Technique::RowOrColumn),
    ] {
        let solves = at_par(method, 9);
        let reviews: Vec<Review> =
            solves.iter().map(|puzzle| reviewed(&Classic, puzzle, Detail::Steps)).collect();
        assert_eq!(Habits::of(&reviews).weakest_step(), None);
        assert_eq!(Habits::of(&reviews).next_technique(), next);
    }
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
    fn splits_cover_every_move_and_end_with_their_tiles_home(
        goal in any_goal(9),
        read_as in any_type(),
        seed: u64,
    ) {
        let recording = by_fringe(&goal, seed);
        let splits = splits(read_as, &recording);
        let covered = splits.iter().flat_map(|split| split.moves.clone());
        prop_assert!(covered.eq(0..recording.moves().len()));
        prop_assert_eq!(splits.iter().map(|split| split.time).sum::<Millis>(), recording.end_time());

        let goal = Goal::of(read_as, recording.start());
        let mut home = Vec::new();
        for split in splits.iter().filter(|split| !split.tiles.is_empty()) {
            home.extend(&split.tiles);
            prop_assert!(are_home(&home, &recording.position_after(split.moves.end), &goal));
        }
    }

    #[test]
    fn every_type_is_graded_with_ways_that_work_and_losses_that_add_up(
        game_type in any_type(),
        width in 2..=4_u8,
        height in 2..=3_u8,
        seed: u64,
    ) {
        let size = Size::clamped(width, height);
        let goal = Goal::with_random_missing(game_type, size, &mut StdRng::seed_from_u64(seed));
        let puzzle = by_fringe(&goal, seed);
        for split in reviewed(game_type, &puzzle, Detail::EveryMove).splits {
            let grade = split.grade.unwrap();
            let lost: u8 = grade.lost.as_ref().unwrap().iter().sum();
            prop_assert_eq!(usize::from(lost), split.moves.len() - grade.optimum());
            prop_assert!(grade.steps.iter().flat_map(|step| step.moves.clone()).eq(split.moves));

            for step in grade.steps.iter().chain([&grade.whole]) {
                let mut board = puzzle.position_after(step.moves.start);
                prop_assert!(are_home(&step.earlier, &board, &goal));
                board.play(step.shortest.iter().copied()).unwrap();
                prop_assert!(are_home(&step.earlier, &board, &goal));
                prop_assert!(are_home(&step.tiles, &board, &goal));
            }
        }
    }
}
