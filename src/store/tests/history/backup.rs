use std::fs;

use crate::*;

const BACKUP_1: &str = include_str!("../fixtures/backup-1.json");
const DATABASES: [&[u8]; 2] =
    [include_bytes!("../fixtures/history-1.db"), include_bytes!("../fixtures/history-2.db")];

#[test]
fn the_first_version_of_the_backup_is_read() {
    let mut store = empty();
    assert_eq!(counts(import(&mut store, BACKUP_1)), (4, 0));
    assert_eq!(export(&store, Content::Backup), BACKUP_1);
}

#[test]
fn every_version_of_the_database_opens() {
    for database in DATABASES {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("history.db");
        fs::write(&path, database).unwrap();
        let mut as_a_backup = empty();
        let batch = read(&Input::load(&path).unwrap()).unwrap();
        as_a_backup.import(batch, &mut |_| true).unwrap();

        for mut store in [Store::open(folder.path()).unwrap(), as_a_backup] {
            assert_eq!(export(&store, Content::Backup), BACKUP_1);
            assert_eq!(times(&store, Scope::CurrentSession), [1250]);
            play(&mut store, 500, 2);
            assert_eq!(times(&store, Scope::CurrentSession), [1250, 500]);
        }
    }
}

#[test]
fn backups_join_two_computers_histories() {
    let (mut here, mut there) = (empty(), empty());
    for store in [&mut here, &mut there] {
        import(store, &file(RECORDS, &["1.000;9;2021-05-01"]));
    }
    play(&mut here, 2000, 2);
    let an_hour_later = noon("2025-03-09") + chrono::TimeDelta::hours(1);
    there.add(&solve(2000, 2), an_hour_later).unwrap();

    assert_eq!(counts(import(&mut here, &export(&there, Content::Backup))), (1, 1));
    assert_eq!(counts(import(&mut there, &export(&here, Content::Backup))), (1, 2));
    for store in [&here, &there] {
        assert_eq!(times(store, Scope::AllTime), [1000, 2000, 2000]);
        assert_eq!(times(store, Scope::CurrentSession), [2000]);
    }
}

#[test]
fn a_backup_gives_its_moves_to_a_solve_that_came_by_csv() {
    let (mut here, mut there) = (empty(), empty());
    play(&mut there, 2000, 2);
    import(&mut here, &export(&there, Content::Records));
    let before = export(&here, Content::Backup);
    assert_eq!(counts(import(&mut here, &export(&there, Content::Backup))), (0, 1));
    assert_eq!(here.recordings(category(), Scope::AllTime, 9).unwrap(), [solve(2000, 2).puzzles]);
    here.undo_import(None, &mut |_| true).unwrap();
    assert_eq!(export(&here, Content::Backup), before);
}

#[test]
fn a_bad_solve_is_reported_by_line_and_costs_no_other() {
    for (good, bad, reason) in [
        ("\"spiral\"", "\"zigzag\"", "Unknown game type"),
        ("\"time_ms\":40619", "\"time_ms\":-1", "cannot be read"),
        ("\"time_ms\":40619", "\"time_ms\":18446744073709551615", "impossibly long"),
        ("\"width\":5", "\"width\":21", "outside the limits"),
        ("\"moves\":127", "\"moves\":0", "“0” is not valid"),
        ("2021-05-01", "+99999-05-01", "in the future"),
        ("2021-05-01", "1969-05-01", "not a date"),
    ] {
        let batch = batch(&BACKUP_1.replace(good, bad)).unwrap();
        assert_eq!((batch.solves().count(), batch.unread[0].line), (3, 7));
        assert!(batch.unread[0].reason.to_string().contains(reason), "{:?}", batch.unread);
    }
}

#[test]
fn a_cut_newer_or_foreign_file_is_refused() {
    let refusal = |text: &str| batch(text).unwrap_err().to_string();
    assert!(refusal(&BACKUP_1[..BACKUP_1.len() - 20]).contains("damaged at line 10"));
    assert!(
        refusal(&BACKUP_1.replace("\"version\":1", "\"version\":2"))
            .starts_with("The file comes from a newer")
    );
    assert!(refusal("{\"name\": \"something else\"}").contains("no Quinze backup"));
}

#[test]
fn a_solve_must_agree_with_its_recording() {
    for (good, bad) in [("\"moves\":2,", "\"moves\":3,"), ("[0,1250]", "[0,99000]")] {
        let batch = batch(&BACKUP_1.replace(good, bad)).unwrap();
        assert_eq!((batch.solves().count(), batch.unread[0].line), (3, 9));
        assert!(batch.unread[0].reason.to_string().contains("do not fit its replay"));
    }
}

#[test]
fn games_from_15puzzle_uk_come_back_from_a_backup() {
    let games = "?game_id=a,2025-03-09 18:04:51,1,1.4,2,1.429,1 2 3/4 5 6/0 7 8,2,L2\n\
        ?game_id=b,2025-03-09 18:05:51,1,1.4,9,6.429,1 2 3/4 5 6/0 7 8,2,L2\n";
    let (mut here, mut there) = (empty(), empty());
    import(&mut here, games);
    let backup = export(&here, Content::Backup);
    assert_eq!(backup.matches("move_times_ms").count(), 1);
    assert_eq!(counts(import(&mut there, &backup)), (2, 0));
    assert_eq!(export(&there, Content::Backup), backup);
}
