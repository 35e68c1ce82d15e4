//! Positions, moves and links from public bug reports and real files.
#![allow(clippy::unwrap_used, clippy::expect_used)]

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is set"))
        .join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(path("reported").join(name)).unwrap()
}

/// Runs the program, with a reported file on standard input if one is named.
fn quinze(arguments: &[&str], input: Option<&str>) -> Output {
    let file = |name| File::open(path("reported").join(name)).unwrap().into();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quinze"));
    command.args(arguments).env_clear().env("HOME", env!("CARGO_TARGET_TMPDIR"));
    command.stdin(input.map_or_else(Stdio::null, file)).output().unwrap()
}

/// The one result of a command that succeeds.
fn report(arguments: &[&str], input: Option<&str>) -> Value {
    let output = quinze(&[arguments, &["--json"]].concat(), input);
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What a command that ends with status 2 says.
fn refusal(arguments: &[&str]) -> String {
    let output = quinze(arguments, None);
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[ignore = "needs reference data"]
fn positions_are_solved_as_an_argument_and_on_standard_input() {
    for (name, moves) in [
        ("gap-mark-a.txt", 7),
        ("brackets-a.txt", 8),
        ("size-line-a.txt", 7),
        ("blank-cell-a.txt", 8),
        ("compact-a.txt", 7),
        ("game-link-a.txt", 7),
        ("numbered-lines-a.txt", 8),
        ("grid-stdin-a.txt", 7),
    ] {
        assert_eq!(report(&["solve", &text(name)], None)["moves"], moves, "{name}");
        assert_eq!(report(&["solve", text(name).trim()], None)["moves"], moves, "{name}");
        assert_eq!(report(&["solve"], Some(name))["moves"], moves, "{name}");
    }
    let textbook = report(&["solve", "--goal", "gap-first"], Some("gap-first-goal-a.txt"));
    assert_eq!(textbook["moves"], 2);
}

#[test]
#[ignore = "needs reference data"]
fn moves_are_verified() {
    let (words, letters) = (text("move-spelling-a.txt"), text("gap-letters-a.txt"));
    let (position, moves) = words.split_once('\n').unwrap();
    assert_eq!(report(&["verify", position, moves], None)["moves"], 7);
    let (position, moves) = letters.split_once('\n').unwrap();
    assert!(refusal(&["verify", position, moves]).contains("as the gap’s moves"));
    assert_eq!(report(&["verify", position, moves, "--gap-moves"], None)["moves"], 7);
}

#[test]
#[ignore = "needs reference data"]
fn links_are_read() {
    let several = report(&["replay", "-"], Some("several-link-a.txt"));
    let puzzles = several["puzzles"].as_array().unwrap().iter();
    let found: Vec<_> = puzzles.map(|puzzle| json!([puzzle["size"], puzzle["moves"]])).collect();
    assert_eq!(found, [7, 4, 4, 4, 4].map(|moves| json!(["3x3", moves])));
    assert!(refusal(&["replay", &text("link-no-solution.txt")]).contains("holds no replay"));
}

#[test]
#[ignore = "needs reference data"]
fn record_links_have_the_right_totals() {
    let table = fs::read_to_string(path("links-several.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for line in table.lines().skip(1) {
        let [what, puzzles, moves, time, link] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let report = report(&["replay", link], None);
        assert_eq!(report["puzzles"].as_array().unwrap().len().to_string(), puzzles, "{what}");
        assert_eq!(report["moves"].to_string(), moves, "{what}");
        assert!(time.is_empty() || report["time_ms"].as_u64() == time.parse().ok(), "{what}");
    }
}
