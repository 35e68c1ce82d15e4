//! DNFs, marks, devices and TPS in `quinze stats` and `quinze records`.
#![allow(clippy::unwrap_used)]

#[path = "support/history.rs"]
mod support;

use serde_json::{Value, json};
use support::Home;

/// Imports a backup of 4×4 solves, each with the given fields.
fn with_solves(solves: impl IntoIterator<Item = Value>) -> Home {
    let lines: Vec<String> = (1..)
        .zip(solves)
        .map(|(id, fields): (u64, Value)| {
            let mut solve = json!({"id": format!("{id:016x}"), "type": "classic", "mode": "easy",
                "width": 4, "height": 4, "moves": 60, "date": "2025-03-09"});
            solve.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
            solve.to_string()
        })
        .collect();
    let head = r#"{"format":"quinze-backup","version":2,"sessions":[],"solves":["#;
    let home = Home::with_file("all.json", format!("{head}\n{}\n]}}", lines.join(",\n")));
    let run = home.run("import all.json --json");
    assert_eq!((run.status, &run.json()["added"]), (0, &json!(lines.len())));
    home
}

/// A time of one second stands for a DNF.
fn with_seconds(times: &[u64]) -> Home {
    with_solves(times.iter().map(|time| json!({"time_ms": time * 1000, "dnf": *time == 1})))
}

#[test]
fn a_dnf_keeps_its_place_in_the_averages() {
    let dnf = json!({"time_ms": null, "moves": null, "tps": null, "dnf": true});
    let (one, two) = (with_seconds(&[15, 18, 21, 24, 27, 1]), with_seconds(&[10, 11, 1, 1, 14]));
    for command in ["stats all.json --json", "stats --all-time --json"] {
        let stats = one.run(command).json();
        assert_eq!([&stats["count"], &stats["dnf"], &stats["ao5"]["time_ms"]], [5, 1, 24_000]);
        assert_eq!((&stats["single"], &stats["best_time"]["time_ms"]), (&dnf, &json!(15_000)));
        let stats = two.run(command).json();
        assert_eq!((&stats["ao5"], &stats["best_ao5"]), (&dnf, &Value::Null));
        assert_eq!(stats["session"]["time_ms"], 11_000);
    }
    assert!(two.run("stats --all-time").out.starts_with("3 solves · 2 DNFs\n"));
}

#[test]
fn averages_go_up_to_a_thousand() {
    let stats = with_seconds(&(2..=1002).collect::<Vec<_>>()).run("stats --all-time --json").json();
    for span in [25, 250, 500, 1000] {
        assert_eq!(stats[format!("best_ao{span}")]["time_ms"], (span + 3) * 500);
        assert_eq!(stats[format!("ao{span}")]["time_ms"], (2005 - span) * 500);
    }
}

#[test]
fn records_rank_by_tps_tell_their_marks_and_keep_devices_apart() {
    let home = with_solves([
        json!({"time_ms": 10_000, "device": "mouse"}),
        json!({"time_ms": 20_000, "moves": 200, "device": "touch", "marks": {"paused": true}}),
    ]);
    let first = &home.run("records --sort tps --json").json()[0];
    assert_eq!((&first["tps"], &first["marks"]), (&json!(10), &json!(["paused"])));
    let touch = home.run("records --device touch").out;
    assert!(touch.lines().count() == 2 && touch.ends_with("10.000  Paused\n"), "{touch}");
}
