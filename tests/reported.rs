//! One input for each kind of fault that public bug reports and real files have shown.
//!
//! The reference data lists them in `reported/expected.tsv`. A row without a check fails the test.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "support/history.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::{Value, json};
use support::{Home, Run};

#[test]
#[ignore = "needs reference data"]
fn every_reported_input_has_the_right_result() {
    let table = text("expected.tsv");
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(!rows.is_empty());

    let mut failed = Vec::new();
    for row in rows {
        let files = row.split('\t').next().unwrap();
        // One failure must not hide the others.
        if std::panic::catch_unwind(|| check(files)).is_err() {
            failed.push(row);
        }
    }
    assert!(failed.is_empty(), "These rows do not hold:\n{}", failed.join("\n"));
}

fn check(files: &str) {
    match files {
        "gap-mark-a.txt" | "size-line-a.txt" | "compact-a.txt" | "game-link-a.txt"
        | "grid-stdin-a.txt" => is_solved_in(files, 7),
        "brackets-a.txt" | "blank-cell-a.txt" | "numbered-lines-a.txt" => is_solved_in(files, 8),
        "gap-word-a.txt" => is_solved_in(files, 2),
        "gap-first-goal-a.txt" => is_solved_for_the_textbook_goal(files),
        "move-spelling-a.txt" => is_verified(files, &[]),
        "gap-letters-a.txt" => is_verified_only_as_the_gaps_moves(files),
        "several-link-a.txt" => has_five_puzzles(files),
        "link-no-solution.txt" => is_refused("replay -", files, "holds no replay"),

        "cstimer-json-a.txt" => is_a_named_session(files),
        "short-scramble-a.csv" => assert_eq!(stats(&imported(&[files]), "--size 3x3")["count"], 3),
        "dnf-average-a.csv" => has_averages(files, 24_000, 21_000),
        "sorted-session-a.csv" => has_averages(files, 18_300, 15_500),
        "cstimer-text-a.txt" => has_averages(files, 22_500, 22_500),
        "excerpt-first-a.csv" => is_in_order_after_its_excerpt(files),
        "same-time-morning.csv same-time-evening.csv"
        | "cstimer-hundredths.csv cstimer-milliseconds.csv" => are_two_solves(files),
        "android-sizes.csv" => is_exported_with_a_warning(files),
        "backup-cut.json" => is_restored(files, 15, 1),
        "backup-wrong-clock.json" => is_restored(files, 3, 0),
        "own-table-a.csv" => is_imported_once_its_board_is_named(files),
        "tracker-unfinished-a.txt"
        | "tracker-marathon-a.txt"
        | "tracker-details-a.txt"
        | "tracker-long-head-a.txt" => is_refused("import -", files, "slidysimSessionTracker"),

        _ => assert!(has_window_test(files), "No test covers {files}"),
    }
}

/// What is pasted or played as a picture can only be checked in the window.
fn has_window_test(name: &str) -> bool {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/window");
    let mut files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    files.any(|file| fs::read_to_string(file).is_ok_and(|source| source.contains(name)))
}

