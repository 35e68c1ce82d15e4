//! Faults that need no privileges. Those of the disk and of killed processes are tested on the
//! binary, in the window's tests.

use std::thread;

use engine::average::Measure;
use quinze_store::{Outbox, write_file};

use crate::*;

fn backups(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("backups")).unwrap();
    let mut names: Vec<_> = files.map(|f| f.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn restore(folder: impl AsRef<Path>) -> Report {
    let mut store = open(folder);
    let offer = store.offered_backup().unwrap().unwrap();
    let report = import_file(&mut store, offer.path);
    assert_eq!(store.offered_backup().unwrap(), None);
    report
}

/// Changes the database's bytes, and has the damage found.
fn damage(folder: impl AsRef<Path>, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(database(&folder).file()).unwrap();
    change(&mut bytes);
    fs::write(database(&folder).file(), &bytes).unwrap();
    let result = database(&folder).with(|store| store.back_up_if_due(day("2030-01-01")));
    let Err(Error::SetAside(kept)) = result else { panic!("the damage went unnoticed") };
    assert!(fs::read(kept).unwrap() == bytes, "the damaged file was changed");
}

/// Overwrites one leaf page of a table or an index, and returns how many rows it had.
fn damage_leaf(folder: impl AsRef<Path>, table: &str, index: usize) -> usize {
    let query =
        "SELECT pageno, ncell FROM dbstat WHERE name = ? AND pagetype = 'leaf' LIMIT 1 OFFSET ?";
    let (page, rows): (usize, usize) =
        raw(&folder).query_row(query, (table, index), |row| row.try_into()).unwrap();
    damage(folder, |bytes| bytes[(page - 1) * 4096..page * 4096].fill(0xff));
    rows
}

/// A history of 600 solves, of which the first 300 are in an automatic backup.
fn half_backed_up() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    import(&mut store, &many_records(300));
    store.back_up_if_due(day("2025-03-09")).unwrap();
    import(&mut store, &many_records(599));
    play(&mut store, 7, 2);
    folder
}

#[test]
fn a_restore_adds_to_the_backup_all_that_the_damaged_file_yields() {
    for (table, page, loses_its_rows) in [
        ("solves", 0, false),
        ("solves", 4, true),
        ("solves_by_time", 1, false),
        ("sessions", 0, false),
        ("categories", 0, false),
    ] {
        let folder = half_backed_up();
        let rows = damage_leaf(&folder, table, page);
        play(&mut open(&folder), 8, 2);
        assert_eq!(restore(&folder).added, 600 - if loses_its_rows { rows } else { 0 }, "{table}");
        let recordings = open(&folder).recordings(category(), Scope::AllTime, 9).unwrap();
        assert_eq!(recordings.len(), 2);
    }
}

#[test]
fn a_damaged_page_of_recordings_costs_only_replays() {
    let folder = half_backed_up();
    damage_leaf(&folder, "recordings", 0);
    assert_eq!(restore(&folder).added, 600);
}

#[test]
fn a_file_that_is_cut_short_or_headless_restores_at_least_its_backup() {
    let folder = half_backed_up();
    let query = "SELECT max(pageno), ncell FROM dbstat WHERE name = 'solves'";
    let (page, rows): (usize, usize) =
        raw(&folder).query_row(query, [], |row| row.try_into()).unwrap();
    damage(&folder, |bytes| bytes.truncate((page - 1) * 4096));
    assert_eq!(restore(&folder).added, 600 - rows);

    let folder = half_backed_up();
    damage(&folder, |bytes| bytes[..64].fill(0xff));
    assert_eq!(restore(&folder).added, 300);
}

#[test]
fn without_any_backup_the_damaged_file_itself_is_offered() {
    let folder = half_backed_up();
    fs::remove_dir_all(folder.path().join("backups")).unwrap();
    let rows = damage_leaf(&folder, "solves", 1);
    let offer = open(&folder).offered_backup().unwrap().unwrap();
    assert!(
        matches!(&unread(&read(offer.path).unwrap())[..], [only] if only.contains("damaged from here"))
    );
    assert_eq!(restore(&folder).added, 600 - rows);
}

