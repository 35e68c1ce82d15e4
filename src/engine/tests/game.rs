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
    assert_eq!(play(&mut game, Up, 500), Outcome::Refused);
    assert_eq!(game.elapsed(900), 0);
    play(&mut game, Left, 1000);
    game.pause(1400);
    assert_eq!(play(&mut game, Left, 2000), Outcome::Refused);
    assert!(!game.shows_tiles());
    game.resume(9000);
    assert_eq!(play(&mut game, Left, 9100), Outcome::Solved);

    let solve = game.solve().unwrap();
    assert_eq!(solve.time, 500);
    assert_eq!(solve.moves, Some(2));
    assert_eq!(solve.puzzles[0].times(), vec![0, 500]);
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
    assert!(!game.shows_tiles());
    assert_eq!(game.check(10), Outcome::Refused);
    game.set_peeking(true);
    assert!(game.shows_tiles());
    game.set_peeking(false);
    assert_eq!(play(&mut game, Left, 20), Outcome::Moved(Push::single(Left)));
    assert!(!game.shows_tiles());
    assert_eq!(game.check(70), Outcome::Solved);

    let solve = game.solve().unwrap();
    assert_eq!(solve.time, 70);
    assert!(solve.marks.peeked);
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
        assert_eq!(game.board(), game.puzzles()[0].start());
        assert_eq!(game.moves(), moves);
        assert_eq!(game.undo(60), Outcome::Refused);
    }
}

#[test]
fn a_repeated_shuffle_is_practice() {
    let mut game = deal("easy", 2, 2);
    let start = game.board().clone();
    assert!(!game.again().marks().practice);
    solve_2x2(&mut game, 0);
    assert_eq!(game.again().board(), &start);
    assert!(game.again().marks().practice);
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
    assert_eq!(game.phase(), Phase::Paused);
    assert_eq!(game.current_puzzle(), 2);
    game.resume(1000);
    let outcomes = [1050, 1150, 1250].map(|now| solve_2x2(&mut game, now));
    assert_eq!(outcomes, [Outcome::NextPuzzle, Outcome::NextPuzzle, Outcome::Solved]);
    let ends: Vec<Millis> = game.solve().unwrap().puzzles.iter().map(Recording::end_time).collect();
    assert_eq!(ends, [0, 100, 200, 300, 400]);
}

#[test]
fn each_relay_has_its_own_sizes() {
    for (mode, width, expected) in [
        ("relay", 5, "5x3 4x2 3x2 2x2"),
        ("relay-width", 4, "4x3 3x3 2x3"),
        ("relay-height", 4, "4x3 4x2"),
        ("relay-all", 4, "4x3 3x3 2x3 4x2 3x2 2x2"),
    ] {
        let Setup { mode, size, .. } = setup(mode, width, 3);
        let sizes: Vec<String> = mode.sizes(size).iter().map(Size::to_string).collect();
        assert_eq!(sizes.join(" "), expected);
    }
}

#[test]
fn a_marathon_has_any_length_within_the_limits() {
    let registry = Registry::default();
    for (id, length) in [("marathon-2", 2), ("Marathon-42", 42), ("marathon-999999", 999_999)] {
        let mode = registry.mode(id).unwrap();
        assert_eq!(mode.length(), Some(length));
        assert_eq!(Some(mode), Mode::marathon(length));
        assert!(mode.is_in_family_of(registry.mode("marathon-5").unwrap()));
    }
    for id in ["marathon-1", "marathon-1000000", "marathon-05", "marathon-", "relay-5"] {
        assert!(registry.mode(id).unwrap_err().to_string().contains("N = 2…999999"), "{id}");
    }
}

#[test]
fn every_released_id_names_its_mode() {
    let ids = "easy light daily hard blindfold fewest-moves relay relay-width relay-height \
               relay-all marathon-5 marathon-42";
    for id in ids.split(' ') {
        assert_eq!(Registry::default().mode(id).unwrap().id(), id);
    }
}

#[test]
fn any_rules_combine_with_a_run() {
    let registry = Registry::default().with_mode(Mode::HARD.in_run(Run::Marathon(5)));
    let mode = registry.mode("hard-marathon-2").unwrap();
    assert_eq!(mode.name().to_string(), "Marathon of 2 (Hard)");
    assert_ne!(Some(mode), Mode::marathon(2));

    let setup = Setup { mode, ..Setup::default() };
    let position = "1 2/0 3".parse().unwrap();
    let mut game = Game::from_position(setup, position, &mut StdRng::seed_from_u64(15)).unwrap();
    play(&mut game, Left, 0);
    assert!(!game.shows_tiles());
    assert_eq!(game.check(10), Outcome::NextPuzzle);
}

