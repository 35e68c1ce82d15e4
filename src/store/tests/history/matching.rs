//! Which rows of a file are solves that the history has already.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::*;

/// The times and moves of a fast player's 3×3 solves, of which many are equal by chance.
fn fast_solves(seed: u64, count: usize) -> Vec<String> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut around = |middle: f64, spread: f64| {
        middle + rng.random_range(-spread..spread) + rng.random_range(-spread..spread)
    };
    (0..count).map(|_| format!("{:.3};{:.0}", around(2.0, 0.4), around(24.0, 5.0))).collect()
}

/// A records file with 300 solves a day, sorted by time as the phone does.
fn ranked_records(solves: &[String]) -> String {
    let date = |index: usize| day("2021-01-01") + chrono::Days::new(index as u64 / 300);
    let mut rows: Vec<_> =
        solves.iter().enumerate().map(|(index, row)| format!("{row};{}", date(index))).collect();
    rows.sort();
    file(RECORDS, &rows)
}

fn with_last_cell(header: &str, solves: &[String], cell: &str) -> String {
    file(header, &solves.iter().map(|row| format!("{row};{cell}")).collect::<Vec<_>>())
}

#[test]
fn a_fast_players_new_solves_are_all_kept_however_many_are_equal_by_chance() {
    let mut store = empty();
    let old = fast_solves(1, 9000);
    import(&mut store, &ranked_records(&old));

    let second_device = fast_solves(2, 9000);
    assert!(second_device[..100].iter().filter(|row| old.contains(row)).count() > 30);
    let mut files = vec![ranked_records(&second_device)];
    files.push(with_last_cell(RECORDS, &fast_solves(3, 1000), ""));
    files.push(with_last_cell(SESSION, &fast_solves(4, 3000), "1.0"));
    files.extend(old[..3].chunks(1).map(|row| with_last_cell(SESSION, row, "1.0")));
    for (number, text) in files.iter().enumerate() {
        assert_eq!(import(&mut store, text).duplicates, 0, "file {number}");
    }
    for (number, text) in files.iter().enumerate() {
        assert_eq!(import(&mut store, text).id, None, "file {number} again");
    }
}

#[test]
fn a_phones_later_records_add_only_its_new_solves_beside_a_second_device() {
    let mut store = empty();
    let phone = fast_solves(1, 3000);
    import(&mut store, &ranked_records(&fast_solves(2, 3000)));
    import(&mut store, &ranked_records(&phone[..1350]));
    assert_eq!(counts(import(&mut store, &ranked_records(&phone))), (1650, 1350));
    assert_eq!(import(&mut store, &ranked_records(&phone[..700])).id, None);
}

#[test]
fn a_fast_players_session_is_found_in_the_records_whichever_came_first() {
    let solves = fast_solves(1, 3000);
    let records = ranked_records(&solves);
    let session = with_last_cell(SESSION, &solves[1400..1600], "1.0");
    for [first, second] in [[&records, &session], [&session, &records]] {
        let mut store = empty();
        import(&mut store, first);
        assert_eq!(import(&mut store, second).duplicates, 200);
    }
}

/// Solves of about two seconds, one every five, each with its moment in the given format.
fn stopwatch(seed: u64, count: i64, format: &str) -> Vec<(String, String)> {
    let mut rng = StdRng::seed_from_u64(seed);
    let moment = |index: i64| noon("2025-03-09") + TimeDelta::seconds(5 * index + seed as i64);
    let mut time = || format!("{:.2}", rng.random_range(1.6..2.4));
    (0..count).map(|index| (time(), moment(index).format(format).to_string())).collect()
}

#[test]
fn twelve_bare_times_are_found_in_their_session_and_in_no_other() {
    let undated = |seed| -> Vec<_> { stopwatch(seed, 2000, "N/A") };
    let mut store = empty();
    import(&mut store, &timer(&undated(1)));
    assert_eq!(import(&mut store, &timer(&undated(2)[..300])).duplicates, 0);
    assert_eq!(counts(import(&mut store, &timer(&undated(1)[1500..1512]))), (0, 12));
}

