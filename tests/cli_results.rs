//! `quinze bests`, `quinze stats` and `quinze records` on DNFs, sessions, marks and devices.
#![allow(clippy::unwrap_used)]

#[path = "support/history.rs"]
mod support;

use serde_json::{Value, json};
use support::Home;

/// A solve may name one of these as its `"session"`.
const SESSIONS: [&str; 2] = ["f000000000000001", "f000000000000002"];

/// Imports a backup of 4×4 solves, each with the given fields.
fn with_solves(solves: impl IntoIterator<Item = Value>) -> Home {
    let mut lines = Vec::new();
    for (index, fields) in solves.into_iter().enumerate() {
        let mut solve = json!({
            "id": format!("{:016x}", index + 1), "turn": index + 1, "type": "classic",
            "mode": "easy", "width": 4, "height": 4, "moves": 60, "date": "2025-03-09",
        });
        solve.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        lines.push(solve.to_string());
    }

    let sessions =
        json!(SESSIONS.map(|id| json!({"id": id, "name": null, "started": "2025-03-09"})));
    let head =
        format!(r#"{{"format":"quinze-backup","version":3,"sessions":{sessions},"solves":["#);
    let home = Home::with_file("all.json", format!("{head}\n{}\n]}}", lines.join(",\n")));
    let run = home.run("import all.json --json");
    assert_eq!(run.status, 0, "{}", run.err);
    assert_eq!(run.json()["added"], lines.len());
    home
}

/// A time of one second stands for a DNF.
fn with_seconds(times: &[u64]) -> Home {
    with_solves(times.iter().map(|time| json!({"time_ms": time * 1000, "dnf": *time == 1})))
}

/// The five quickest solves follow each other, but a new session starts among them.
fn with_two_sessions() -> Home {
    let mut solves = Vec::new();
    for (session, times) in
        SESSIONS.iter().zip([[50, 50, 50, 10, 10, 10], [10, 10, 40, 40, 40, 40]])
    {
        solves.extend(times.map(|time| json!({"time_ms": time * 1000, "session": session})));
    }
    with_solves(solves)
}

#[test]
fn a_best_average_lies_within_one_session() {
    let home = with_two_sessions();
    for command in ["stats all.json --json", "stats --all-time --json"] {
        let stats = home.run(command).json();
        assert_eq!(stats["best_ao5"]["time_ms"], 23_333, "{command}");
        assert_eq!(stats["best_ao12"], Value::Null, "{command}");
    }
}

#[test]
fn solves_with_one_turn_have_the_same_order_in_every_command() {
    let solve = |time: u64| json!({"time_ms": time * 1000, "session": SESSIONS[1], "turn": 1});
    let home = with_solves([10, 90, 11, 91, 12, 92, 13, 14].map(solve));
    assert_eq!(home.run("stats --json").json()["best_ao5"]["time_ms"], 12_000);
    assert_eq!(home.run("bests --json").json()[0]["ao5"]["time_ms"], 12_000);
}

#[test]
fn bests_has_a_row_for_each_category() {
    let cell =
        |time_ms, tps| json!({"time_ms": time_ms, "moves": 60, "tps": tps, "date": "2025-03-09"});
    let expected = json!([{
        "type": "classic", "size": "4x4", "mode": "easy", "display": "numbers", "picture": false,
        "count": 12, "level": null, "single": cell(10_000, json!(6)), "ao5": cell(23_333, json!(4.4)),
        "ao12": null, "ao50": null, "ao100": null,
    }]);
    let home = with_two_sessions();
    assert_eq!(home.run("bests --json").json(), expected);
    assert_eq!(
        home.run("bests").out,
        "Board        Solves  Level                 Single                    ao5
Classic 4×4      12      –  0:10.000 (2025-03-09)  0:23.333 (2025-03-09)
"
    );
}

#[test]
fn bests_tells_the_level_and_keeps_displays_apart() {
    let mut solves = vec![json!({"time_ms": 19_000}); 12];
    solves.push(json!({"time_ms": 5000, "display": "vectors"}));
    solves.push(json!({"time_ms": 1000, "width": 3, "marks": {"practice": true}}));
    let home = with_solves(solves);

    let all = home.run("bests --json").json();
    assert_eq!(all.as_array().unwrap().len(), 2);
    assert_eq!(all[0]["level"], 6);
    assert_eq!(home.run("bests --display vectors --json").json(), json!([all[1]]));
    assert_eq!(home.run("bests --display nonsense").status, 2);
}

#[test]
fn a_dnf_keeps_its_place_in_the_averages() {
    let dnf = json!({"time_ms": null, "moves": null, "tps": null, "dnf": true});
    let one_dnf = with_seconds(&[15, 18, 21, 24, 27, 1]);
    let two_dnfs = with_seconds(&[10, 11, 1, 1, 14]);
    for command in ["stats all.json --json", "stats --all-time --json"] {
        let stats = one_dnf.run(command).json();
        assert_eq!(stats["count"], 5);
        assert_eq!(stats["dnf"], 1);
        assert_eq!(stats["ao5"]["time_ms"], 24_000);
        assert_eq!(stats["single"], dnf);
        assert_eq!(stats["best_time"]["time_ms"], 15_000);

        let stats = two_dnfs.run(command).json();
        assert_eq!(stats["ao5"], dnf);
        assert_eq!(stats["best_ao5"], Value::Null);
        assert_eq!(stats["session"]["time_ms"], 11_000);
    }
    assert!(two_dnfs.run("stats --all-time").out.starts_with("3 solves · 2 DNFs\n"));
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
    assert_eq!(first["tps"], 10);
    assert_eq!(first["marks"], json!(["paused"]));

    let touch = home.run("records --device touch").out;
    assert!(touch.lines().count() == 2 && touch.ends_with("10.000  Paused\n"), "{touch}");
}
