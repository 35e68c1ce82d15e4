use serde_json::{Value, json};

use crate::*;

const BACKUP_1: &str = include_str!("../fixtures/backup-1.json");
const BACKUP_2: &str = include_str!("../fixtures/backup-2.json");
const BACKUP_3: &str = include_str!("../fixtures/backup-3.json");

/// Each version of the database, and a backup of what it holds.
const DATABASES: [(&[u8], &str); 4] = [
    (include_bytes!("../fixtures/history-1.db"), BACKUP_1),
    (include_bytes!("../fixtures/history-2.db"), BACKUP_1),
    (include_bytes!("../fixtures/history-3.db"), BACKUP_2),
    (include_bytes!("../fixtures/history-4.db"), BACKUP_3),
];

/// All that a backup holds, whatever its version and the order of its fields. The turns are left
/// out, because they are worked out anew for old versions.
fn contents(backup: &str) -> Value {
    let mut backup: Value = serde_json::from_str(backup).unwrap();
    for solve in backup["solves"].as_array_mut().unwrap() {
        solve.as_object_mut().unwrap().remove("turn");
    }
    json!([backup["sessions"], backup["stars"], backup["tries"], backup["solves"]])
}

#[test]
fn every_version_of_the_backup_is_read() {
    for backup in [BACKUP_1, BACKUP_2, BACKUP_3] {
        let mut store = empty();
        import(&mut store, backup);
        assert_eq!(contents(&export(&store, Content::Backup)), contents(backup));
    }
}

/// If this fails, the format has changed, and needs a new version with fixtures of its own.
#[test]
fn the_newest_fixtures_are_what_is_written_today() {
    let mut store = empty();
    import(&mut store, BACKUP_3);
    assert_eq!(export(&store, Content::Backup), BACKUP_3);

    let schema = |folder: &tempfile::TempDir| -> String {
        let query = "SELECT group_concat(sql) FROM (SELECT sql FROM sqlite_schema ORDER BY name)";
        raw(folder).query_row(query, [], |row| row.get(0)).unwrap()
    };
    let new = tempfile::tempdir().unwrap();
    drop(open(&new));
    let fixture = tempfile::tempdir().unwrap();
    fs::write(database(&fixture).file(), DATABASES[DATABASES.len() - 1].0).unwrap();
    assert_eq!(schema(&new), schema(&fixture));
}

#[test]
fn every_version_of_the_database_opens() {
    for (bytes, backup) in DATABASES {
        let folder = tempfile::tempdir().unwrap();
        let path = database(&folder).file();
        fs::write(&path, bytes).unwrap();
        let mut as_a_backup = empty();
        import_file(&mut as_a_backup, &path);
        assert!(fs::read(&path).unwrap() == bytes, "the import changed its file");

        for mut store in [open(&folder), as_a_backup] {
            assert_eq!(contents(&export(&store, Content::Backup)), contents(backup));
            assert_eq!(times(&store, Scope::CurrentSession), [1250]);
            play(&mut store, 500, 2);
            assert_eq!(times(&store, Scope::CurrentSession), [1250, 500]);
        }
    }
}

#[test]
fn a_backup_that_another_tool_has_laid_out_reads_the_same() {
    let value: Value = serde_json::from_str(BACKUP_2).unwrap();
    let pretty = format!("{value:#}");
    let unindented: Vec<&str> = pretty.lines().map(str::trim_start).collect();
    let for_windows = format!("\u{feff}{}", BACKUP_2.replace('\n', "\r\n"));
    for text in [value.to_string(), unindented.join("\n"), pretty.clone(), for_windows] {
        let mut store = empty();
        import(&mut store, &text);
        assert_eq!(contents(&export(&store, Content::Backup)), contents(BACKUP_2), "{text}");
    }
}

#[test]
fn a_backup_made_under_a_wrong_clock_restores() {
    let mut store = empty();
    let mut restored = empty();
    for date in ["1969-12-31", "2099-01-01"] {
        store.add(&at(noon(date), solve(1000, 2))).unwrap();
    }
    assert_eq!(counts(import(&mut restored, &export(&store, Content::Backup))), (2, 0));
}

#[test]
fn a_backup_cut_anywhere_gives_the_solves_before_the_cut_and_says_so() {
    for length in (BACKUP_1.find("sessions").unwrap()..BACKUP_1.len() - 1).step_by(23) {
        let Some(text) = BACKUP_1.get(..length) else { continue };
        let is_whole =
            |line: &&str| serde_json::from_str::<Value>(line.trim_end_matches(',')).is_ok();
        let whole = text.lines().skip(6).filter(is_whole).count();
        let batch = batch(text).unwrap();
        assert_eq!(solves(&batch).len(), whole, "{text}");
        assert_eq!(
            unread(&batch),
            [format!("{}: The backup is cut short here", text.split('\n').count())]
        );
    }
}

