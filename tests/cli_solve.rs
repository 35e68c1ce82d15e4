//! `quinze solve`, run as a program.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use engine::{Board, Classic, Goal, Size, Spiral, notation};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

const ONE_MOVE: &str = "1 2 3/4 5 6/7 0 8";
const UNSOLVABLE: &str = "2 1 3/4 5 6/7 8 0";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn command(cache: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quinze"));
    command.arg("solve").args(args).env("XDG_CACHE_HOME", cache);
    command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
    command
}

fn solve_with_cache(cache: &Path, args: &[&str], input: &[u8]) -> Run {
    let mut command = assert_cmd::Command::from_std(command(cache, args));
    let output = command.write_stdin(input).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn solve(args: &[&str], input: &[u8]) -> Run {
    solve_with_cache(tempfile::tempdir().unwrap().path(), args, input)
}

fn play(mut board: Board, moves: &str) -> Board {
    board.play(notation::parse_moves(moves).unwrap()).unwrap();
    board
}

#[test]
fn prints_the_moves() {
    let run = solve(&["1 2 3/4 5 6/0 7 8"], b"");
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "L2\n", ""));
    assert_eq!(solve(&["1 2/3 0"], b"").stdout, "\n");
}

#[test]
fn json_reports_a_proved_solution() {
    let position = "8 6 7/2 5 4/3 0 1";
    let report: Value = serde_json::from_str(&solve(&["--json", position], b"").stdout).unwrap();
    let moves = report["solution"].as_str().unwrap();
    assert_eq!(report, json!({"solution": moves, "moves": 31, "optimal": true, "lower_bound": 31}));
    assert_eq!(play(position.parse().unwrap(), moves).to_string(), "1 2 3/4 5 6/7 8 0");
}

#[test]
fn quick_solves_the_largest_board_of_any_type_without_claiming_a_proof() {
    let rng = &mut StdRng::seed_from_u64(1);
    let goal = Goal::with_random_missing(&Spiral, Size::clamped(20, 20), rng);
    let position = goal.shuffle(rng);
    let run = solve(&["--quick", "--json", "--type", "spiral", &position.to_string()], b"");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["optimal"], false);
    assert!(report["lower_bound"].as_u64() < report["moves"].as_u64());
    assert_eq!(play(position, report["solution"].as_str().unwrap()), *goal.board());
}

#[test]
fn a_solution_cut_short_by_the_limit_is_marked() {
    let goal = Goal::new(&Classic, Size::clamped(7, 7));
    let position = goal.shuffle(&mut StdRng::seed_from_u64(2));
    let run = solve(&["--time-limit", "0.05", &position.to_string()], b"");
    assert_eq!(run.status, 0);
    assert!(run.stderr.contains("Not proved to be the shortest"), "{}", run.stderr);
    assert_eq!(play(position, &run.stdout), *goal.board());
}

#[test]
fn tables_are_built_once_with_progress() {
    let cache = tempfile::tempdir().unwrap();
    // Far enough from the goal that no search without tables is tried.
    let args = ["--time-limit", "600", "0 13 12 11 10 9 8/7 6 5 4 3 2 1"];
    let first = solve_with_cache(cache.path(), &args, b"");
    assert!(first.stderr.contains("Building the solver’s tables"), "{}", first.stderr);
    assert!(cache.path().join("quinze").is_dir());
    let second = solve_with_cache(cache.path(), &args, b"");
    assert_eq!((second.status, second.stdout, &*second.stderr), (0, first.stdout, ""));
}

#[test]
fn an_unsolvable_position_has_status_1() {
    let run = solve(&[UNSOLVABLE], b"");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.contains("cannot be solved"));
    let run = solve(&[], format!("{UNSOLVABLE}\n{ONE_MOVE}").as_bytes());
    assert_eq!((run.status, &*run.stdout), (1, "-\nL\n"));
}

#[test]
fn an_unsolvable_position_is_told_which_goals_it_can_reach() {
    let position = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15";
    assert!(solve(&[position], b"").stderr.ends_with("--goal gap-first\n"));
    let run = solve(&["--goal", "gap-first", UNSOLVABLE], b"");
    assert_eq!(run.status, 1);
    assert!(run.stderr.ends_with("solved with: --type snake, --type spiral\n"), "{}", run.stderr);
}

