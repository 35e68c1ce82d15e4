//! The command line against files and results from other programs.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "support/history.rs"]
mod support;

use std::path::Path;

use support::Home;

fn reference(name: &str) -> Vec<u8> {
    let folder = std::env::var("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is not set");
    std::fs::read(Path::new(&folder).join(name)).unwrap()
}

/// The rows of a table, without its header.
fn rows(name: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(reference(name)).unwrap();
    let cells = |line: &str| line.split('\t').map(str::to_owned).collect();
    let rows: Vec<_> = text.lines().skip(1).map(cells).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs reference data"]
fn every_file_imports_the_same_solves() {
    let mut exports = Vec::new();
    for row in rows("import/expected.tsv") {
        let home = Home::with_file("file.csv", reference(&format!("import/{}", row[0])));
        let report = home.run("import file.csv --json").json();
        let unread = report["unread"].as_array().unwrap();
        let lines: Vec<_> = unread.iter().map(|unread| unread["line"].to_string()).collect();
        assert_eq!([report["added"].to_string(), lines.join(",")], row[1..], "{}", row[0]);
        assert_eq!(home.run("import file.csv --json").json()["added"], 0);
        exports.push(home.run("export records").out);
    }
    for solve in rows("import/solves.tsv") {
        let board = solve[..4].join(";");
        let rest = solve[5..].join(";");
        let seconds = solve[4].parse::<f64>().unwrap() / 1000.0;
        let line = format!("{board};{seconds:.3};{rest}\n");
        assert!(exports.iter().all(|export| export.contains(&line)), "{line}");
    }
}

#[test]
#[ignore = "needs reference data"]
fn a_slidysim_history_gives_every_attempt_with_its_moves() {
    let database = reference("slidysim-solves.db");
    let home = Home::with_file("solves.db", &database);
    let run = home.run("import solves.db --json");
    assert_eq!(run.status, 0);
    assert_eq!(run.json()["added"], 168);
    assert_eq!(home.run("import solves.db --json").json()["added"], 0);
    assert_eq!(std::fs::read(home.path("solves.db")).unwrap(), database);
    for (size, count, best) in [("3x3", 105, 186), ("4x4", 47, 2369)] {
        let stats = home.run(&format!("stats --all-time --size {size} --json")).json();
        assert_eq!([&stats["count"], &stats["best_time"]["time_ms"]], [count, best]);
    }
    let backup = home.run("export backup").json();
    let solves = backup["solves"].as_array().unwrap();
    let puzzles = solves.iter().flat_map(|solve| solve["puzzles"].as_array().unwrap());
    let times = puzzles.map(|puzzle| puzzle["move_times_ms"].as_array().unwrap().len());
    // That is every row of the file's table of move times.
    assert_eq!(times.sum::<usize>(), 7715);
    assert_eq!(solves.iter().filter(|solve| solve["dnf"] == true).count(), 10);
    assert!(solves.iter().all(|solve| solve["session"].is_string()));
}

#[test]
#[ignore = "needs reference data"]
fn a_session_has_the_android_apps_statistics() {
    let session = reference("session13.csv");
    let home = Home::with_file("session.csv", &session);
    let of_file = home.run("stats session.csv --json").json();
    for row in rows("session13.expected.tsv") {
        let found = ["time_ms", "moves", "tps"].map(|key| of_file[&row[0]][key].as_f64().unwrap());
        let expected: Vec<f64> = row[1..].iter().map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(found, *expected, "{}", row[0]);
    }
    assert_eq!(home.run("import session.csv").status, 0);
    assert_eq!(home.run("stats --json").json(), of_file);
    assert_eq!(home.run("export session").out.as_bytes(), session);
}

#[test]
#[ignore = "needs reference data"]
fn every_record_link_opens_and_splits_by_its_method() {
    for row in rows("replays.tsv") {
        let report = Home::with_file("link.txt", &row[6]).run("replay link.txt --json").json();
        let found = ["size", "moves", "time_ms", "position", "solution"]
            .map(|key| report[key].to_string().replace('"', ""));
        assert_eq!(found[..], row[..5]);
        assert_eq!(report["solved"], true);

        let replay = engine::link::read(&row[6], &engine::Registry::default()).unwrap();
        let times: Vec<_> = replay.first().recording.times().iter().map(u64::to_string).collect();
        assert_eq!(times.join(","), row[5]);

        // The small boards were solved line by line, and the large ones in blocks of 5×5.
        let splits = report["splits"].as_array().unwrap();
        let count = |kind| splits.iter().filter(|split| split["kind"] == kind).count();
        let expected = match row[0].as_str() {
            "4x4" => (3, 0),
            "5x5" => (5, 0),
            "10x10" => (0, 4),
            _ => (0, 16),
        };
        let lines = count("row") + count("column");
        assert_eq!((lines, count("block")), expected, "{}", row[0]);
    }
}

#[test]
#[ignore = "needs reference data"]
fn record_links_have_the_right_totals() {
    for row in rows("links-several.tsv") {
        let [what, puzzles, moves, time, link] = &row[..] else { panic!("{row:?}") };
        let report = Home::with_file("link.txt", link).run("replay link.txt --json").json();
        assert_eq!(report["puzzles"].as_array().unwrap().len().to_string(), *puzzles, "{what}");
        assert_eq!(report["moves"].to_string(), *moves, "{what}");
        assert!(time.is_empty() || report["time_ms"].as_u64() == time.parse().ok(), "{what}");
    }
}