#[test]
fn a_spreadsheet_may_cut_the_seconds_off() {
    let exact = timer(&stopwatch(1, 300, "%F %T"));
    let cut = timer(&stopwatch(1, 300, "%F %R"));
    for [first, second] in [[&exact, &cut], [&cut, &exact]] {
        let mut store = empty();
        import(&mut store, first);
        let before = times(&store, Scope::CurrentSession);
        assert_eq!(counts(import(&mut store, second)), (0, 300));
        assert_eq!(times(&store, Scope::CurrentSession), before);
    }
}

#[test]
fn solves_in_the_same_minutes_or_whole_hours_apart_are_not_taken_for_each_other() {
    let mut store = empty();
    import(&mut store, &timer(&stopwatch(0, 2000, "%F %T")));
    assert_eq!(import(&mut store, &timer(&stopwatch(1, 2000, "%F %T"))).duplicates, 0);
    assert_eq!(import(&mut store, &timer(&stopwatch(14_400, 2000, "%F %T"))).duplicates, 0);
}

#[test]
fn a_later_penalty_is_taken_over_and_an_older_file_does_not_lift_it() {
    let moments = ["2025-03-09 18:01:07", "2025-03-09 18:02:07", "2025-03-09 18:03:07"];
    let file = |times: [&str; 3]| timer(&times.into_iter().zip(moments).collect::<Vec<_>>());
    let first = file(["0.45", "12.34", "9.00"]);
    let mut store = empty();
    import(&mut store, &first);
    let before = export(&store, Content::Backup);

    assert_eq!(counts(import(&mut store, &file(["DNF(0.45)", "14.34+", "9.00"]))), (0, 3));
    let samples = store.series(category(), Scope::CurrentSession).unwrap().samples;
    let results: Vec<_> = samples.iter().map(|sample| (sample.time, sample.dnf)).collect();
    assert_eq!(results, [(450, true), (14_340, false), (9000, false)]);

    store.undo_import(None, &mut |_| true).unwrap();
    assert_eq!(export(&store, Content::Backup), before);
    import(&mut store, &file(["DNF", "14.34+", "9.00"]));
    assert_eq!(import(&mut store, &first).id, None);
}

#[test]
fn a_time_that_no_hand_could_make_is_reported() {
    let rows = ["0.000;131;2021-05-01", "0.010;131;2021-05-01", "0.000;1;2021-05-01"];
    let read = batch(file(RECORDS, &rows)).unwrap();
    assert_eq!(solves(&read).len(), 1);
    assert_eq!(unread(&read), [2, 3].map(|n| format!("{n}: The solve’s time is impossibly short")));
    assert_eq!(batch(timer(&[("0.00", "N/A"), ("DNF", "N/A")])).unwrap().unread.len(), 1);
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
    let records = many_records(5);
    let session = session(&[70, 3, 71, 72]);
    for files in [[&records, &session], [&session, &records]] {
        let mut store = empty();
        for text in files {
            assert_eq!(import(&mut store, text).duplicates, 0);
        }
        assert_eq!(files.map(|text| import(&mut store, text).id), [None, None]);
    }
}

#[test]
fn later_records_may_date_just_one_more_solve_of_a_session() {
    let solves =
        ["21.345;101", "19.872;96", "23.118;112", "18.554;88", "20.903;99"].map(String::from);
    let mut store = empty();
    import(&mut store, &with_last_cell(SESSION, &solves, "1.0"));
    for count in 2..=5 {
        let records = with_last_cell(RECORDS, &solves[..count], "2021-05-01");
        assert_eq!(counts(import(&mut store, &records)), (0, count));
    }
}

#[test]
fn a_session_of_equal_solves_is_found_again() {
    let mut store = empty();
    let text = session(&[5; 300]);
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
