use engine::Device;
use engine::average::Measure;
use quinze_store::{Counts, Selection};

use crate::*;

fn ranking(store: &Store, sort: Measure) -> Vec<SolveId> {
    store.records(category(), sort, 0..100).unwrap().iter().map(|entry| entry.id).collect()
}

#[test]
fn a_solve_comes_back_whole_after_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let marks = Marks { practice: false, paused: true, peeked: false, random_missing: true };
    let played = Solve {
        category: Category { picture: true, ..category() },
        marks,
        memo_time: Some(200),
        device: Some(Device::Touch),
        picture_name: Some("harbor".to_owned()),
        daily: Some(day("2025-03-08")),
        ..at(noon("2025-03-09"), solve(1234, 2))
    };
    let id = open(&folder).add(&played).unwrap();
    open(&folder).set_optimum(id, 2).unwrap();
    assert_eq!(open(&folder).latest_solve(played.category).unwrap(), Some(id));

    let mut restored = empty();
    import(&mut restored, &export(&open(&folder), Content::Backup));
    for store in [open(&folder), restored] {
        assert_eq!(store.solve(id).unwrap(), Some(Solve { optimum: Some(2), ..played.clone() }));
    }
}

#[test]
fn an_unfinished_attempt_is_kept_and_never_ranks() {
    let mut store = empty();
    let mut restored = empty();
    let finished = play(&mut store, 9000, 2);
    let relay = Category { mode: Registry::default().mode("marathon-5").unwrap(), ..category() };
    for category in [category(), relay] {
        store.add(&Solve { category, dnf: true, ..solve(1000, 2) }).unwrap();
    }
    let backup = export(&store, Content::Backup);
    assert_eq!(counts(import(&mut restored, &backup)), (3, 0));
    assert_eq!(export(&restored, Content::Backup).matches("move_times_ms").count(), 3);
    assert_eq!(ranking(&restored, Measure::Time), [finished]);
    let session = restored.series(category(), Scope::CurrentSession).unwrap().samples;
    assert_eq!(session.iter().map(|sample| sample.dnf).collect::<Vec<_>>(), [false, true]);
    assert_eq!(restored.recordings(category(), Scope::AllTime, 9).unwrap().len(), 1);
    assert_eq!(export(&restored, Content::Records), file(RECORDS, &["9.000;2;2025-03-09"]));
}

#[test]
fn ties_go_by_the_other_figure_and_then_the_earlier_date() {
    let mut store = empty();
    let slow = play(&mut store, 9000, 10);
    let late = play(&mut store, 5000, 30);
    let early = store.add(&at(noon("2020-01-01"), solve(5000, 30))).unwrap();
    let short = play(&mut store, 5000, 20);
    assert_eq!(ranking(&store, Measure::Time), [short, early, late, slow]);
    assert_eq!(ranking(&store, Measure::Moves), [slow, short, early, late]);
    assert_eq!(store.records(category(), Measure::Time, 2..3).unwrap()[0].id, late);
    assert_eq!(store.position(category(), Measure::Moves, early).unwrap(), Some(2));
}

#[test]
fn tps_ranks_without_the_memo_time_and_each_device_ranks_apart() {
    let mut store = empty();
    let category = Category { mode: Registry::default().mode("blindfold").unwrap(), ..category() };
    let [steady, quick, uncounted] = [
        (10_000, 1000, Some(45), Device::Mouse),
        (20_000, 19_000, Some(10), Device::Touch),
        (5000, 1000, None, Device::Mouse),
    ]
    .map(|(time, memo, moves, device)| {
        let memo_time = Some(memo);
        let device = Some(device);
        store.add(&Solve { category, time, memo_time, moves, device, ..Solve::default() }).unwrap()
    });
    let mouse = Selection { category, device: Some(Device::Mouse) };
    let ranking = |selection: Selection| -> Vec<SolveId> {
        store.records(selection, Measure::Tps, 0..9).unwrap().iter().map(|it| it.id).collect()
    };
    assert_eq!(ranking(category.into()), [quick, steady, uncounted]);
    assert_eq!(ranking(mouse), [steady, uncounted]);
    assert_eq!(store.counts(mouse).unwrap().ranked, 2);
    let samples = store.series(mouse, Scope::AllTime).unwrap().samples;
    assert_eq!(samples.iter().map(|it| it.tps()).collect::<Vec<_>>(), [Some(5.0), None]);
}

