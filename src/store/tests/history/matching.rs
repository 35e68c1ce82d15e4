//! Which rows of a file are solves that the history has already.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::*;

/// A csTimer file of rows that are each a time and a date.
fn timer(rows: &[(&str, &str)]) -> String {
    let rows = rows.iter().map(|(time, date)| format!("1;{time};;0 1/3 2;{date};\n"));
    "No.;Time;Comment;Scramble;Date;P.1\n".to_owned() + &rows.collect::<String>()
}

/// A session file of solves that each take so many seconds.
fn session(seconds: &[u32]) -> String {
    file(SESSION, &seconds.iter().map(|n| format!("{n}.000;9;1.0")).collect::<Vec<_>>())
}

fn seconds(store: &Store) -> Vec<u64> {
    times(store, Scope::CurrentSession).iter().map(|time| time / 1000).collect()
}

#[test]
fn equal_times_at_different_times_of_day_are_two_solves() {
    let mut store = empty();
    for moment in ["2025-03-09 09:00:00", "2025-03-09 19:00:00"] {
        assert_eq!(counts(import(&mut store, &timer(&[("12.34", moment)]))), (1, 0));
    }
    assert_eq!(store.sessions().unwrap().len(), 2);
}

#[test]
fn one_moment_is_one_solve_in_hundredths_and_in_milliseconds() {
    let file = |time| timer(&[(time, "2025-03-09 18:01:00")]);
    for (one, other, added) in
        [("10.12", "10.127", 0), ("10.13", "10.127", 0), ("10.11", "10.127", 1)]
    {
        for (first, second) in [(one, other), (other, one)] {
            let mut store = empty();
            import(&mut store, &file(first));
            assert_eq!(import(&mut store, &file(second)).added, added, "{first} {second}");
        }
    }
}

#[test]
fn an_undated_row_among_dated_ones_is_found_again() {
    let mut store = empty();
    let text =
        timer(&[("1.00", "2025-03-09 18:01:00"), ("2.00", "N/A"), ("3.00", "2025-03-09 18:03:00")]);
    import(&mut store, &text);
    assert_eq!(import(&mut store, &text).id, None);
}

#[test]
fn a_session_exported_again_with_solves_deleted_stays_one_session() {
    let moments: Vec<_> =
        (1..=6).map(|n| (format!("{n}.00"), format!("2025-03-09 18:0{n}:00"))).collect();
    let dated = |picked: &[u32]| {
        let rows = picked.iter().map(|&n| &moments[n as usize - 1]);
        timer(&rows.map(|(time, date)| (time.as_str(), date.as_str())).collect::<Vec<_>>())
    };
    for file in [&dated as &dyn Fn(&[u32]) -> String, &session] {
        let mut store = empty();
        import(&mut store, &file(&[1, 2, 3, 4, 5]));
        assert_eq!(counts(import(&mut store, &file(&[1, 4, 5, 6]))), (1, 3));
        assert_eq!((store.sessions().unwrap().len(), seconds(&store)), (1, vec![1, 2, 3, 4, 5, 6]));

        store.delete(SolveId(2)).unwrap();
        assert_eq!(counts(import(&mut store, &file(&[1, 2, 3, 4, 5, 6]))), (1, 5));
        assert_eq!(seconds(&store), [1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn one_equal_row_among_rows_that_match_nothing_is_new_whichever_file_came_first() {
    let (records, session) = (many_records(5), session(&[70, 3, 71, 72]));
    for files in [[&records, &session], [&session, &records]] {
        let mut store = empty();
        files.iter().for_each(|text| assert_eq!(import(&mut store, text).duplicates, 0));
        assert_eq!(files.map(|text| import(&mut store, text).id), [None, None]);
    }
}

#[test]
fn a_session_of_equal_solves_is_found_again() {
    let (mut store, text) = (empty(), session(&[5; 300]));
    import(&mut store, &text);
    assert_eq!(import(&mut store, &text).id, None);
    assert_eq!(counts(import(&mut store, &session(&[5; 301]))), (1, 300));
}

#[test]
fn our_own_session_adds_nothing_despite_practice_between_its_solves() {
    let mut store = empty();
    for time in 1..=30 {
        let marks = Marks { practice: time % 10 != 0, ..Marks::default() };
        store
            .add(&at(noon(&format!("2025-03-{time:02}")), Solve { marks, ..solve(time, 2) }))
            .unwrap();
    }
    let text = export(&store, Content::Session(None));
    assert_eq!(counts(import(&mut store, &text)), (0, 3));
}

#[test]
fn in_a_crowded_history_a_session_matches_only_as_a_run() {
    // One new row in six equals an old solve, as in a real history of 100,000.
    let mut rng = StdRng::seed_from_u64(15);
    let mut figures = || format!("{:.3};{}", rng.random_range(9.0..10.0), rng.random_range(60..76));
    let old: Vec<String> = (0..3000).map(|_| figures()).collect();
    let new: Vec<String> = (0..120).map(|_| figures()).collect();
    assert!(new.iter().filter(|row| old.contains(row)).count() > 10);
    let date = |index: usize| day("2021-01-01") + chrono::Days::new(index as u64 / 10);
    let mut records: Vec<_> =
        old.iter().enumerate().map(|(n, row)| format!("{row};{}", date(n))).collect();
    let rows: Vec<_> = old[2960..].iter().chain(&new).map(|row| format!("{row};1.0")).collect();
    // The phone may list its records in the order of play, or ranked.
    for is_ranked in [false, true] {
        if is_ranked {
            records.sort();
        }
        let files = [file(RECORDS, &records), file(SESSION, &rows)];
        for (first, second) in [(0, 1), (1, 0)] {
            let mut store = empty();
            import(&mut store, &files[first]);
            assert_eq!(import(&mut store, &files[second]).duplicates, 40, "{is_ranked} {first}");
        }
    }
}