#[test]
fn a_second_loss_and_the_rotation_spare_what_is_on_offer() {
    let folder = half_backed_up();
    damage_leaf(&folder, "solves", 0);
    for n in 1..=5 {
        play(&mut open(&folder), 100 + n, 2);
        open(&folder).back_up_if_due(day(&format!("2025-04-0{n}"))).unwrap();
    }
    damage(&folder, |bytes| bytes.fill(0xff));
    assert_eq!(restore(&folder).added, 605);
}

#[test]
fn an_export_replaces_no_file_while_a_restore_is_on_offer() {
    let folder = half_backed_up();
    let elsewhere = tempfile::tempdir().unwrap();
    let path = elsewhere.path().join("all.json");
    let export =
        || database(&folder).export_to(&path, Content::Backup, &Spelling::default(), &mut |_| true);
    export().unwrap();
    damage_leaf(&folder, "solves", 0);
    play(&mut open(&folder), 8, 2);
    assert!(export().unwrap_err().to_string().contains("not replaced"));
    assert_eq!(solves(&read(&path).unwrap()).len(), 600);
    restore(&folder);
    assert_eq!(export().unwrap().solves, 601);
}

#[test]
fn a_bad_value_costs_its_detail_its_replay_or_at_most_its_row() {
    let details = "uid moves optimum day second session turn marks import memo_ms device daily";
    // Each change goes with the number of the three solves that it leaves.
    let mut changes =
        vec![("recordings SET packed".to_owned(), 3), ("sessions SET started".to_owned(), 3)];
    for column in details.split(' ') {
        changes.push((format!("solves SET {column}"), 3));
    }
    for column in ["time_ms", "category", "practice"] {
        changes.push((format!("solves SET {column}"), 2));
    }

    let folder = tempfile::tempdir().unwrap();
    let ids = [1000, 2000, 3000].map(|time| play(&mut open(&folder), time, 2));
    let sound = fs::read(database(&folder).file()).unwrap();
    for (change, left) in changes {
        for value in ["x'ff00'", "-1.5"] {
            fs::write(database(&folder).file(), &sound).unwrap();
            raw(&folder)
                .execute(&format!("UPDATE {change} = {value} WHERE rowid = 1"), [])
                .unwrap();
            let mut store = open(&folder);
            assert_eq!(
                store.records(category(), Measure::Moves, 0..9).unwrap().len(),
                left,
                "{change}"
            );
            assert_eq!(store.counts(category()).unwrap().ranked as usize, left, "{change}");
            assert_eq!(times(&store, Scope::AllTime).len(), left, "{change}");
            assert!(store.recordings(category(), Scope::CurrentSession, 9).unwrap().len() >= 2);
            assert!(matches!(store.solve(ids[0]), Ok(_) | Err(Error::Refused(_))));
            assert_eq!(
                import(&mut empty(), &export(&store, Content::Backup)).added,
                left,
                "{change}"
            );
            assert_eq!(solves(&read(database(&folder).file()).unwrap()).len(), left, "{change}");
            play(&mut store, 4000, 2);
        }
    }
}

#[test]
fn a_damaged_replay_is_reported_and_a_backup_mends_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    let id = play(&mut store, 1000, 2);
    let backup = export(&store, Content::Backup);
    raw(&folder).execute("UPDATE recordings SET packed = x'02'", []).unwrap();
    assert_eq!(store.solve(id).unwrap_err().to_string(), "The replay of this solve is damaged");
    let exported =
        store.export(Content::Backup, &Spelling::default(), &mut Vec::new(), &mut |_| true);
    assert_eq!(exported.map(|done| (done.solves, done.damaged)).unwrap(), (1, 1));
    import(&mut store, &backup);
    assert_eq!(export(&store, Content::Backup), backup);
}

