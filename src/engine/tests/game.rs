//! The clock, the modes, and saving.
#![allow(clippy::unwrap_used)]

use quinze_engine::Direction::{Down, Left, Right, Up};
use quinze_engine::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

fn setup(mode: &str, width: u8, height: u8) -> Setup {
    Setup {
        mode: Registry::default().mode(mode).unwrap(),
        size: Size::clamped(width, height),
        ..Setup::default()
    }
}

fn deal(mode: &str, width: u8, height: u8) -> Game {
    Game::deal(setup(mode, width, height), 0, &mut StdRng::seed_from_u64(15))
}

/// Solved by two moves to the left.
fn nearly_solved(mode: &str) -> Game {
    let position = "1 2 3/4 5 6/0 7 8".parse().unwrap();
    Game::from_position(setup(mode, 3, 3), position, &mut StdRng::seed_from_u64(15)).unwrap()
}

fn play(game: &mut Game, direction: Direction, now: Millis) -> Outcome {
    game.push(Push::single(direction), now)
}

/// Any 2×2 comes right by circling.
fn solve_2x2(game: &mut Game, now: Millis) -> Outcome {
    let mut outcomes =
        [Left, Up, Right, Down].into_iter().cycle().map(|direction| play(game, direction, now));
    outcomes.find(|outcome| matches!(outcome, Outcome::NextPuzzle | Outcome::Solved)).unwrap()
}

