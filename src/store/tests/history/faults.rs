//! Faults that need no privileges. Those of the disk and of killed processes are tested on the
//! binary, in the window's tests.

use std::path::Path;
use std::{fs, thread};

use quinze_store::export::write_file;
use quinze_store::{Error, Keeper, Outbox};

use crate::*;

fn backups(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("backups")).unwrap();
    let mut names: Vec<_> = files.map(|f| f.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_damaged_history_is_kept_aside_and_its_backup_offered() {
    let header = |bytes: &mut Vec<u8>| bytes[..64].fill(0xff);
    let middle = |bytes: &mut Vec<u8>| bytes[16_384..].fill(0xff);
    let cut = |bytes: &mut Vec<u8>| bytes.truncate(20_000);
    for damage in [header, middle, cut] {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("history.db");
        let mut store = Store::open(folder.path()).unwrap();
        import(&mut store, &many_records(500));
        store.back_up_if_due(day("2025-03-09")).unwrap();
        drop(store);
        let mut bytes = fs::read(&database).unwrap();
        damage(&mut bytes);
        fs::write(&database, &bytes).unwrap();

        let mut keeper = Keeper::new(folder.path().to_owned());
        let Err(Error::SetAside(kept)) = keeper.with(|store| store.solve_count()) else {
            panic!("the damage went unnoticed");
        };
        let restore = |store: &mut Store| {
            play(store, 7, 2);
            let backup = store.offered_backup()?.unwrap();
            store.import(read(&Input::load(&backup.path).unwrap()).unwrap(), &mut |_| true)?;
            Ok((store.solve_count()?, store.offered_backup()?))
        };
        assert_eq!(keeper.with(restore).unwrap(), (501, None));
        assert!(fs::read(kept).unwrap() == bytes, "the damaged file was changed");
    }
}

#[test]
fn a_second_damage_does_not_overwrite_the_first() {
    let folder = tempfile::tempdir().unwrap();
    for text in ["first", "second"] {
        fs::write(folder.path().join("history.db"), text.repeat(100)).unwrap();
        assert!(Keeper::new(folder.path().to_owned()).with(|_| Ok(())).is_err());
    }
    let kept = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(kept("history-damaged-1.db"), "first".repeat(100));
    assert_eq!(kept("history-damaged-2.db"), "second".repeat(100));
}

#[test]
fn a_newer_database_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("history.db");
    play(&mut Store::open(folder.path()).unwrap(), 1000, 2);
    rusqlite::Connection::open(&database).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let state = || (fs::read(&database).unwrap(), fs::read_dir(folder.path()).unwrap().count());
    let before = state();
    assert!(matches!(Keeper::new(folder.path().to_owned()).with(|_| Ok(())), Err(Error::Newer)));
    assert!(state() == before);
}

#[test]
fn writers_that_start_together_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut store = Store::open(folder.path()).unwrap();
                (0..10).for_each(|time| _ = play(&mut store, time, 2));
            });
        }
    });
    assert_eq!(times(&Store::open(folder.path()).unwrap(), Scope::CurrentSession).len(), 40);
}

#[test]
fn a_clock_set_back_upsets_neither_the_session_nor_the_backups() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    let days = ["2025-03-07", "2025-03-08", "2025-03-09", "2025-03-09", "2001-01-01"];
    for (time, date) in (1..).zip(days) {
        store.add(&solve(time, 2), noon(date)).unwrap();
        store.back_up_if_due(day(date)).unwrap();
    }
    assert_eq!(times(&store, Scope::CurrentSession), [1, 2, 3, 4, 5]);
    assert_eq!(backups(folder.path()), ["2-2025-03-08.db", "3-2025-03-09.db", "4-2001-01-01.db"]);
}

#[test]
fn a_lost_history_offers_the_newest_backup_that_is_sound() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    play(&mut store, 1000, 2);
    ["2025-03-07", "2025-03-08"].iter().for_each(|date| store.back_up_if_due(day(date)).unwrap());
    drop(store);
    fs::write(folder.path().join("history.db"), "").unwrap();
    fs::write(folder.path().join("backups/2-2025-03-08.db"), "x".repeat(999)).unwrap();

    let mut store = Store::open(folder.path()).unwrap();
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
        Err::<(), _>(Error::Cancelled)
    });
    assert!(half.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn waiting_solves_outlast_the_process_and_arrive_once() {
    let folder = tempfile::tempdir().unwrap();
    let spare = folder.path().join("cache/unsaved.json");
    let outbox = || Outbox::new(vec![spare.clone()], &Registry::default());
    let first = outbox();
    [1000, 2000].into_iter().for_each(|time| _ = first.push(solve(time, 2), noon("2025-03-09")));
    first.keep_safe().unwrap();

    let mut store = empty();
    play(&mut store, 1000, 2);
    let id = outbox().deliver(&mut store).unwrap().unwrap();
    assert_eq!(times(&store, Scope::CurrentSession), [1000, 2000]);
    let stored = store.solve(id, &Registry::default()).unwrap().unwrap();
    assert_eq!(stored.puzzles, solve(2000, 2).puzzles);
    assert_eq!(outbox().waiting(), 0);
}

#[test]
fn a_solve_is_kept_safe_while_its_delivery_waits_for_the_lock() {
    let folder = tempfile::tempdir().unwrap();
    let spare = folder.path().join("unsaved.json");
    let open = || Outbox::new(vec![spare.clone()], &Registry::default());
    let (outbox, mut store) = (open(), Store::open(folder.path()).unwrap());
    let other = rusqlite::Connection::open(folder.path().join("history.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let first = outbox.push(solve(1000, 2), noon("2025-03-09"));
    let second = thread::scope(|scope| {
        scope.spawn(|| outbox.deliver(&mut store).unwrap());
        let second = outbox.push(solve(2000, 2), noon("2025-03-09"));
        outbox.keep_safe().unwrap();
        assert_eq!((open().waiting(), first.id()), (2, None));
        drop(other);
        second
    });
    let time = |id: Option<SolveId>| store.entry(id.unwrap()).unwrap().unwrap().time;
    assert_eq!([time(first.id()), time(second.id())], [1000, 2000]);
    assert_eq!((store.solve_count().unwrap(), spare.exists()), (2, false));
}
