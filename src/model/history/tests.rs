use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use engine::average::Trim;
use engine::{Marks, Registry, Solve};
use store::export::{Content, Spelling};
use store::{Database, Error, Scope, Store};
use tempfile::TempDir;

use super::files::read_options;
use super::{Folders, History, Transfers};
use crate::model::support::testing::{run, until};

fn folders(home: &Path) -> Folders {
    Folders {
        data: home.join("data"),
        spare: vec![home.join("spare")],
        old_spare: vec![home.join("cache")],
    }
}

fn open(home: &Path) -> History {
    History::new(&Registry::default(), folders(home), || "2025-03-09T18:04:51".parse().unwrap())
}

fn solve(time: u64) -> Solve {
    Solve { time, moves: Some(50), ..Solve::default() }
}

async fn times(history: &History) -> Vec<u64> {
    let series =
        history.read(|store| store.series(engine::Category::default(), Scope::CurrentSession));
    series.await.unwrap().samples.iter().map(|sample| sample.time).collect()
}

/// A file where a folder should be cannot be written to, even by root.
fn block(folder: &Path) {
    fs::create_dir_all(folder.parent().unwrap()).unwrap();
    fs::write(folder, "").unwrap();
}

fn spare_files(home: &Path) -> usize {
    fs::read_dir(home.join("spare")).unwrap().count()
}

#[test]
fn a_solve_is_dated_stored_and_compared() {
    run(async {
        let home = TempDir::new().unwrap();
        let history = open(home.path());
        let mut standings = Vec::new();
        for time in [3000, 2000, 2000, 4000, 9000] {
            standings.push(
                history.record(rand::random(), solve(time), Trim::One).await.unwrap().unwrap(),
            );
        }
        let bests: Vec<bool> = standings.iter().map(|standing| standing.best_time).collect();
        assert_eq!(bests, [false, true, false, false, false]);
        assert!(standings[0].is_first && !standings[1].is_first);
        let average = |index: usize| Some(standings[index].average_of_5?.figures()?.time);
        assert_eq!((average(3), average(4)), (None, Some(3000)));

        let practice = Solve { marks: Marks { practice: true, ..Marks::default() }, ..solve(1) };
        let standing = history.record(rand::random(), practice, Trim::One).await.unwrap().unwrap();
        assert_eq!((standing.best_time, standing.average_of_5), (false, None));
        history.set_optimum(standing.id, 48);
        history.finish();
        let entry = history.read(move |store| store.entry(standing.id)).await.unwrap().unwrap();
        assert_eq!((entry.optimum, entry.day), (Some(48), "2025-03-09".parse().ok()));
        assert_eq!(spare_files(home.path()), 0);
    });
}

#[test]
fn solves_that_wait_are_safe_and_reach_the_next_start_in_order() {
    let home = TempDir::new().unwrap();
    block(&home.path().join("data"));
    run(async {
        let history = open(home.path());
        for time in [3000, 1000, 2000] {
            assert_eq!(history.record(rand::random(), solve(time), Trim::One).await.unwrap(), None);
        }
        assert_eq!((history.recorder().unsaved(), spare_files(home.path())), (3, 3));
        assert!(
            history.recorder().trouble().contains("cannot be written"),
            "{}",
            history.recorder().trouble()
        );
    });
    fs::remove_file(home.path().join("data")).unwrap();
    run(async {
        let history = open(home.path());
        until(|| spare_files(home.path()) == 0).await;
        assert_eq!(times(&history).await, [3000, 1000, 2000]);
    });
}

#[test]
fn a_solve_that_is_nowhere_on_the_disk_is_an_error_and_still_arrives() {
    run(async {
        let home = TempDir::new().unwrap();
        block(&home.path().join("data"));
        block(&home.path().join("spare"));
        let history = open(home.path());
        assert!(history.record(rand::random(), solve(1000), Trim::One).await.is_err());
        fs::remove_file(home.path().join("data")).unwrap();
        history.recorder().save_waiting();
        until(|| history.recorder().unsaved() == 0).await;
        assert_eq!(times(&history).await, [1000]);
    });
}

#[test]
fn a_solve_recorded_just_before_the_exit_is_in_the_one_file() {
    let home = TempDir::new().unwrap();
    run(async {
        let history = open(home.path());
        drop(history.record(rand::random(), solve(1000), Trim::One));
        history.finish();
        fs::create_dir(home.path().join("copy")).unwrap();
        fs::copy(home.path().join("data/history.db"), home.path().join("copy/history.db")).unwrap();
    });
    let copy = Database::new(home.path().join("copy"), &Registry::default());
    assert_eq!(copy.with(|store| store.solve_count()).unwrap(), 1);
}

#[test]
fn a_failed_backup_is_reported_once_and_not_tried_again_that_day() {
    run(async {
        let home = TempDir::new().unwrap();
        let backups = home.path().join("data/backups");
        block(&backups);
        let history = open(home.path());
        let reports = Rc::new(RefCell::new(Vec::new()));
        let seen = reports.clone();
        history.connect_backup_failed(move |sentence| seen.borrow_mut().push(sentence));
        history.record(rand::random(), solve(1000), Trim::One).await.unwrap();
        until(|| !reports.borrow().is_empty()).await;
        fs::remove_file(&backups).unwrap();
        history.record(rand::random(), solve(2000), Trim::One).await.unwrap();
        history.finish();
        assert!(matches!(&reports.borrow()[..], [only] if only.starts_with("No automatic backup")));
        assert!(!backups.exists());
    });
}