#[test]
fn practice_comes_last_and_pictures_rank_apart() {
    let mut store = empty();
    let marks = Marks { practice: true, ..Marks::default() };
    let practice = store.add(&at(noon("2025-03-09"), Solve { marks, ..solve(1, 1) })).unwrap();
    let picture = Solve { category: Category { picture: true, ..category() }, ..solve(2, 2) };
    store.add(&at(noon("2025-03-09"), picture)).unwrap();
    let plain = play(&mut store, 3000, 30);
    assert_eq!(ranking(&store, Measure::Time), [plain, practice]);
    assert_eq!(store.counts(category()).unwrap(), Counts { ranked: 1, practice: 1 });
    assert_eq!(times(&store, Scope::AllTime), [3000]);
    assert_eq!(times(&store, Scope::CurrentSession), [3000]);
    assert_eq!(export(&store, Content::Records), file(RECORDS, &["3.000;30;2025-03-09"]));
}

#[test]
fn a_deleted_solve_returns_to_its_place() {
    let mut store = empty();
    let ids = [1000, 2000, 3000].map(|time| play(&mut store, time, 5));
    let before = export(&store, Content::Backup);
    let deleted = store.delete(ids[1]).unwrap().unwrap();
    assert_eq!(times(&store, Scope::CurrentSession), [1000, 3000]);
    assert!(store.delete(ids[1]).unwrap().is_none());
    store.restore(&deleted).unwrap();
    store.restore(&deleted).unwrap();
    assert_eq!(export(&store, Content::Backup), before);
}

#[test]
fn old_sessions_are_kept_and_can_be_resumed() {
    let mut store = empty();
    play(&mut store, 1000, 5);
    let first = store.current_session().unwrap().unwrap();
    store.rename_session(first, " '); DROP TABLE solves;\n-- ").unwrap();
    store.start_session(day("2025-03-10")).unwrap();
    let second = store.start_session(day("2025-03-10")).unwrap();
    play(&mut store, 2000, 5);
    store.resume_session(first).unwrap();
    play(&mut store, 3000, 5);
    assert_eq!(times(&store, Scope::CurrentSession), [1000, 3000]);
    assert_eq!(times(&store, Scope::Session(second)), [2000]);
    let names: Vec<_> = store.sessions().unwrap().into_iter().map(|s| s.name).collect();
    assert_eq!(names, [Some("'); DROP TABLE solves; --".to_owned()), None]);
}

#[test]
fn the_latest_recordings_skip_solves_without_any() {
    let mut store = empty();
    for time in [1000, 2000, 3000] {
        play(&mut store, time, 2);
    }
    import(&mut store, &file(RECORDS, &["4.000;9;2025-12-01"]));
    for scope in [Scope::AllTime, Scope::CurrentSession] {
        let recordings = store.recordings(category(), scope, 2).unwrap();
        assert_eq!(recordings, [solve(3000, 2).puzzles, solve(2000, 2).puzzles]);
    }
}

#[test]
fn only_categories_with_solves_count_as_played() {
    let mut store = empty();
    play(&mut store, 1000, 2);
    let pictures = Category { picture: true, ..category() };
    for practice in [false, true] {
        let marks = Marks { practice, ..Marks::default() };
        let solve = Solve { category: pictures, marks, ..solve(1000, 2) };
        store.add(&at(noon("2025-03-09"), solve)).unwrap();
    }
    import(&mut store, &format!("{RECORDS}snake;0;3;3;9.000;30;2021-05-01\n"));
    store.undo_import(None, &mut |_| true).unwrap();
    assert_eq!(store.played_categories().unwrap(), [category(), pictures]);
}
