//! `quinze import`, `export`, `records` and `stats`.
#![allow(clippy::unwrap_used)]

#[path = "support/history.rs"]
mod support;

use std::fs;

use serde_json::json;
use support::Home;

const RECORDS: &str = "type;hard mode;width;height;time;moves;date
classic;0;4;4;25.011;105;2021-05-01
classic;0;4;4;23.454;117;2021-05-02
classic;0;4;4;21.520;103;2021-05-03
classic;0;4;4;19.854;89;2021-05-04
classic;0;4;4;20.011;98;2021-05-23
snake;1;3;5;61.000;200;2021-05-24
";

fn with_records() -> Home {
    let home = Home::with_file("records.csv", RECORDS);
    assert_eq!(home.run("import records.csv").out, "Added: 6, already there: 0, unreadable: 0\n");
    home
}

#[test]
fn records_are_filtered_sorted_and_limited() {
    let home = with_records();
    assert_eq!(
        home.run("records --sort moves --limit 1 --json").json(),
        json!([{"place": 1, "time_ms": 19854, "moves": 89, "date": "2021-05-04",
                "tps": 4.483, "marks": []}])
    );
    assert_eq!(
        home.run("records --type snake --mode hard --size 3x5").out,
        "Place  Moves      Time        Date    TPS\n1        200  1:01.000  2021-05-24  3.279\n"
    );
    assert_eq!(home.run("records --picture --json").json(), json!([]));
}

#[test]
fn stats_cover_a_file_the_session_or_all_time() {
    let home = with_records();
    let five = json!({"time_ms": 21661, "moves": 102, "tps": 4.722});
    for command in ["stats records.csv --json", "stats --all-time --json"] {
        let stats = home.run(command).json();
        assert_eq!(stats["count"], 5);
        assert_eq!(stats["ao5"], five);
        assert_eq!(stats["session"], five);
        assert_eq!(stats["ao12"], json!(null));
        assert_eq!(stats["worst_moves"]["moves"], 117);
    }
    assert_eq!(home.run("stats --json").json()["count"], 0);
}

#[test]
fn a_dry_run_and_an_undone_import_leave_nothing() {
    let home = Home::with_file("records.csv", RECORDS);
    let report = json!({"added": 6, "duplicates": 0, "unread": []});
    assert_eq!(home.run("import records.csv --dry-run --json").json(), report);
    assert_eq!(home.run("import records.csv --json").json(), report);
    let undo = home.run("import --undo");
    assert_eq!(undo.out, "Took back 6 solves from records.csv\n");
    assert_eq!(home.run("records --json").json(), json!([]));
    assert_eq!(home.run("import --undo").status, 1);
    home.run(&format!("import {}", undo.err.split('\'').nth(1).unwrap()));
    assert_eq!(home.run("export records").out, RECORDS);
}

#[test]
fn undoing_an_import_that_added_nothing_says_so() {
    let home = Home::with_file("records.csv", RECORDS);
    home.run("import records.csv");
    home.run("import records.csv");
    let undo = home.run("import --undo");
    assert_eq!(undo.out, "Took back the import of records.csv, which had added no solves\n");
    assert_eq!(home.run("export records").out, RECORDS);
}

#[test]
fn unread_rows_are_named_and_the_others_imported() {
    let home = Home::with_file("bad.csv", RECORDS.replace("21.520", "soon"));
    let run = home.run("import bad.csv --json");
    assert_eq!(run.status, 1);
    assert_eq!(run.json()["added"], 5);
    assert_eq!(run.json()["unread"][0]["line"], 4);
    assert!(home.run("import bad.csv").err.contains("Line 4: "));
}

#[test]
fn open_dates_follow_the_locale_with_a_warning() {
    let text = "type;hard mode;width;height;time;moves;date\nclassic;0;4;4;9.000;50;5/1/21\n";
    for (option, date, warns) in
        [("", "2021-05-01", true), ("--date-order dmy", "2021-01-05", false)]
    {
        let home = Home::with_file("open.csv", text);
        let dry = home.run(&format!("import open.csv --dry-run {option}")).err;
        assert_eq!(dry.contains("--date-order"), warns);
        assert!(!dry.contains("undo"));

        let run = home.run(&format!("import open.csv {option}"));
        assert_eq!(run.status, 0);
        assert_eq!(run.err.contains("--date-order"), warns);
        assert_eq!(home.run("records --json").json()[0]["date"], date);
    }
}

#[test]
fn open_dates_are_read_in_the_order_that_matches_stored_solves() {
    let home = Home::with_file("early.csv", RECORDS.replace("05-2", "06-0"));
    home.run("import early.csv");
    for pattern in ["dd.MM.yy", "M/d/yy", "yy/MM/dd"] {
        home.run(&format!("export records --date-format {pattern} --output own.csv"));
        let run = home.run("import own.csv");
        assert_eq!(run.out, "Added: 0, already there: 6, unreadable: 0\n");
        assert_eq!(run.err, "");
    }
}

#[test]
fn exports_go_to_standard_output_or_a_file() {
    let home = with_records();
    assert_eq!(home.run("export records").out, RECORDS);
    let russian = home.run("export records --date-format M/d/yy --names ru").out;
    assert!(russian.ends_with("змейка;1;3;5;61.000;200;5/24/21\n"), "{russian}");
    home.run("export backup --output all.json");
    let backup = fs::read_to_string(home.path("all.json")).unwrap();
    let other = Home::with_file("all.json", &backup);
    other.run("import all.json");
    assert_eq!(other.run("export backup").out, backup);
}

