//! The order of play, which neither rows, imports, clocks nor computers may upset.

use crate::*;

/// A csTimer file in which the solve `n` takes `n` seconds and is made at `n` past six.
fn dated(picked: &[u32]) -> String {
    let row = |n: &u32| (format!("{n}.00"), format!("2025-03-09 18:{n:02}:07"));
    timer(&picked.iter().map(row).collect::<Vec<_>>())
}

fn play_at(store: &mut Store, minute: i64, seconds: u64) {
    let moment = noon("2025-03-09") + TimeDelta::minutes(minute);
    store.add(&at(moment, solve(seconds * 1000, 2))).unwrap();
}

fn all_seconds(store: &Store) -> Vec<u64> {
    times(store, Scope::AllTime).iter().map(|time| time / 1000).collect()
}

#[test]
fn excerpts_become_part_of_their_session_until_that_is_undone() {
    for file in [dated, session] {
        let mut store = empty();
        import(&mut store, &file(&[7, 8, 9]));
        import(&mut store, &file(&[3, 4, 5]));
        let before = export(&store, Content::Backup);

        assert_eq!(counts(import(&mut store, &file(&[1, 2, 3, 4, 5, 6, 7, 8]))), (3, 5));
        assert_eq!(store.sessions().unwrap().len(), 1);
        assert_eq!(seconds(&store), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        assert_eq!(all_seconds(&store), seconds(&store));

        store.undo_import(None, &mut |_| true).unwrap();
        assert_eq!(export(&store, Content::Backup), before);
    }
}

#[test]
fn a_sorted_file_goes_by_its_moments_or_else_by_its_numbers() {
    let numbered = "No.;Time;Scramble\n3;3.00;0 1/3 2\n1;1.00;0 1/3 2\n2;2.00;0 1/3 2".to_owned();
    for text in [dated(&[3, 1, 2]), numbered] {
        let mut store = empty();
        import(&mut store, &text);
        assert_eq!(seconds(&store), [1, 2, 3]);
        let unimported: Vec<_> = solves(&batch(&text).unwrap()).iter().map(|it| it.time).collect();
        assert_eq!(unimported, [1000, 2000, 3000]);
    }
}

#[test]
fn undated_sessions_do_not_mingle() {
    let mut store = empty();
    import(&mut store, &session(&[5, 6, 7]));
    import(&mut store, &session(&[1, 2, 3]));
    assert_eq!(all_seconds(&store), [5, 6, 7, 1, 2, 3]);
}

#[test]
fn a_clock_that_is_set_back_upsets_nothing_here_or_in_a_copy() {
    let mut store = empty();
    for (minute, seconds) in [(50, 3), (59, 1), (2, 4), (55, 2)] {
        play_at(&mut store, minute, seconds);
    }
    let mut copy = empty();
    import(&mut copy, &export(&store, Content::Backup));
    for store in [store, copy] {
        assert_eq!(seconds(&store), [3, 1, 4, 2]);
        assert_eq!(all_seconds(&store), [3, 1, 4, 2]);
    }
}

#[test]
fn two_computers_that_played_in_one_session_agree() {
    let mut here = empty();
    let mut there = empty();
    play_at(&mut here, 0, 9);
    import(&mut there, &export(&here, Content::Backup));
    play_at(&mut there, 1, 8);
    play_at(&mut there, 2, 7);
    play_at(&mut here, 3, 6);
    play_at(&mut there, 4, 5);

    let from_here = export(&here, Content::Backup);
    import(&mut here, &export(&there, Content::Backup));
    import(&mut there, &from_here);
    for store in [here, there] {
        assert_eq!(seconds(&store), [9, 8, 7, 6, 5]);
        assert_eq!(all_seconds(&store), [9, 8, 7, 6, 5]);
    }
}

/// In version 3, a turn counted the solves of its session. Each of these sessions is in the right
/// order when its times rise.
const OLD_SESSIONS: &str = "
    DELETE FROM solves; DELETE FROM recordings; DELETE FROM sessions; DELETE FROM categories;
    INSERT INTO categories VALUES (1, 'classic', 'easy', 2, 2, 0);
    INSERT INTO sessions VALUES
        (1, 1, 'imported from a sorted file', NULL, 1),
        (2, 2, 'played on two computers', 20000, NULL),
        (3, 3, 'played while the clock was set back', 20000, NULL),
        (4, 4, 'imported without dates', NULL, 2);
    INSERT INTO solves (uid, session, turn, day, second, time_ms, category, practice, marks)
    SELECT *, 1, 0, 0 FROM (VALUES
        (11, 1, 1, 20000, 300, 3000), (12, 1, 2, 20000, 100, 1000), (13, 1, 3, 20000, 200, 2000),
        (21, 2, 1, 20001, 100, 1000), (22, 2, 2, 20001, 400, 4000), (23, 2, 2, 20001, 200, 2000),
        (24, 2, 3, 20001, 300, 3000),
        (31, 3, 1, 20002, 900, 1000), (32, 3, 2, 20002, 100, 2000), (33, 3, 3, 20002, 200, 3000),
        (41, 4, 2, NULL, NULL, 2000), (42, 4, 1, NULL, NULL, 1000)
    )";

#[test]
fn histories_that_were_stored_in_the_wrong_order_are_put_right() {
    let folder = tempfile::tempdir().unwrap();
    let file = database(&folder).file();
    fs::write(&file, include_bytes!("../fixtures/history-3.db")).unwrap();
    raw(&folder).execute_batch(OLD_SESSIONS).unwrap();
    let mut imported = empty();
    import_file(&mut imported, &file);

    for store in [open(&folder), imported] {
        assert_eq!(all_seconds(&store), [1, 2, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3]);
        for session in store.sessions().unwrap() {
            assert!(times(&store, Scope::Session(session.id)).is_sorted(), "{session:?}");
        }
    }
}