fn path(name: &str) -> PathBuf {
    let data = std::env::var("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is not set");
    Path::new(&data).join("reported").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn empty_home() -> Home {
    Home::with_file("unused", "")
}

fn run_on(home: &Home, command: &str, name: &str) -> Run {
    home.run_with_input(command, fs::read(path(name)).unwrap())
}

/// Runs a command whose arguments may hold spaces. The solver's tables are shared between runs.
fn quinze(arguments: &[&str], input: &str) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_quinze"))
        .args(arguments)
        .arg("--json")
        .env_clear()
        .env("HOME", env!("CARGO_TARGET_TMPDIR"))
        .write_stdin(input)
        .output()
        .unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn imported(names: &[&str]) -> Home {
    let home = empty_home();
    for name in names {
        let run = run_on(&home, "import -", name);
        assert_eq!(run.status, 0, "{name}: {}", run.err);
    }
    home
}

fn stats(home: &Home, options: &str) -> Value {
    home.run(&format!("stats --json {options}")).json()
}

fn stored_solves(home: &Home) -> Vec<Value> {
    home.run("export backup").json()["solves"].as_array().unwrap().clone()
}

fn is_refused(command: &str, name: &str, cause: &str) {
    let run = run_on(&empty_home(), command, name);
    assert!(run.status == 2 && run.err.contains(cause), "{name}: {}", run.err);
}

fn is_solved_in(name: &str, moves: u32) {
    let position = text(name);
    for argument in [&position, position.trim()] {
        assert_eq!(quinze(&["solve", argument], "").json()["moves"], moves, "{name}");
    }
    assert_eq!(quinze(&["solve"], &position).json()["moves"], moves, "{name}");
}

fn is_solved_for_the_textbook_goal(name: &str) {
    assert_eq!(quinze(&["solve", "--goal", "gap-first"], &text(name)).json()["moves"], 2);
}

/// The file's two lines are a position and its moves.
fn verify(name: &str, options: &[&str]) -> Run {
    let lines = text(name);
    let (position, moves) = lines.split_once('\n').unwrap();
    quinze(&[&["verify", position, moves], options].concat(), "")
}

fn is_verified(name: &str, options: &[&str]) {
    let report = verify(name, options).json();
    assert_eq!(report["solved"], true);
    assert_eq!(report["moves"], 7);
}

fn is_verified_only_as_the_gaps_moves(name: &str) {
    let refusal = verify(name, &[]);
    assert!(refusal.status == 2 && refusal.err.contains("as the gap’s moves"));
    is_verified(name, &["--gap-moves"]);
}

fn has_five_puzzles(name: &str) {
    let report = quinze(&["replay", "-"], &text(name)).json();
    let puzzles = report["puzzles"].as_array().unwrap().iter();
    let found: Vec<_> = puzzles.map(|puzzle| json!([puzzle["size"], puzzle["moves"]])).collect();
    assert_eq!(found, [7, 4, 4, 4, 4].map(|moves| json!(["3x3", moves])));
}

fn is_a_named_session(name: &str) {
    let home = imported(&[name]);
    assert_eq!(stats(&home, "--size 4x4")["count"], 2);
    assert_eq!(home.run("export backup").json()["sessions"][0]["name"], "slide 1");
}

fn assert_averages(stats: &Value, latest: u32, best: u32) {
    assert_eq!([&stats["ao5"]["time_ms"], &stats["best_ao5"]["time_ms"]], [latest, best]);
}

/// The latest and the best average of five are the same in the file and after its import.
fn has_averages(name: &str, latest: u32, best: u32) {
    let home = imported(&[name]);
    assert_averages(&run_on(&home, "stats - --json", name).json(), latest, best);
    assert_averages(&stats(&home, ""), latest, best);
    assert_averages(&stats(&home, "--all-time"), latest, best);
}

fn is_in_order_after_its_excerpt(name: &str) {
    let whole = text(name);
    let lines: Vec<&str> = whole.lines().collect();
    let home = Home::with_file("excerpt.csv", [&lines[..1], &lines[4..=8]].concat().join("\n"));
    assert_eq!(home.run("import excerpt.csv --json").json()["added"], 5);
    run_on(&home, "import -", name);

    for scope in ["", "--all-time"] {
        let stats = stats(&home, scope);
        assert_eq!(stats["count"], 10);
        assert_averages(&stats, 26_333, 21_000);
    }
}

fn are_two_solves(files: &str) {
    let (one, other) = files.split_once(' ').unwrap();
    for names in [[one, other], [other, one]] {
        assert_eq!(stored_solves(&imported(&names)).len(), 2, "{names:?}");
    }
}

fn is_exported_with_a_warning(name: &str) {
    let run = imported(&[name]).run("export records --date-format M/d/yy");
    assert_eq!(run.out.trim(), text(name).replace("2025-03-09", "3/9/25").trim());
    assert!(run.err.contains("skip 3 solves with a side outside 3 to 10"), "{}", run.err);
}

fn is_restored(name: &str, solves: usize, status: i32) {
    let home = empty_home();
    assert_eq!(run_on(&home, "import -", name).status, status);
    assert_eq!(stored_solves(&home).len(), solves);
}

fn is_imported_once_its_board_is_named(name: &str) {
    is_refused("import -", name, "give --size");
    let home = empty_home();
    assert_eq!(run_on(&home, "import - --size 4x4", name).status, 0);
    let dates: Vec<_> = stored_solves(&home).iter().map(|solve| solve["date"].clone()).collect();
    assert_eq!(dates, ["2025-01-02", "2025-01-03"]);
}
