use quinze_store::Error;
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
    let records = file(RECORDS, &["1.000;9;2021-05-01", "2.000;8;2021-05-02"]);
    let session = file(SESSION, &["3.000;6;2.000", "2.000;8;4.000"]);
    for files in [[&records, &session], [&session, &records]] {
        let mut store = empty();
        import(&mut store, files[0]);
        let before = export(&store, Content::Backup);
        assert_eq!(counts(import(&mut store, files[1])), (1, 1));
        assert_eq!(export(&store, Content::Session(None)), session);
        assert!(export(&store, Content::Records).contains("2.000;8;2021-05-02"));
        assert_eq!(store.sessions().unwrap()[0].name.as_deref(), Some("evening"));
        assert_eq!(files.map(|text| import(&mut store, text).id), [None, None]);

        assert_eq!(store.undo_import(None, &mut |_| true).unwrap().unwrap().removed, 1);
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
    [0, 7, 3_600_000].into_iter().for_each(|time| _ = play(&mut store, time, 2));
    for content in [Content::Records, Content::Session(None), Content::Backup] {
        let (text, mut other) = (export(&store, content), empty());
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
    let (mut bytes, registry) = (Vec::new(), Registry::default());
    let done = store.export(Content::Records, &spelling, &registry, &mut bytes, &mut |_| true);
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
    let mut store = Store::open(folder.path()).unwrap();
    let indexes = || -> u32 {
        let db = rusqlite::Connection::open(folder.path().join("history.db")).unwrap();
        let query =
            "SELECT count(*) FROM sqlite_schema WHERE tbl_name = 'solves' AND type != 'table'";
        db.query_row(query, [], |row| row.get(0)).unwrap()
    };
    let text = many_records(3000);
    for point in [0.0, 0.2, 0.7] {
        let result = store.import(batch(&text).unwrap(), &mut |done| done < point);
        assert!(matches!(result, Err(Error::Cancelled)));
        assert_eq!((store.solve_count().unwrap(), indexes()), (0, 6));
    }
    assert_eq!((import(&mut store, &text).added, indexes()), (3000, 6));
}