fn reloaded(game: &Game, now: Millis) -> Game {
    Game::from_json(game.to_json(now).unwrap().as_bytes(), &Registry::default()).unwrap()
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_last_without_pauses() {
    let mut game = nearly_solved("easy");
    assert_eq!((play(&mut game, Up, 500), game.elapsed(900)), (Outcome::Refused, 0));
    play(&mut game, Left, 1000);
    game.pause(1400);
    assert_eq!((play(&mut game, Left, 2000), game.shows_tiles()), (Outcome::Refused, false));
    game.resume(9000);
    assert_eq!(play(&mut game, Left, 9100), Outcome::Solved);
    let solve = game.solve().unwrap();
    assert_eq!((solve.time, solve.moves, solve.puzzles[0].times()), (500, Some(2), vec![0, 500]));
    assert_eq!(solve.marks, Marks { practice: true, paused: true, ..Marks::default() });
    assert_eq!(game.elapsed(20_000), 500);
}

#[test]
fn the_clock_never_runs_back() {
    let mut game = nearly_solved("easy");
    for (direction, now) in [(Down, 1000), (Up, 1300), (Left, 1200), (Left, 1350)] {
        play(&mut game, direction, now);
    }
    assert_eq!(game.puzzles()[0].times(), [0, 300, 300, 350]);
}

#[test]
fn a_hard_game_hides_its_tiles_and_ends_with_the_check() {
    let mut game = nearly_solved("hard");
    assert!(game.shows_tiles());
    play(&mut game, Left, 0);
    assert_eq!((game.shows_tiles(), game.check(10)), (false, Outcome::Refused));
    game.set_peeking(true);
    assert!(game.shows_tiles());
    game.set_peeking(false);
    assert_eq!(play(&mut game, Left, 20), Outcome::Moved(Push::single(Left)));
    assert_eq!((game.shows_tiles(), game.check(70)), (false, Outcome::Solved));
    let solve = game.solve().unwrap();
    assert_eq!((solve.time, solve.marks.peeked), (70, true));
}

#[test]
fn undo_counts_as_moves_except_for_fewest_moves() {
    for (mode, moves) in [("easy", 6), ("fewest-moves", 0)] {
        let mut game = nearly_solved(mode);
        game.push(Push { direction: Down, tiles: 2 }, 0);
        play(&mut game, Left, 10);
        game.undo(20);
        let mut game = reloaded(&game, 30);
        game.resume(40);
        game.undo(50);
        assert_eq!((game.board(), game.moves()), (game.puzzles()[0].start(), moves));
        assert_eq!(game.undo(60), Outcome::Refused);
    }
}

#[test]
fn a_repeated_shuffle_is_practice() {
    let mut game = deal("easy", 2, 2);
    let start = game.board().clone();
    assert!(!game.again().marks().practice);
    solve_2x2(&mut game, 0);
    assert_eq!((game.again().board(), game.again().marks().practice), (&start, true));
}

#[test]
fn unsolvable_and_solved_positions_are_refused() {
    let from = |text: &str| {
        Game::from_position(Setup::default(), text.parse().unwrap(), &mut StdRng::seed_from_u64(15))
    };
    assert_eq!(from("2 1/3 0"), Err(GoalError::Unsolvable(&Classic)));
    assert_eq!(from("1 2/3 0"), Err(GoalError::AlreadySolved));
}

#[test]
fn a_marathon_runs_on_one_clock_and_can_be_resumed() {
    let mut game = deal("marathon-5", 2, 2);
    for now in [0, 100] {
        assert_eq!(solve_2x2(&mut game, now), Outcome::NextPuzzle);
    }
    let mut game = reloaded(&game, 150);
    assert_eq!((game.phase(), game.current_puzzle()), (Phase::Paused, 2));
    game.resume(1000);
    let outcomes = [1050, 1150, 1250].map(|now| solve_2x2(&mut game, now));
    assert_eq!(outcomes, [Outcome::NextPuzzle, Outcome::NextPuzzle, Outcome::Solved]);
    let ends: Vec<Millis> = game.solve().unwrap().puzzles.iter().map(Recording::end_time).collect();
    assert_eq!(ends, [0, 100, 200, 300, 400]);
}

#[test]
fn a_relay_goes_down_to_2x2() {
    let sizes: Vec<String> = deal("relay", 5, 3)
        .puzzles()
        .iter()
        .map(|puzzle| puzzle.start().size().to_string())
        .collect();
    assert_eq!(sizes, ["5x3", "4x2", "3x2", "2x2"]);
}

/// Players on different releases compare their results, so these positions may never change.
#[test]
fn the_daily_puzzle_depends_on_the_date_alone() {
    let daily = |day, seed| {
        let setup = Setup { missing: Missing::Random, ..setup("daily", 4, 4) };
        Game::deal(setup, day, &mut StdRng::seed_from_u64(seed)).board().to_string()
    };
    assert_eq!(daily(20_812, 1), "0 3 8 14/15 6 11 1/13 2 4 5/10 12 9 7");
    assert_eq!(daily(20_812, 2), daily(20_812, 1));
    assert_eq!(daily(20_813, 1), "12 10 2 4/13 9 6 14/11 8 5 3/0 15 1 7");
}

const SAVE_V1: &str = include_str!("fixtures/save-v1.json");

#[test]
fn a_save_of_version_1_opens() {
    let game = Game::from_json(SAVE_V1.as_bytes(), &Registry::default()).unwrap();
    assert_eq!(
        *game.setup(),
        Setup { game_type: &Snake, picture: Some("harbour".into()), ..setup("relay", 3, 3) }
    );
    assert_eq!(game.board().to_string(), "1 0/3 2");
    assert_eq!((game.phase(), game.moves(), game.elapsed(0)), (Phase::Paused, 3, 4321));
    assert!(game.marks().practice);
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    for (good, bad, cause) in [
        ("\"version\": 1", "\"version\": 2", "newer release"),
        ("snake", "zigzag", "Unknown game type"),
        ("\"L2\"", "\"U2\"", "Move 1 is impossible"),
        ("\"current\": 1", "\"current\": 2", "do not make up a game"),
        ("relay", "easy", "do not make up a game"),
        ("4321", "12", "do not make up a game"),
        ("]\n}", "", "damaged"),
    ] {
        let error = Game::from_json(SAVE_V1.replace(good, bad).as_bytes(), &Registry::default())
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
