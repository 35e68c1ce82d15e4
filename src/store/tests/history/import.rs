use quinze_store::formats::names::Language;

use crate::*;

#[test]
fn rows_are_matched_one_to_one() {
    let mut store = empty();
    let row = "1.000;9;2021-05-01";
    assert_eq!(counts(import(&mut store, &file(RECORDS, &[row, row]))), (2, 0));
    let again = import(&mut store, &file(RECORDS, &[row, row]));
    assert_eq!((counts(again), again.id), ((0, 2), None));
    let more = file(RECORDS, &[row, row, row, "1.000;9;2021-05-02"]);
    assert_eq!(counts(store.dry_run(batch(&more).unwrap()).unwrap()), (2, 2));
    assert_eq!(counts(import(&mut store, &more)), (2, 2));
    assert_eq!(store.sessions().unwrap(), []);
}

#[test]
fn a_session_and_its_records_are_the_same_solves_in_either_order() {
    let records =
        file(RECORDS, &["1.000;9;2021-05-01", "2.000;8;2021-05-02", "4.000;8;2021-05-02"]);
    let session = file(SESSION, &["3.000;6;2.000", "2.000;8;4.000", "4.000;8;2.000"]);
    for files in [[&records, &session], [&session, &records]] {
        let mut store = empty();
        import(&mut store, files[0]);
        let before = export(&store, Content::Backup);
        let second = import(&mut store, files[1]);
        assert_eq!(counts(second), (1, 2));
        assert_eq!(export(&store, Content::Session(None)), session);
        assert!(export(&store, Content::Records).contains("2.000;8;2021-05-02"));
        assert_eq!(store.sessions().unwrap()[0].name.as_deref(), Some("evening"));
        assert_eq!(files.map(|text| import(&mut store, text).id), [None, None]);

        assert_eq!(store.undo_import(second.id, &mut |_| true).unwrap().unwrap().removed, 1);
        assert_eq!(export(&store, Content::Backup), before);
    }
}

#[test]
fn a_later_export_of_a_session_continues_it() {
    let mut store = empty();
    import(&mut store, &file(SESSION, &["3.000;6;2.000"]));
    import(&mut store, &file(SESSION, &["3.000;6;2.000", "2.000;8;4.000"]));
    assert_eq!(store.sessions().unwrap().len(), 1);
    assert_eq!(times(&store, Scope::CurrentSession), [3000, 2000]);
}

#[test]
fn an_imported_session_and_the_players_stay_apart() {
    let mut store = empty();
    import(&mut store, &file(SESSION, &["3.000;6;2.000"]));
    play(&mut store, 1000, 5);
    import(&mut store, &file(SESSION, &["4.000;8;2.000"]));
    assert_eq!(times(&store, Scope::CurrentSession), [1000]);
    assert_eq!(store.sessions().unwrap().len(), 3);
}

#[test]
fn every_export_survives_a_round_trip() {
    let mut store = empty();
    import(&mut store, &file(RECORDS, &["61.001;9;2021-05-01"]));
    import(&mut store, &file(SESSION, &["3.000;6;2.000"]));
    for time in [0, 7, 3_600_000] {
        play(&mut store, time, 2);
    }

    for content in [Content::Records, Content::Session(None), Content::Backup] {
        let text = export(&store, content);
        let mut other = empty();
        import(&mut other, &text);
        assert_eq!(export(&other, content), text);
        assert_eq!(import(&mut other, &text).id, None);
        assert_eq!(import(&mut store, &text).id, None);
    }
}

#[test]
fn the_android_app_gets_its_own_spelling_and_no_undated_row() {
    let mut store = empty();
    play(&mut store, 40_619, 127);
    import(&mut store, &file(SESSION, &["3.000;6;2.000"]));
    let spelling = Spelling { dates: Some("dd.MM.yy".parse().unwrap()), names: Language::Russian };
    let mut bytes = Vec::new();
    let done = store.export(Content::Records, &spelling, &mut bytes, &mut |_| true);
    assert_eq!(done.map(|done| (done.solves, done.left_out)).unwrap(), (1, 1));
    assert_eq!(
        String::from_utf8(bytes).unwrap(),
        "тип;сложный режим;ширина;высота;время;ходы;дата\nклассика;0;2;2;40.619;127;09.03.25\n"
    );
}

