//! slidysim's database.

use engine::Device;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::*;

fn history(changes: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let script = format!("BEGIN; {} {changes}; COMMIT", include_str!("../fixtures/slidysim.sql"));
    rusqlite::Connection::open(&file).unwrap().execute_batch(&script).unwrap();
    file
}

/// Each solve's mode, time, moves, memo time, whether it is a DNF, and its puzzles' move times.
fn imported(changes: &str) -> Vec<Value> {
    let mut store = empty();
    import_file(&mut store, history(changes));
    let backup: Value = serde_json::from_str(&export(&store, Content::Backup)).unwrap();
    let describe = |solve: &Value| {
        let puzzles = solve["puzzles"].as_array().into_iter().flatten();
        let times: Vec<_> = puzzles.map(|puzzle| &puzzle["move_times_ms"]).collect();
        let is_dnf = solve["dnf"] == true;
        json!([solve["mode"], solve["time_ms"], solve["moves"], solve["memo_ms"], is_dnf, times])
    };
    backup["solves"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn attempts_come_with_their_move_times_on_one_clock() {
    assert_eq!(
        imported(""),
        [
            json!(["easy", 400, 2, null, false, [[0, 400]]]),
            json!(["relay", 700, 3, null, false, [[0, 400], [700]]]),
            json!(["blindfold", 950, 2, 500, false, [[500, 800]]]),
            json!(["blindfold", 900, 2, 500, true, [[500, 900]]]),
            json!(["marathon-7", 2600, 9, null, true, [[0, 300, 600]]]),
        ]
    );
}

#[test]
fn a_replay_that_does_not_fit_costs_only_itself() {
    for change in ["solution = 'LD'", "solution = NULL", "scramble = '1 1'", "moves = 7000"] {
        let solves = imported(&format!("UPDATE single_solves SET {change} WHERE id = 1"));
        assert_eq!(solves[0], json!(["easy", 400, 2, null, false, []]), "{change}");
    }
    assert_eq!(imported("DELETE FROM single_solves WHERE id = 2")[1][5], json!([]));
    assert_eq!(imported("DROP TABLE move_times")[2][5], json!([[500, 950]]));
}

#[test]
fn every_kind_of_run_has_its_mode() {
    for (kind, mode) in [
        ("Width relay", "relay-width"),
        ("Height relay", "relay-height"),
        ("Everything-up-to relay", "relay-all"),
    ] {
        assert_eq!(imported(&format!("UPDATE solves SET solve_type = '{kind}'"))[1][0], mode);
    }
}

#[test]
fn aids_and_other_scramblers_make_practice() {
    let file = history(
        "UPDATE solves SET controls = 'Keyboard' WHERE id = 1;
         UPDATE solves SET controls = 'Keyboard+macros' WHERE id = 2;
         UPDATE solves SET display_type = 'Minimal' WHERE id = 3;
         UPDATE solves SET scrambler = 'Random moves' WHERE id = 4",
    );
    let solves = solves(&read(file).unwrap());
    let practice: Vec<_> = solves.iter().map(|solve| solve.marks.practice).collect();
    assert_eq!(practice, [false, true, true, true, false]);
    assert_eq!([solves[0].device, solves[4].device], [Device::Keyboard, Device::Mouse].map(Some));
}

#[test]
fn a_display_that_quinze_has_ranks_apart_and_is_kept_in_the_backup() {
    for (name, id) in [
        ("Vectors", "vectors"),
        ("Manhattan", "manhattan"),
        ("Fading tiles", "fading"),
        ("RGB", "rgb"),
        ("Adjacent tiles", "adjacent"),
    ] {
        let mut store = empty();
        import_file(&mut store, history(&format!("UPDATE solves SET display_type = '{name}'")));
        let mut restored = empty();
        import(&mut restored, &export(&store, Content::Backup));

        let usual = Category { size: Size::clamped(3, 3), ..Category::default() };
        let display = Registry::default().display(id).unwrap();
        assert_eq!(restored.counts(Category { display, ..usual }).unwrap().ranked, 1, "{name}");
        assert_eq!(restored.counts(usual).unwrap().ranked, 0, "{name}");
    }
}

#[test]
fn a_bad_row_is_reported_by_its_id() {
    let batch = read(history(
        "UPDATE solves SET width = 51 WHERE id = 2; UPDATE solves SET time = -1 WHERE id = 4;
         UPDATE solves SET solve_type = 'Juggling' WHERE id = 5",
    ))
    .unwrap();
    assert_eq!(batch.unread.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 4, 5]);
    assert_eq!(unread(&batch)[1], "4: The column “time” has no valid value");
    assert_eq!(solves(&batch).len(), 2);
}

#[test]
fn the_file_stays_as_it_is_and_imports_once_in_any_time_zone() {
    let mut store = empty();
    let file = history("");
    let before = fs::read(&file).unwrap();
    assert_eq!(counts(import_file(&mut store, &file)), (5, 0));
    let abroad = read_abroad(&file);
    assert_eq!(solves(&abroad)[0].day, Some(day("2025-03-10")));
    assert_eq!(counts(store.import(abroad, &mut |_| true).unwrap()), (0, 5));
    assert_eq!(fs::read(&file).unwrap(), before);
    assert_eq!(counts(import(&mut empty(), &export(&store, Content::Backup))), (5, 0));
}

/// The last two solves are a day after the others.
const TWO_SITTINGS: &str =
    "UPDATE solves SET timestamp = 1741543200000 + id * 3500000 + (id > 3) * 86400000";

fn session_names(store: &Store) -> Vec<String> {
    store.sessions().unwrap().into_iter().filter_map(|session| session.name).collect()
}

#[test]
fn each_sitting_is_a_session() {
    let mut store = empty();
    import_file(&mut store, history(TWO_SITTINGS));
    assert_eq!(session_names(&store), ["slidysim 2025-03-09 18:58", "slidysim 2025-03-10 21:53"]);
    assert_eq!(import_file(&mut store, history(TWO_SITTINGS)).id, None);
}

#[test]
fn a_second_import_gives_sessions_to_solves_that_came_without() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    import_file(&mut store, history(TWO_SITTINGS));
    raw(&folder).execute_batch("UPDATE solves SET session = NULL; DELETE FROM sessions").unwrap();

    assert_eq!(counts(import_file(&mut store, history(TWO_SITTINGS))), (0, 5));
    assert_eq!(session_names(&store).len(), 2);
    let query = "SELECT count(session) FROM solves";
    assert_eq!(raw(&folder).query_row(query, [], |row| row.get(0)), Ok(5));
}

#[test]
fn a_database_is_read_where_it_lies_and_its_log_counts() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("solves ?#%.db");
    fs::copy(history(""), &file).unwrap();
    let running = rusqlite::Connection::open(&file).unwrap();
    running.execute_batch("PRAGMA journal_mode = WAL; DELETE FROM solves WHERE id = 1").unwrap();
    assert_eq!(solves(&read(&file).unwrap()).len(), 4);

    drop(running);
    assert_eq!(solves(&read(&file).unwrap()).len(), 4);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn rows_out_of_order_end_the_reading() {
    let batch = batch(include_bytes!("../fixtures/slidysim-disordered.db")).unwrap();
    assert!(unread(&batch).last().unwrap().ends_with("damaged from here on"));
    assert!((1..=5).contains(&solves(&batch).len()));
}