/// A folder as the first release left it: its last solve is only in the write-ahead log.
fn with_a_log() -> tempfile::TempDir {
    let live = tempfile::tempdir().unwrap();
    let copy = tempfile::tempdir().unwrap();
    fs::write(database(&live).file(), include_bytes!("../fixtures/history-2.db")).unwrap();
    let db = raw(&live);
    db.execute_batch(
        "PRAGMA journal_mode = WAL;
         INSERT INTO solves (uid, category, time_ms, practice, marks) VALUES (9, 1, 999, 0, 0)",
    )
    .unwrap();
    for name in ["history.db", "history.db-wal"] {
        fs::copy(live.path().join(name), copy.path().join(name)).unwrap();
    }
    copy
}

#[test]
fn an_import_reads_the_log_beside_its_database_and_changes_neither() {
    let folder = with_a_log();
    let files =
        || ["history.db", "history.db-wal"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = files();
    assert_eq!(import_file(&mut empty(), database(&folder).file()).added, 5);
    assert!(files() == before && fs::read_dir(&folder).unwrap().count() == 2);
}

#[test]
fn a_database_without_its_tables_is_no_empty_backup() {
    let folder = tempfile::tempdir().unwrap();
    raw(&folder).execute_batch("PRAGMA journal_mode = WAL").unwrap();
    assert!(
        read(database(&folder).file())
            .unwrap_err()
            .to_string()
            .contains("no history that Quinze knows")
    );
}

#[test]
fn the_history_is_one_complete_file_even_where_a_log_cannot_work() {
    let folder = with_a_log();
    let copy = tempfile::tempdir().unwrap();
    // With a folder in its place, the log's shared memory cannot be mapped.
    fs::create_dir(folder.path().join("history.db-shm")).unwrap();
    let mut store = open(&folder);
    play(&mut store, 1000, 2);
    fs::copy(database(&folder).file(), database(&copy).file()).unwrap();
    assert_eq!(open(&copy).solve_count().unwrap(), 6);
    assert!(!folder.path().join("history.db-wal").exists());
}

#[test]
fn an_offer_that_an_old_database_held_still_stands() {
    let folder = with_a_log();
    fs::create_dir(folder.path().join("backups")).unwrap();
    for name in ["1-2025-03-08.db", "2-2025-03-09.db"] {
        let old = include_bytes!("../fixtures/history-1.db");
        fs::write(folder.path().join("backups").join(name), old).unwrap();
    }
    raw(&folder).execute("UPDATE state SET offered_backup = '1-2025-03-08.db'", []).unwrap();
    assert_eq!(open(&folder).offered_backup().unwrap().unwrap().day, day("2025-03-08"));
}

#[test]
fn a_second_damage_does_not_overwrite_the_first() {
    let folder = tempfile::tempdir().unwrap();
    for text in ["first", "second"] {
        fs::write(folder.path().join("history.db"), text.repeat(100)).unwrap();
        assert!(database(&folder).with(|_| Ok(())).is_err());
    }
    let kept = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(kept("history-damaged-1.db"), "first".repeat(100));
    assert_eq!(kept("history-damaged-2.db"), "second".repeat(100));
}

#[test]
fn a_newer_database_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = database(&folder).file();
    play(&mut open(&folder), 1000, 2);
    raw(&folder).execute_batch("PRAGMA user_version = 99; PRAGMA journal_mode = WAL").unwrap();
    let state = || (fs::read(&file).unwrap(), fs::read_dir(folder.path()).unwrap().count());
    let before = state();
    assert!(matches!(database(&folder).with(|_| Ok(())), Err(Error::Newer)));
    assert!(state() == before);
}

#[test]
fn writers_that_start_together_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut store = open(&folder);
                for time in 0..10 {
                    play(&mut store, time, 2);
                }
            });
        }
    });
    assert_eq!(times(&open(&folder), Scope::CurrentSession).len(), 40);
}