#[test]
fn imports_are_undone_last_first_and_spare_played_solves() {
    let mut store = empty();
    let first = import(&mut store, &file(RECORDS, &["1.000;9;2021-05-01"]));
    let second = import(&mut store, &file(SESSION, &["2.000;8;4.000"]));
    store.resume_session(store.sessions().unwrap()[0].id).unwrap();
    play(&mut store, 3000, 5);
    assert!(matches!(store.undo_import(first.id, &mut |_| true), Err(Error::Refused(_))));
    assert!(store.undo_import(second.id, &mut |_| true).unwrap().is_some());
    assert_eq!(store.undo_import(second.id, &mut |_| true).unwrap(), None);
    assert!(store.undo_import(None, &mut |_| true).unwrap().is_some());
    assert_eq!(store.undo_import(None, &mut |_| true).unwrap(), None);
    assert_eq!(times(&store, Scope::AllTime), [3000]);
    assert_eq!(times(&store, Scope::CurrentSession), [3000]);
}

#[test]
fn a_large_import_cancelled_at_any_point_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    let indexes = || -> u32 {
        let db = raw(&folder);
        let query =
            "SELECT count(*) FROM sqlite_schema WHERE tbl_name = 'solves' AND type != 'table'";
        db.query_row(query, [], |row| row.get(0)).unwrap()
    };
    let text = many_records(3000);
    for point in [0.0, 0.3, 0.7] {
        let result = store.import(batch(&text).unwrap(), &mut |done| done < point);
        assert!(matches!(result, Err(Error::Cancelled)));
        assert_eq!((store.solve_count().unwrap(), indexes()), (0, 5));
    }
    assert_eq!((import(&mut store, &text).added, indexes()), (3000, 5));
}

#[test]
fn a_file_without_solves_or_past_a_limit_is_refused() {
    let refusal = |text: String| batch(text).unwrap_err().to_string();
    assert!(refusal("name,age\nAda,36".to_owned()).starts_with("Quinze found no solves"));
    assert_eq!(
        refusal(many_records(3) + &"1\n".repeat(100_001)),
        "More than 100,000 rows are unreadable, starting with line 5: \
         The row has 1 cell instead of 7"
    );

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(quinze_store::formats::MAX_FILE_BYTES + 1).unwrap();
    assert!(read(&huge).unwrap_err().to_string().contains("limit of 256 MiB"));
}

#[test]
fn the_progress_of_reading_rises_to_one_and_can_cancel() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, many_records(9000)).unwrap();
    let input = Input::load(file.path()).unwrap();
    let run = |progress: &mut dyn FnMut(f64) -> bool| {
        Batch::read(&input, &options(), &Registry::default(), progress)
    };

    let mut reports = Vec::new();
    let read = run(&mut |done| {
        reports.push(done);
        true
    });
    assert_eq!(solves(&read.unwrap()).len(), 9000);
    assert!(reports.len() > 4 && reports.is_sorted() && reports.last() == Some(&1.0));
    assert!(matches!(run(&mut |done| done < 0.5), Err(Error::Cancelled)));
}

#[test]
fn undo_after_an_import_that_added_nothing_removes_nothing() {
    let mut store = empty();
    let text = many_records(5);
    for _ in 0..3 {
        import(&mut store, &text);
    }
    assert_eq!(store.undo_import(None, &mut |_| true).unwrap().unwrap().removed, 0);
    assert_eq!(store.solve_count().unwrap(), 5);
}

#[test]
fn what_undo_removes_outlasts_the_rotation_of_backups() {
    let mut other = empty();
    for time in 1..=3 {
        play(&mut other, time, 2);
    }
    let backup = export(&other, Content::Backup);

    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    import(&mut store, &backup);
    let kept = store.undo_import(None, &mut |_| true).unwrap().unwrap().kept.unwrap();
    play(&mut store, 9, 2);
    for n in 1..=5 {
        store.back_up_if_due(day(&format!("2025-04-0{n}"))).unwrap();
    }

    assert_eq!(fs::read_to_string(&kept).unwrap(), backup);
    assert_eq!(counts(import_file(&mut store, kept)), (3, 0));
}

#[test]
fn an_undo_that_can_leave_no_way_back_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder);
    import(&mut store, &many_records(5));
    fs::write(folder.path().join("backups"), "a file in the folder's place").unwrap();
    assert!(store.undo_import(None, &mut |_| true).is_err());
    assert_eq!(store.solve_count().unwrap(), 5);
}