#[test]
fn a_game_for_some_tiles_is_won_when_they_are_home() {
    let for_tile = |number| {
        let position = "1 2 3/4 5 6/0 7 8".parse().unwrap();
        Game::for_tiles(&Classic, position, vec![Tile::new(number).unwrap()])
    };
    assert_eq!(for_tile(1), Err(GoalError::AlreadySolved));

    let mut game = for_tile(7).unwrap().again();
    play(&mut game, Down, 0);
    game.undo(0);
    assert_eq!(play(&mut game, Left, 0), Outcome::Solved);
    assert_eq!(game.moves(), 1);
    assert!(game.marks().practice);
}

#[test]
fn a_run_deals_each_puzzle_when_it_is_reached_and_the_same_ones_again() {
    let starts = |mut game: Game| {
        game.resume(0);
        for now in 0..20 {
            solve_2x2(&mut game, now);
        }
        game.puzzles().iter().map(|puzzle| puzzle.start().to_string()).collect::<Vec<_>>()
    };
    let game = deal("marathon-999999", 2, 2);
    assert_eq!(game.puzzles().len(), 1);
    assert_eq!(game.puzzle_count(), 999_999);
    let dealt = starts(game.clone());
    assert_eq!(dealt.len(), 21);
    assert!(dealt[2..].iter().any(|start| *start != dealt[1]));
    assert_eq!(starts(game.again()), dealt);
    assert_eq!(starts(reloaded(&game, 0)), dealt);
}

#[test]
fn a_blindfold_game_times_the_memo_and_has_one_check() {
    for (second, outcome) in [(Left, Outcome::Solved), (Right, Outcome::Lost)] {
        let mut game = nearly_solved("blindfold");
        game.reveal(1000);
        assert_eq!(game.elapsed(3000), 2000);
        assert_eq!(game.check(3000), Outcome::Refused);
        assert!(game.shows_tiles());
        play(&mut game, Left, 8000);
        game.set_peeking(true);
        assert!(!game.shows_tiles());
        play(&mut game, second, 8500);
        assert_eq!(game.check(9000), outcome);

        let solve = game.solve().unwrap();
        assert_eq!(solve.time, 8000);
        assert_eq!(solve.memo_time, Some(7000));
        assert_eq!(solve.dnf, second == Right);
        assert_eq!(solve.sample().tps(), Some(2.0));
    }
    assert!(deal("blindfold", 3, 3).again().marks().practice);
}

#[test]
fn only_a_started_timed_game_that_counts_can_be_given_up() {
    for (mut game, expected) in [
        (deal("marathon-5", 4, 4), Some((true, 500, 1))),
        (deal("fewest-moves", 4, 4), None),
        (nearly_solved("easy"), None),
    ] {
        assert_eq!(game.given_up(0), None);
        for direction in [Down, Up] {
            play(&mut game, direction, 100);
        }

        let result = game.given_up(600).map(|solve| (solve.dnf, solve.time, solve.puzzles.len()));
        assert_eq!(result, expected);
    }
}

#[test]
fn a_solve_names_the_device_that_made_most_of_it() {
    let mut game = nearly_solved("easy");
    game.use_device(Device::Touch);
    for direction in [Down, Up, Left] {
        play(&mut game, direction, 0);
    }

    let mut game = reloaded(&game, 0);
    game.resume(0);
    game.use_device(Device::Keyboard);
    play(&mut game, Left, 0);
    assert_eq!(game.solve().unwrap().device, Some(Device::Touch));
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
    assert_eq!(game.phase(), Phase::Paused);
    assert_eq!(game.moves(), 3);
    assert_eq!(game.elapsed(0), 4321);
    assert!(game.marks().practice);
}

#[test]
fn a_save_of_version_2_opens() {
    let json = include_bytes!("fixtures/save-v2.json");
    let mut game = Game::from_json(json, &Registry::default()).unwrap();
    assert_eq!(game.given_up(0).unwrap().device, Some(Device::Touch));
    game.resume(0);
    assert_eq!(play(&mut game, Up, 0), Outcome::NextPuzzle);
    assert_eq!(game.puzzle_count(), 3);
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    for (good, bad, cause) in [
        ("\"version\": 1", "\"version\": 99", "newer release"),
        ("snake", "zigzag", "Unknown game type"),
        ("\"L2\"", "\"U2\"", "damaged"),
        ("\"current\": 1", "\"current\": 2", "do not make up a game"),
        ("relay", "easy", "do not make up a game"),
        ("4321", "12", "do not make up a game"),
        ("]\n}", "", "cut short"),
    ] {
        let error = Game::from_json(SAVE_V1.replace(good, bad).as_bytes(), &Registry::default())
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
