//! csTimer's main export.

use serde_json::{Value, json};

use super::*;

const EXPORT: &str = include_str!("../fixtures/cstimer.txt");

fn described(file: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |solve: &Solve| {
        let mut text = format!("{} {}", solve.category.size, solve.time);
        if solve.dnf {
            text += " DNF";
        }
        if let Some(day) = solve.day {
            text += &format!(" {day} {}", solve.time_of_day.unwrap());
        }
        text
    };
    solves(&batch(file).unwrap()).iter().map(describe).collect()
}

fn session_names(store: &Store) -> Vec<String> {
    store.sessions().unwrap().into_iter().filter_map(|session| session.name).collect()
}

#[test]
fn sliding_sessions_are_read_and_the_others_counted() {
    assert_eq!(
        described(EXPORT),
        [
            "4x4 12345 2025-03-09 18:04:51",
            "4x4 14340 2025-03-09 18:05:30",
            "4x4 30500 DNF 2025-03-09 18:06:00",
            "3x3 4100",
        ]
    );
    let remark = batch(EXPORT).unwrap().remark().unwrap();
    assert_eq!(remark.to_string(), "1 session of another puzzle was left out");
    let mut store = empty();
    assert_eq!(counts(import(&mut store, EXPORT)), (4, 0));
    assert_eq!(counts(import(&mut store, EXPORT)), (0, 4));
    assert_eq!(session_names(&store), ["Soirée", "8"]);
}

#[test]
fn the_scrambles_decide_whatever_type_the_session_was_switched_to() {
    let sliding = json!([[0, 12_345], "D R2 D2 L U R2 U2 L", "", 1_741_543_491]);
    let cube = json!([[0, 9000], "R U2 F' D", "", 1_741_543_999]);
    let types = json!({ "1": { "opt": {} }, "2": { "opt": { "scrType": "15p" } } }).to_string();
    let properties = json!({ "sessionData": types });
    let export = json!({ "session1": [sliding], "session2": [cube], "properties": properties });

    assert_eq!(described(export.to_string()), ["4x4 12345 2025-03-09 18:04:51"]);
    assert_eq!(batch(export.to_string()).unwrap().sessions_left_out, 1);
}

#[test]
fn a_csv_file_and_the_main_export_are_the_same_solves_in_any_order_and_time_zone() {
    let folder = tempfile::tempdir().unwrap();
    let main_export = folder.path().join("export.txt");
    let rows = [(12_345, 0), (17_891, 47), (14_002, 85)]
        .map(|(time, second)| json!([[0, time], "0 1/3 2", "", 1_741_543_201 + second]));
    fs::write(&main_export, json!({ "session1": rows }).to_string()).unwrap();
    let csv = timer(&[
        ("12.34", "2025-03-09 18:00:01"),
        ("17.89", "2025-03-09 18:00:48"),
        ("14.00", "2025-03-09 18:01:26"),
    ]);

    for order in [[0, 1, 2], [2, 0, 1], [0, 2, 1]] {
        let mut store = empty();
        for kind in order {
            let file = match kind {
                0 => batch(&csv).unwrap(),
                1 => read(&main_export).unwrap(),
                _ => read_abroad(&main_export),
            };
            store.import(file, &mut |_| true).unwrap();
        }
        assert_eq!(times(&store, Scope::AllTime), [12_345, 17_891, 14_002], "{order:?}");
    }
}

#[test]
fn even_one_solve_from_a_csv_file_is_known_abroad_once_the_main_export_has_named_it() {
    let main_export = tempfile::NamedTempFile::new().unwrap();
    let row = json!([[0, 12_340], "0 1/3 2", "", 1_741_543_201]);
    fs::write(&main_export, json!({ "session1": [row] }).to_string()).unwrap();

    let mut store = empty();
    import(&mut store, &timer(&[("12.34", "2025-03-09 18:00:01")]));
    import_file(&mut store, &main_export);
    assert_eq!(store.import(read_abroad(&main_export), &mut |_| true).unwrap().id, None);
}

#[test]
fn other_spellings_of_the_file_read_the_same() {
    let export: Value = serde_json::from_str(EXPORT).unwrap();
    let members = export.as_object().unwrap().iter();
    let older: Value = members.map(|(name, value)| (name.clone(), value.to_string())).collect();
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(EXPORT.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let pretty = format!("\u{feff}\r\n{export:#}");
    for file in [older.to_string().as_bytes(), pretty.as_bytes(), &utf16] {
        assert_eq!(described(file), described(EXPORT));
    }
}

#[test]
fn a_bad_row_costs_only_itself_and_a_cut_file_says_so() {
    let mut export: Value = serde_json::from_str(EXPORT).unwrap();
    export["session2"][0][0] = json!([0, -5]);
    export["session2"][1][1] = json!("R U2 F' D");
    let read = batch(export.to_string()).unwrap();
    assert_eq!(solves(&read).len(), 2);
    assert_eq!(
        unread(&read),
        [
            "1: In the session “Soirée”: The solve is damaged, or of an unknown kind",
            "2: In the session “Soirée”: The scramble is of another puzzle",
        ]
    );
    assert_eq!(batch(&EXPORT[..100]).unwrap_err().to_string(), "The file is cut short");
    let edited = batch("{\"session1\":\n[],}").unwrap_err();
    assert_eq!(edited.to_string(), "The file is damaged at line 2, column 4");
}

#[test]
fn a_session_is_the_same_in_its_csv_file_and_in_a_later_export_from_abroad() {
    let mut store = empty();
    let folder = tempfile::tempdir().unwrap();
    import(&mut store, EXPORT);
    let csv = "No.;Time;Comment;Scramble;Date;P.1\n\
               1;12.34;good;D R2 D2 L U R2 U2 L;2025-03-09 18:04:51;12.34\n\
               2;14.34+;;D R;2025-03-09 18:05:30;12.34\n\
               3;DNF(30.50);;;2025-03-09 18:06:00;30.50";
    assert_eq!(counts(import(&mut store, csv)), (0, 3));

    let mut later: Value = serde_json::from_str(EXPORT).unwrap();
    later["session2"][0] = json!([[0, 11000], "", "", 1_741_543_400]);
    let file = folder.path().join("later.txt");
    fs::write(&file, later.to_string()).unwrap();
    assert_eq!(counts(store.import(read_abroad(&file), &mut |_| true).unwrap()), (1, 3));
    assert_eq!(session_names(&store), ["Soirée", "8"]);
}
