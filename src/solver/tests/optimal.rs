//! The optimal search against a breadth-first one, and how it treats its cache and its budget.

#![allow(clippy::expect_used, clippy::unwrap_used)]

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Barrier, LazyLock, Mutex};
use std::time::Duration;

use engine::{Board, Classic, Direction, Goal, Registry, Size, Spiral};
use quinze_solver::Budget;
use quinze_solver::optimal::{Search, Searcher, lower_bound, shortest_within};
use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::StdRng};

/// Shared, so that its tables are built once.
static FOUR_BY_FOUR: LazyLock<Searcher> = LazyLock::new(|| Searcher::new(None));

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn classic(text: &str) -> Goal {
    Goal::new(&Classic, size(text))
}

fn rng() -> StdRng {
    StdRng::seed_from_u64(15)
}

fn spent() -> Budget {
    Budget::lasting(Duration::ZERO)
}

/// Checks that `moves` lead to `goal`, and counts them.
fn length(position: &Board, moves: Vec<Direction>, goal: &Board) -> u32 {
    let mut board = position.clone();
    let length = moves.len();
    board.play(moves).unwrap();
    assert_eq!(&board, goal, "from {position}");
    length as u32
}

fn solve(searcher: &Searcher, position: &Board, goal: &Board) -> u32 {
    match searcher.solve(position, goal, &Budget::default()) {
        Search::Solved(moves) => length(position, moves, goal),
        stopped => panic!("{position}: {stopped:?}"),
    }
}

fn wander(from: &Board, steps: usize, rng: &mut StdRng) -> Board {
    let mut board = from.clone();
    let mut back = None;
    let mut made = 0;
    while made < steps {
        let way = *Direction::ALL.choose(rng).unwrap();
        if Some(way) != back && board.slide(way) {
            back = Some(way.opposite());
            made += 1;
        }
    }
    board
}

/// A breadth-first search: the ways from `goal` to all positions, by their length.
fn layers(goal: &Board) -> Vec<Vec<Vec<Direction>>> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut layer = vec![(goal.clone(), Vec::new())];
    let mut layers = Vec::new();
    while !layer.is_empty() {
        let mut next = Vec::new();
        for (board, way) in &layer {
            for direction in Direction::ALL {
                let mut board = board.clone();
                if board.slide(direction) && seen.insert(board.clone()) {
                    next.push((board, [&way[..], &[direction]].concat()));
                }
            }
        }
        // A few of each length, spread over the layer, keep the test quick.
        let sample = layer.iter().step_by(layer.len().div_ceil(40));
        layers.push(sample.map(|(_, way)| way.clone()).collect());
        layer = next;
    }
    layers
}

#[test]
fn agrees_with_breadth_first_search_on_small_boards() {
    let searcher = Searcher::new(None);
    for size in ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"].map(size) {
        // Distances depend on the gap's home alone, not on the names of the tiles.
        let mut by_home = HashMap::new();
        for &game_type in Registry::default().game_types() {
            for missing in 1..=size.area() as u16 {
                let goal = Goal::with_missing(game_type, size, missing).unwrap();
                let goal = goal.board();
                let layers = by_home.entry(goal.gap()).or_insert_with(|| layers(goal));
                for way in layers.iter().flatten() {
                    let mut position = goal.clone();
                    position.play(way.iter().copied()).unwrap();
                    assert_eq!(solve(&searcher, &position, goal), way.len() as u32, "{position}");
                    assert!(lower_bound(&position, goal) <= way.len() as u32, "{position}");
                }
            }
        }
    }
}

#[test]
fn agrees_with_the_table_free_search_on_larger_boards() {
    let others = Searcher::new(None);
    let mut rng = rng();
    let every_tile = ["5x2", "4x3", "4x4"].map(|text| (text, 1..=size(text).area() as u16));
    for (text, missing) in every_tile.into_iter().chain([("5x3", 14..=14), ("8x2", 4..=4)]) {
        let searcher = if text == "4x4" { &FOUR_BY_FOUR } else { &others };
        for missing in missing {
            let goal = Goal::with_missing(&Spiral, size(text), missing).unwrap();
            let goal = goal.board();
            for steps in [1, 12, 25, 36] {
                let position = wander(goal, steps, &mut rng);
                let fewest = solve(searcher, &position, goal);
                let within = |limit| shortest_within(&position, goal, limit, &Budget::default());
                assert_eq!(length(&position, within(100).unwrap(), goal), fewest, "{position}");
                assert!(within(fewest).is_some());
                assert!(fewest == 0 || within(fewest - 1).is_none());
            }
        }
    }
}