#[test]
fn a_clock_set_back_upsets_neither_the_session_nor_the_backups() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    let days = ["2025-03-07", "2025-03-08", "2025-03-09", "2025-03-09", "2001-01-01"];
    for (time, date) in (1..).zip(days) {
        store.add(&at(noon(date), solve(time, 2))).unwrap();
        store.back_up_if_due(day(date)).unwrap();
    }
    assert_eq!(times(&store, Scope::CurrentSession), [1, 2, 3, 4, 5]);
    assert_eq!(backups(folder.path()), ["2-2025-03-08.db", "3-2025-03-09.db", "4-2001-01-01.db"]);
}

#[test]
fn a_lost_history_offers_the_newest_backup_that_is_sound() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    play(&mut store, 1000, 2);
    store.back_up_if_due(day("2025-03-07")).unwrap();
    store.back_up_if_due(day("2025-03-08")).unwrap();
    drop(store);
    fs::write(folder.path().join("history.db"), "").unwrap();
    fs::write(folder.path().join("backups/2-2025-03-08.db"), "x".repeat(999)).unwrap();

    let mut store = open(&folder);
    assert_eq!(store.offered_backup().unwrap().unwrap().day, day("2025-03-07"));
    store.decline_backup().unwrap();
    assert_eq!(store.offered_backup().unwrap(), None);
}

#[test]
fn a_failed_export_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.csv");
    fs::write(&path, "old").unwrap();
    let half = write_file(&path, |out| {
        out.write_all(&[b'x'; 100_000]).unwrap();
        // This is what a kill at this moment would leave.
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        Err::<(), _>(Error::Cancelled)
    });
    assert!(half.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

fn outbox(folder: impl AsRef<Path>) -> Outbox {
    Outbox::new(vec![folder.as_ref().join("spare")], "unsaved".to_owned())
}

fn spare_files(folder: impl AsRef<Path>) -> usize {
    fs::read_dir(folder.as_ref().join("spare")).unwrap().count()
}

#[test]
fn the_solves_of_two_killed_windows_arrive_once_and_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let windows = [outbox(&folder), outbox(&folder)];
    for (time, window) in [3000, 1000, 2000].into_iter().zip(windows.iter().cycle()) {
        window.keep_safe(&window.push(solve(time, 2))).unwrap();
    }
    assert_eq!(outbox(&folder).deliver(&database(&folder)).stored, 3);
    assert_eq!(spare_files(&folder), 0);
    for window in &windows {
        assert_eq!(window.deliver(&database(&folder)).waiting, 0);
    }
    assert_eq!(times(&open(&folder), Scope::CurrentSession), [3000, 1000, 2000]);
    assert_eq!(open(&folder).solve(SolveId(1)).unwrap(), Some(solve(3000, 2)));
}

#[test]
fn the_first_releases_spare_file_is_delivered_without_doubles() {
    let folder = tempfile::tempdir().unwrap();
    let mut waiting = empty();
    play(&mut waiting, 1000, 2);
    play(&mut waiting, 2000, 2);
    let cache = folder.path().join("cache");
    fs::create_dir(&cache).unwrap();
    fs::write(cache.join("unsaved.json"), export(&waiting, Content::Backup)).unwrap();
    play(&mut open(&folder), 1000, 2);

    outbox(&folder).take_over(vec![cache.clone()], &database(&folder));
    assert_eq!(fs::read_dir(cache).unwrap().count(), 0);
    outbox(&folder).deliver(&database(&folder));
    assert_eq!(times(&open(&folder), Scope::CurrentSession), [1000, 2000]);
    assert_eq!(spare_files(&folder), 0);
}

#[test]
fn an_old_spare_file_stays_until_its_solve_is_safe_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("cache");
    let earlier = Outbox::new(vec![cache.clone()], "unsaved".to_owned());
    earlier.keep_safe(&earlier.push(solve(1000, 2))).unwrap();
    fs::write(folder.path().join("spare"), "a file in the folder's place").unwrap();

    let outbox = outbox(&folder);
    outbox.take_over(vec![cache.clone()], &database(&folder));
    assert_eq!(fs::read_dir(cache).unwrap().count(), 1);
    assert!(outbox.receipts()[0].is_at_risk());
    assert_eq!(outbox.deliver(&database(&folder)).stored, 1);
}