#[test]
fn an_export_for_the_android_app_warns_of_what_that_does() {
    let boards =
        ["2;4", "3;10", "4;11"].map(|board| format!("classic;0;{board};9.000;9;2021-05-01\n"));
    let home = Home::with_file("sizes.csv", boards.concat());
    home.run("import sizes.csv");
    assert_eq!(home.run("export records").err, "");
    for option in ["--date-format M/d/yy", "--names ru"] {
        let run = home.run(&format!("export records {option}"));
        assert_eq!(run.status, 0);
        assert_eq!(run.out.lines().count(), 4);
        assert!(run.err.contains("skip 2 solves with a side outside 3 to 10"), "{}", run.err);
        assert!(run.err.contains("doubles any solve"));
        assert!(
            home.run(&format!("export session {option}")).err.contains("cannot import a session")
        );
    }
}

#[test]
fn a_cstimer_export_takes_a_type_and_counts_the_sessions_of_other_puzzles() {
    let export = include_str!("../src/store/tests/fixtures/cstimer.txt");
    let home = Home::with_file("cstimer.txt", export);
    let run = home.run("import cstimer.txt --type snake --json");
    assert_eq!(run.status, 0);
    assert_eq!(run.json()["sessions_left_out"], 1);
    assert!(run.err.contains("1 session of another puzzle was left out"));
    assert_eq!(home.run("records --type snake --json").json()[0]["time_ms"], 12_345);
}

#[test]
fn bad_input_has_status_2_and_changes_nothing() {
    let home = with_records();
    fs::File::create(home.path("huge.csv")).unwrap().set_len(257 << 20).unwrap();
    std::os::unix::fs::symlink(home.path("quinze/backups"), home.path("link")).unwrap();
    let timer = "No.;Time;Comment;Scramble;Date;P.1\n1;11.732;;;2021-05-01 12:00:00;11.732\n";
    fs::write(home.path("timer.csv"), timer).unwrap();
    for (command, cause) in [
        ("import missing.csv", "missing.csv"),
        ("import huge.csv", "256 MiB"),
        ("import", "FILE"),
        ("records --size 51x4", "50×50"),
        ("stats --mode medium", "medium"),
        ("export records --date-format =d/M/y", "date pattern"),
        ("export records --output missing/records.csv", "missing/records.csv: No such file"),
        ("export backup --output quinze/history.db", "the history itself"),
        ("export backup --output quinze/game.json", "own folder"),
        ("export records --output quinze/backups/../backups/1.db", "own folder"),
        ("export records --output link/1.db", "own folder"),
        ("import timer.csv --type snake", "give --size"),
    ] {
        let run = home.run(command);
        assert!(run.status == 2 && run.err.contains(cause), "{command}: {}", run.err);
    }
    assert_eq!(home.run("export records").out, RECORDS);
}

#[test]
fn after_damage_the_suggested_command_restores_the_history() {
    let home = with_records();
    fs::write(home.path("quinze/history.db"), "nonsense".repeat(999)).unwrap();
    let run = home.run("export backup --output all.json");
    assert!(run.status == 2 && run.err.contains("history-damaged-1.db"), "{}", run.err);
    assert!(!home.path("all.json").exists());
    fs::write(home.path("all.json"), "the last good copy").unwrap();
    let again = home.run("export backup --output all.json");
    assert!(again.status == 2 && again.err.contains("not replaced"), "{}", again.err);
    assert_eq!(fs::read_to_string(home.path("all.json")).unwrap(), "the last good copy");
    let backup = run.err.split('\'').nth(1).unwrap();
    assert_eq!(home.run(&format!("import {backup}")).err, "");
    assert_eq!(home.run("export records").out, RECORDS);
}

#[test]
fn every_kind_of_file_can_come_through_a_pipe() {
    let home = with_records();
    let database = fs::read(home.path("quinze/history.db")).unwrap();
    for bytes in [RECORDS.into(), home.run("export backup").out.into_bytes(), database] {
        let other = Home::with_file("unused", "");
        assert_eq!(other.run_with_input("import - --json", bytes).json()["added"], 6);
    }
}

#[test]
fn a_database_is_imported_without_a_copy_in_the_temporary_folder() {
    let database = fs::read(with_records().path("quinze/history.db")).unwrap();
    let home = Home::with_file("other.db", database);
    let run = home.run_with("import other.db --json", Vec::new(), &[("TMPDIR", "missing")]);
    assert_eq!(run.json()["added"], 6);
}

#[test]
fn a_sandbox_refuses_what_it_would_lose_and_says_what_works() {
    let home = with_records();
    let run = |command: &str| home.run_with(command, RECORDS.into(), &[("FLATPAK_ID", "a.b.C")]);
    for temporary in ["/dev/shm", "/tmp"] {
        let folder = tempfile::tempdir_in(temporary).unwrap();
        for name in ["all.json", "Documents/all.json"] {
            let file = folder.path().join(name);
            let refusal = run(&format!("export backup --output {}", file.display()));
            assert_eq!(refusal.status, 2);
            assert!(!file.exists());
            let advice = format!("flatpak run a.b.C export … > '{}'", file.display());
            assert!(refusal.err.contains(&advice), "{}", refusal.err);
        }
    }
    for command in ["import", "stats", "replay", "play --picture"] {
        let refusal = run(&format!("{command} outside"));
        assert_eq!(refusal.status, 2);
        assert!(refusal.err.contains("--file-forwarding a.b.C … @@ 'outside' @@"), "{command}");
    }
    assert_eq!(run("export records --output /dev/stdout").out, RECORDS);
    assert_eq!(run("import - --json").json()["duplicates"], 6);
}