#[test]
fn the_table_free_search_joins_any_two_boards_of_any_size() {
    let mut rng = rng();
    for text in ["20x20", "2x20", "20x3", "7x5"] {
        let from = classic(text).shuffle(&mut rng);
        let to = wander(&from, 16, &mut rng);
        let moves = shortest_within(&from, &to, 16, &Budget::default()).unwrap();
        assert!((lower_bound(&from, &to)..=16).contains(&length(&from, moves, &to)));
        assert_eq!(shortest_within(&from, &from, 0, &Budget::default()), Some(Vec::new()));
    }
}

#[test]
fn the_lower_bound_counts_tiles_that_must_pass_each_other() {
    let bound = |text: &str| lower_bound(&text.parse().unwrap(), classic("3x3").board());
    assert_eq!(bound("1 2 3/4 5 6/7 0 8"), 1);
    assert_eq!(bound("2 3 1/4 5 6/7 8 0"), 4 + 2);
    assert_eq!(bound("3 2 1/4 5 6/7 8 0"), 4 + 4);
    assert_eq!(bound("7 2 3/4 5 6/1 8 0"), 4 + 4);
}

#[test]
fn hopeless_positions_stop_at_once() {
    let searcher = Searcher::new(None);
    let budget = Budget::default();
    let goal = classic("3x3");
    for (position, lower_bound) in
        [("2 1 3/4 5 6/7 8 0", 4), ("1 2 3/4 5 6/7 9 0", 0), ("1 2/3 0", 0)]
    {
        let position = position.parse().unwrap();
        assert_eq!(
            searcher.solve(&position, goal.board(), &budget),
            Search::Stopped { lower_bound }
        );
        assert_eq!(shortest_within(&position, goal.board(), u32::MAX, &budget), None);
    }

    let goal = classic("6x3");
    let position = goal.shuffle(&mut rng());
    let lower_bound = lower_bound(&position, goal.board());
    assert_eq!(searcher.solve(&position, goal.board(), &budget), Search::Stopped { lower_bound });
    assert!(!searcher.prepare(goal.board(), &budget, &|_| ()));
    assert!(!searcher.is_ready(goal.board()));
}

/// The progress that a new searcher reports; there is none unless it builds.
fn prepare(folder: &Path, goal: &Goal) -> Vec<f64> {
    let searcher = Searcher::new(Some(folder.into()));
    let reports = Mutex::new(Vec::new());
    let report = |done| reports.lock().unwrap().push(done);
    assert!(searcher.prepare(goal.board(), &Budget::default(), &report));
    assert!(searcher.is_ready(goal.board()));
    solve(&searcher, &goal.shuffle(&mut rng()), goal.board());
    reports.into_inner().unwrap()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|e| e.unwrap().path()).collect();
    files.sort();
    files
}

#[test]
fn tables_are_built_once_and_serve_symmetric_goals() {
    let folder = tempfile::tempdir().unwrap();
    let is_ready = |goal: &Goal| Searcher::new(Some(folder.path().into())).is_ready(goal.board());
    assert!(!is_ready(&classic("4x3")));

    let progress = prepare(folder.path(), &classic("4x3"));
    assert!(progress.len() > 10 && progress.is_sorted());
    assert_eq!(progress.last(), Some(&1.0));

    let turned = Goal::with_missing(&Spiral, size("3x4"), 1).unwrap();
    assert!(is_ready(&turned));
    assert!(prepare(folder.path(), &turned).is_empty());
    assert!(!is_ready(&Goal::new(&Spiral, size("4x3"))));
}

#[test]
fn damaged_tables_are_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let goal = classic("3x3");
    prepare(folder.path(), &goal);
    let before = files(folder.path());
    let file = &before[0];
    let sound = fs::read(file).unwrap();

    let places = (0..40).chain([sound.len() / 2, sound.len() - 1]);
    let flipped = places.map(|at| [&sound[..at], &[sound[at] ^ 1], &sound[at + 1..]].concat());
    let cut = [0, 10, sound.len() / 2, sound.len() - 1].map(|length| sound[..length].to_vec());
    for damaged in flipped.chain(cut).chain([sound.repeat(2)]) {
        fs::write(file, damaged).unwrap();
        assert!(!prepare(folder.path(), &goal).is_empty());
        assert!(fs::read(file).unwrap() == sound);
        assert_eq!(files(folder.path()), before);
    }
}