#[test]
fn another_programs_change_is_noticed() {
    run(async {
        let home = TempDir::new().unwrap();
        let history = open(home.path());
        let changes = Rc::new(RefCell::new(0));
        history.record(rand::random(), solve(1000), Trim::One).await.unwrap();
        let seen = changes.clone();
        history.connect_changed(move |_| *seen.borrow_mut() += 1);
        let other = Database::new(home.path().join("data"), &Registry::default());
        other.with(|store| store.add(&solve(2000))).unwrap();
        until(|| *changes.borrow() > 0).await;
        assert_eq!(times(&history).await, [1000, 2000]);
    });
}

#[test]
fn a_solve_that_meets_damage_is_kept_and_the_backup_restores_the_rest() {
    run(async {
        let home = TempDir::new().unwrap();
        let history = open(home.path());
        let losses = Rc::new(RefCell::new(Vec::new()));
        let seen = losses.clone();
        history.connect_lost(move |fate| seen.borrow_mut().push(fate));
        history.record(rand::random(), solve(1000), Trim::One).await.unwrap();
        history.finish();
        fs::write(home.path().join("data/history.db"), "nonsense".repeat(999)).unwrap();
        history.record(rand::random(), solve(2000), Trim::One).await.unwrap();
        history.finish();
        until(|| !losses.borrow().is_empty()).await;
        assert!(losses.borrow()[0].as_ref().unwrap().contains("history-damaged-1.db"));

        let backup = history.read(Store::offered_backup).await.unwrap().unwrap();
        let input = history.transfers().load_file(backup.path).await.unwrap();
        let batch = history.transfers().read_file(input, read_options()).await.unwrap();
        assert_eq!(history.transfers().import(batch).await.unwrap().added, 1);
        assert_eq!(history.read(Store::solve_count).await.unwrap(), 2);
    });
}

#[test]
fn a_history_that_vanishes_is_announced_but_a_deleted_solve_is_not() {
    run(async {
        let home = TempDir::new().unwrap();
        let history = open(home.path());
        let losses = Rc::new(RefCell::new(Vec::new()));
        let seen = losses.clone();
        history.connect_lost(move |fate| seen.borrow_mut().push(fate));

        let standing =
            history.record(rand::random(), solve(1000), Trim::One).await.unwrap().unwrap();
        history.write(move |store| store.delete(standing.id)).await.unwrap();
        assert_eq!(*losses.borrow(), []);

        fs::remove_file(home.path().join("data/history.db")).unwrap();
        until(|| !losses.borrow().is_empty()).await;
        assert!(losses.borrow()[0].as_ref().unwrap().contains("was removed or replaced"));
        assert!(history.read(Store::offered_backup).await.unwrap().is_some());
    });
}

#[test]
fn solves_that_an_earlier_release_left_in_the_cache_arrive() {
    let home = TempDir::new().unwrap();
    let cache = home.path().join("cache");
    let earlier = Folders { spare: vec![cache.clone()], ..folders(home.path()) }.outbox();
    earlier.keep_safe(&earlier.push(solve(1000))).unwrap();

    run(async {
        let history = open(home.path());
        until(|| fs::read_dir(&cache).unwrap().count() == 0).await;
        until(|| spare_files(home.path()) == 0).await;
        assert_eq!(times(&history).await, [1000]);
    });
}

#[test]
fn a_backup_holds_the_solves_that_wait() {
    run(async {
        let home = TempDir::new().unwrap();
        block(&home.path().join("data"));
        block(&home.path().join("spare"));
        let history = open(home.path());
        assert!(history.record(rand::random(), solve(1234), Trim::One).await.is_err());

        let file = home.path().join("backup.json");
        let export = history.transfers().export(Content::Backup, Spelling::default(), file.clone());
        assert_eq!(export.await.unwrap().solves, 1);
        assert!(fs::read_to_string(file).unwrap().contains(r#""time_ms":1234"#));
    });
}

#[test]
fn a_solve_is_found_and_withdrawn_by_its_uid_whether_it_waits_or_is_stored() {
    run(async {
        let home = TempDir::new().unwrap();
        block(&home.path().join("data"));
        let history = open(home.path());
        history.record(1, solve(1000), Trim::One).await.unwrap();
        history.record(2, solve(2000), Trim::One).await.unwrap();
        assert!(history.has(1).await && !history.has(3).await);
        history.withdraw(1);

        fs::remove_file(home.path().join("data")).unwrap();
        history.record(3, solve(3000), Trim::One).await.unwrap();
        history.record(3, solve(4000), Trim::One).await.unwrap();
        history.withdraw(2);
        history.finish();
        assert_eq!(times(&history).await, [3000]);
        assert!(history.has(3).await && !history.has(2).await);
    });
}

#[test]
fn a_cancelled_import_adds_nothing_and_frees_the_history_for_the_next_job() {
    run(async {
        let home = TempDir::new().unwrap();
        let history = open(home.path());
        let file = home.path().join("records.csv");
        fs::write(&file, "classic;0;4;4;9.500;50;2021-05-23\n").unwrap();
        let input = history.transfers().load_file(file.clone()).await.unwrap();
        let batch = history.transfers().read_file(input, read_options()).await.unwrap();
        let handler = history.transfers().connect_activity_notify(Transfers::cancel);
        assert!(matches!(history.transfers().import(batch).await, Err(Error::Cancelled)));
        gtk::prelude::ObjectExt::disconnect(history.transfers(), handler);
        let exported =
            history.transfers().export(Content::Records, Spelling::default(), file).await.unwrap();
        assert_eq!((exported.solves, history.transfers().activity()), (0, String::new()));
    });
}