#[test]
fn any_goal_can_be_named() {
    assert_eq!(solve(&["--goal", "gap-first", "1 4 2/3 0 5/6 7 8"], b"").stdout, "DR\n");
    let goal = "8 6 7/2 5 4/3 0 1";
    let run = solve(&["--goal", goal, ONE_MOVE], b"");
    assert_eq!(play(ONE_MOVE.parse().unwrap(), &run.stdout).to_string(), goal);

    let verify = |goal| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quinze"));
        command.args(["verify", "--goal", goal, ONE_MOVE, run.stdout.trim()]);
        command.output().unwrap().status.code().unwrap()
    };
    assert_eq!([goal, "gap-first", "1 2/3 0"].map(verify), [0, 1, 2]);
}

#[test]
fn a_goal_that_does_not_fit_is_refused() {
    for (goal, complaint) in [
        ("gapfirst", "neither “gap-first” nor a position"),
        ("1 2/3 0", "is 3x3, but the goal is 2x2"),
        ("1 2 3/4 5 6/7 9 0", "lacks tile 9, but the goal lacks tile 8"),
    ] {
        let run = solve(&["--goal", goal, ONE_MOVE], b"");
        assert!(run.status == 2 && run.stderr.contains(complaint), "{}", run.stderr);
    }
    assert_eq!(solve(&["--goal", "gap-first", "--type", "snake", ONE_MOVE], b"").status, 2);
}

#[test]
fn chosen_tiles_go_home_by_the_shortest_way() {
    let position = "1 2 3/0 4 5/7 8 6";
    for (tiles, moves) in [("1-3,7", ""), ("4, 1-2", "L"), ("2-5,1-4", "L2"), ("1-9", "L2U")] {
        assert_eq!(solve(&["--tiles", tiles, position], b"").stdout, format!("{moves}\n"));
    }
    // Each line has its own goal.
    let run = solve(&["--tiles", "3"], b"1 2/0 3\n1 2 0/4 5 3\n");
    assert_eq!(run.stdout, "L\nU\n");
}

#[test]
fn bad_tiles_are_named() {
    for tiles in ["", "0", "4-1", "1,,2", "-3", "one", "1-99999"] {
        let run = solve(&["--tiles", tiles, ONE_MOVE], b"");
        assert!(run.status == 2 && run.stderr.contains("not a tile or a range"), "{}", run.stderr);
    }
    let run = solve(&["--tiles", "8-12", ONE_MOVE], b"");
    assert!(run.status == 2 && run.stderr.contains("There is no tile 10"), "{}", run.stderr);
}

#[test]
fn bad_arguments_have_status_2() {
    for limit in ["-1", "soon", "nan", "inf", "1e99"] {
        let run = solve(&["--time-limit", limit, ONE_MOVE], b"");
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains("is not a number of seconds"), "{}", run.stderr);
    }
    assert_eq!(solve(&["1 1/2 0"], b"").status, 2);
    assert_eq!(solve(&["--type", "zigzag", ONE_MOVE], b"").status, 2);
}

#[test]
fn bad_lines_are_named_and_the_others_solved() {
    let long = "1 ".repeat(100_000);
    let mut input = format!("{ONE_MOVE}\r\n\nwords\n{long}\n").into_bytes();
    input.extend(b"\xff\n1 0/3 2");
    let run = solve(&[], &input);
    assert_eq!((run.status, &*run.stdout), (2, "L\n-\n-\n-\nU\n"));
    for complaint in ["Line 3: “words”", "Line 4: The line is longer", "Line 5: "] {
        assert!(run.stderr.contains(complaint), "{}", run.stderr);
    }
    let report: Value = serde_json::from_str(&solve(&["--json"], b"words").stdout).unwrap();
    assert_eq!(
        report,
        json!({"solution": null, "moves": null, "optimal": false, "lower_bound": null})
    );
}

#[test]
fn each_line_is_answered_before_the_next_and_a_closed_pipe_is_no_error() {
    let cache = tempfile::tempdir().unwrap();
    let mut child =
        command(cache.path(), &[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{ONE_MOVE}").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "L");
    writeln!(input, "{ONE_MOVE}").unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
}