/// If this fails, tables in users' caches would be misread: raise the format's number.
#[test]
fn the_stored_format_is_version_1() {
    let folder = tempfile::tempdir().unwrap();
    prepare(folder.path(), &classic("4x3"));
    let bytes: Vec<u8> = files(folder.path()).iter().flat_map(|f| fs::read(f).unwrap()).collect();
    assert!(bytes.starts_with(b"Quinze table 1\n"));
    // A CRC would not do: bytes followed by their own CRC always give the same one.
    let hash = bytes.iter().fold(0_u32, |hash, &b| hash.wrapping_mul(31).wrapping_add(b.into()));
    assert_eq!(hash, 769_575_807);
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_a_build() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..2 {
        assert!(!prepare(&not_a_folder.path().join("tables"), &classic("3x3")).is_empty());
    }
}

#[test]
fn a_cancelled_build_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let goal = classic("4x3");
    let searcher = Searcher::new(Some(folder.path().into()));
    let budget = Budget::default();
    let cancel_early = |done: f64| {
        assert!(!budget.is_spent(), "the build went on");
        if done > 0.05 {
            budget.cancel.cancel();
        }
    };
    assert!(!searcher.prepare(goal.board(), &budget, &cancel_early));
    assert!(!searcher.is_ready(goal.board()));
    assert_eq!(files(folder.path()).len(), 0);
    solve(&searcher, &goal.shuffle(&mut rng()), goal.board());
}

#[test]
fn a_build_blocks_no_other_caller_beyond_its_budget() {
    let searcher = Searcher::new(None);
    let goal = classic("3x3");
    let meeting = Barrier::new(2);
    let stall_at_the_end = |done: f64| {
        if done == 1.0 {
            meeting.wait();
            meeting.wait();
        }
    };
    let answers = std::thread::scope(|scope| {
        scope.spawn(|| searcher.prepare(goal.board(), &Budget::default(), &stall_at_the_end));
        meeting.wait();
        let brief = Budget::lasting(Duration::from_millis(5));
        let answers =
            [searcher.is_ready(goal.board()), searcher.prepare(goal.board(), &brief, &|_| ())];
        meeting.wait();
        answers
    });
    assert_eq!(answers, [false, false]);
    assert!(searcher.is_ready(goal.board()));
}

#[test]
fn a_search_that_is_cut_short_gives_a_sound_bound() {
    // One of the positions that take 80 moves, the most on a 4×4.
    let hardest = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1".parse().unwrap();
    let goal = classic("4x4");
    let bound = |searcher: &Searcher, budget| match searcher.solve(&hardest, goal.board(), &budget)
    {
        Search::Stopped { lower_bound } => lower_bound,
        Search::Solved(_) => panic!("the search went on"),
    };
    let without_tables = lower_bound(&hardest, goal.board());
    assert_eq!(bound(&Searcher::new(None), spent()), without_tables);

    assert!(FOUR_BY_FOUR.prepare(goal.board(), &Budget::default(), &|_| ()));
    let at_once = bound(&FOUR_BY_FOUR, spent());
    assert!((without_tables + 1..80).contains(&at_once));
    let later = bound(&FOUR_BY_FOUR, Budget::lasting(Duration::from_millis(20)));
    assert!((at_once..=80).contains(&later));
}

#[test]
fn ruling_out_all_shorter_solutions_gives_the_length_as_the_bound() {
    let searcher = Searcher::new(None);
    let goal = classic("3x3");
    let position = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let below = |length| searcher.solve_below(&position, goal.board(), length, &Budget::default());
    assert_eq!(below(29), Search::Stopped { lower_bound: 29 });
    assert_eq!(below(31), Search::Stopped { lower_bound: 31 });
    assert!(matches!(below(33), Search::Solved(moves) if moves.len() == 31));
}

#[test]
fn endless_searches_can_be_cancelled() {
    let goal = classic("10x10");
    let budget = Budget::default();
    let position = goal.shuffle(&mut rng());
    std::thread::scope(|scope| {
        let search = scope.spawn(|| shortest_within(&position, goal.board(), u32::MAX, &budget));
        std::thread::sleep(Duration::from_millis(10));
        budget.cancel.cancel();
        assert_eq!(search.join().unwrap(), None);
    });
}