#[test]
fn every_export_holds_each_waiting_solve_once() {
    let folder = tempfile::tempdir().unwrap();
    let database = database(&folder);
    let window = outbox(&folder);
    window.keep_safe(&window.push(solve(1000, 2))).unwrap();
    let whole = database.including(outbox(&folder).entries(&database));
    let count = |content| solves(&batch(export(&whole.open().unwrap(), content)).unwrap()).len();
    let contents = [Content::Backup, Content::Records, Content::Session(None)];

    assert_eq!(contents.map(count), [1; 3]);
    window.deliver(&database);
    assert_eq!(contents.map(count), [1; 3]);
}

#[test]
fn a_passing_read_error_leaves_a_healthy_history_in_place() {
    let folder = half_backed_up();
    // SQLite reports a read that the disk failed as damage.
    let failed = database(&folder).with(|_| Err::<(), _>(Error::Damaged));
    assert!(matches!(failed, Err(Error::ReadFailed)));
    assert_eq!(open(&folder).solve_count().unwrap(), 600);
    assert_eq!(open(&folder).offered_backup().unwrap(), None);
}

#[test]
fn the_backup_of_a_game_past_a_million_moves_imports() {
    let mut moves = [Direction::Left, Direction::Right].repeat(500_000);
    moves.extend([Direction::Left, Direction::Up]);
    let puzzle = Recording::evenly_timed("0 1/3 2".parse().unwrap(), &moves, 9000).unwrap();
    let long = Solve { puzzles: vec![puzzle], ..solve(9000, 1_000_002) };
    let mut store = empty();
    store.add(&long).unwrap();

    let mut restored = empty();
    import(&mut restored, &export(&store, Content::Backup));
    assert!(restored.solve(SolveId(1)).unwrap() == Some(long));
}

#[test]
fn a_solve_that_cannot_be_stored_holds_up_no_other() {
    let folder = tempfile::tempdir().unwrap();
    drop(open(&folder));
    let refuse = "CREATE TRIGGER refuse BEFORE INSERT ON solves WHEN new.time_ms = 1000
                  BEGIN SELECT raise(ABORT, 'not this one'); END";
    raw(&folder).execute_batch(refuse).unwrap();
    let outbox = outbox(&folder);
    let receipts = [1000, 2000].map(|time| outbox.push(solve(time, 2)));
    for receipt in &receipts {
        outbox.keep_safe(receipt).unwrap();
    }
    let delivery = outbox.deliver(&database(&folder));
    assert_eq!((delivery.stored, delivery.waiting, spare_files(&folder)), (1, 1, 1));
    assert_eq!(receipts.map(|receipt| receipt.id().is_some()), [false, true]);
}

#[test]
fn a_solve_is_kept_safe_while_a_delivery_waits_for_the_lock() {
    let folder = tempfile::tempdir().unwrap();
    drop(open(&folder));
    let outbox = outbox(&folder);
    let other = raw(&folder);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let first = outbox.push(solve(1000, 2));
    thread::scope(|scope| {
        scope.spawn(|| outbox.deliver(&database(&folder)));
        outbox.keep_safe(&outbox.push(solve(2000, 2))).unwrap();
        assert_eq!((spare_files(&folder), first.id()), (1, None));
        drop(other);
    });
    outbox.deliver(&database(&folder));
    assert_eq!(
        (times(&open(&folder), Scope::CurrentSession), spare_files(&folder)),
        (vec![1000, 2000], 0)
    );
}

#[test]
fn a_spare_file_that_appears_after_its_solve_was_withdrawn_is_not_delivered() {
    let folder = tempfile::tempdir().unwrap();
    let window = outbox(&folder);
    window.push_as(7, solve(1000, 2));
    window.withdraw(7, &database(&folder)).unwrap();

    // This stands for a thread that was slow to write the file, and has not yet removed it again.
    let late_writer = outbox(&folder);
    late_writer.keep_safe(&late_writer.push_as(7, solve(1000, 2))).unwrap();
    assert_eq!(window.deliver(&database(&folder)).stored, 0);
}