#[test]
fn damage_in_one_line_of_a_backup_costs_no_other_solve() {
    for (start, line, left) in [("f0000000000000a2", 4, 4), ("0000000000000002", 8, 3)] {
        for junk in ["\"", "\"}}]]", "\"{{[[", "\",\"x\":[", "\0\0", "\\"] {
            let batch = batch(BACKUP_1.replacen(start, junk, 1)).unwrap();
            assert_eq!(solves(&batch).len(), left, "{junk}");
            assert!(
                !batch.unread.is_empty() && batch.unread.iter().all(|row| row.line == line),
                "{junk}"
            );
        }
    }
}

#[test]
fn a_backup_of_bad_rows_is_refused_without_reading_on() {
    let head = "{\"format\":\"quinze-backup\",\"version\":1,\"sessions\":[],\"solves\":[";
    let text = head.to_owned() + &"1,".repeat(10_000_000);
    assert!(batch(text).unwrap_err().to_string().starts_with("More than 100,000 rows"));
}

#[test]
fn backups_join_two_computers_histories() {
    let mut here = empty();
    let mut there = empty();
    for store in [&mut here, &mut there] {
        import(store, &file(RECORDS, &["1.000;9;2021-05-01"]));
    }
    play(&mut here, 2000, 2);
    let an_hour_later = noon("2025-03-09") + chrono::TimeDelta::hours(1);
    there.add(&at(an_hour_later, solve(2000, 2))).unwrap();

    assert_eq!(counts(import(&mut here, &export(&there, Content::Backup))), (1, 1));
    assert_eq!(counts(import(&mut there, &export(&here, Content::Backup))), (1, 2));
    for store in [&here, &there] {
        assert_eq!(times(store, Scope::AllTime), [1000, 2000, 2000]);
        assert_eq!(times(store, Scope::CurrentSession), [2000]);
    }
}

#[test]
fn a_backup_gives_its_moves_to_a_solve_that_came_by_csv() {
    let mut here = empty();
    let mut there = empty();
    play(&mut there, 2000, 2);
    import(&mut here, &export(&there, Content::Records));
    let before = export(&here, Content::Backup);
    assert_eq!(counts(import(&mut here, &export(&there, Content::Backup))), (0, 1));
    assert_eq!(here.recordings(category(), Scope::AllTime, 9).unwrap(), [solve(2000, 2).puzzles]);
    here.undo_import(None, &mut |_| true).unwrap();
    assert_eq!(export(&here, Content::Backup), before);
}

#[test]
fn a_bad_solve_is_reported_by_line_and_costs_no_other() {
    for (good, bad, reason) in [
        ("\"spiral\"", "\"zigzag\"", "Unknown game type"),
        ("\"time_ms\":40619", "\"time_ms\":-1", "cannot be read"),
        ("\"time_ms\":40619", "\"time_ms\":18446744073709551615", "impossibly long"),
        ("\"width\":5", "\"width\":51", "outside the limits"),
        ("\"moves\":127", "\"moves\":0", "“0” is not valid"),
        ("2021-05-01", "2021-13-01", "cannot be read"),
    ] {
        let batch = batch(BACKUP_1.replace(good, bad)).unwrap();
        assert_eq!((solves(&batch).len(), batch.unread[0].line), (3, 7));
        assert!(batch.unread[0].reason.to_string().contains(reason), "{:?}", batch.unread);
    }
}

#[test]
fn a_newer_or_foreign_file_is_refused() {
    let refusal = |text: &str| batch(text).unwrap_err().to_string();
    assert!(
        refusal(&BACKUP_1.replace("\"version\":1", "\"version\":99"))
            .starts_with("The file comes from a newer")
    );
    assert!(refusal("{\"name\": \"something else\"}").contains("no history that Quinze knows"));
}

#[test]
fn a_solve_must_agree_with_its_recording() {
    for (good, bad) in [("\"moves\":2,", "\"moves\":3,"), ("[0,1250]", "[0,99000]")] {
        let batch = batch(BACKUP_1.replace(good, bad)).unwrap();
        assert_eq!((solves(&batch).len(), batch.unread[0].line), (3, 9));
        assert!(batch.unread[0].reason.to_string().contains("do not fit its replay"));
    }
}

#[test]
fn games_from_15puzzle_uk_come_back_from_a_backup() {
    let games = "?game_id=a,2025-03-09 18:04:51,1,1.4,2,1.429,1 2 3/4 5 6/0 7 8,2,L2\n\
        ?game_id=b,2025-03-09 18:05:51,1,1.4,9,6.429,1 2 3/4 5 6/0 7 8,2,L2\n";
    let mut here = empty();
    let mut there = empty();
    import(&mut here, games);
    let backup = export(&here, Content::Backup);
    assert_eq!(backup.matches("move_times_ms").count(), 1);
    assert_eq!(counts(import(&mut there, &backup)), (2, 0));
    assert_eq!(export(&there, Content::Backup), backup);
}
