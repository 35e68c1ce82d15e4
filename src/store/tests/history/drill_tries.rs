use quinze_store::{Award, DrillOrigin, DrillTry};

use crate::*;

const DRILL: &str = "classic 3x3-9 :1,2,3";

fn drill_try(date: &str, moves: u32) -> DrillTry {
    DrillTry {
        drill: DRILL.to_owned(),
        at: noon(date) + TimeDelta::milliseconds(250),
        start: "8 7 6/1 0 2/5 3 4".to_owned(),
        moves,
        par: 14,
        helped: false,
        repeated: false,
        origin: None,
    }
}

#[test]
fn tries_come_back_whole_from_a_backup_once_and_leave_with_its_undo() {
    let origin = DrillOrigin { day: Some(day("2025-03-01")), time: 61_000, moves: 40 };
    let own = DrillTry {
        helped: true,
        repeated: true,
        origin: Some(origin),
        ..drill_try("2025-03-08", 20)
    };
    let mut there = empty();
    there.add_drill_try(&own).unwrap();
    there.add_drill_try(&DrillTry { drill: "another".to_owned(), ..own.clone() }).unwrap();
    let backup = export(&there, Content::Backup);

    let mut here = empty();
    let later = drill_try("2025-03-09", 16);
    here.add_drill_try(&later).unwrap();
    let first_import = import(&mut here, &backup).id;
    assert!(first_import.is_some());
    assert_eq!(import(&mut here, &backup).id, None);
    assert_eq!(here.drill_tries(DRILL).unwrap(), [own, later.clone()]);

    here.undo_import(first_import, &mut |_| true).unwrap();
    assert_eq!(here.drill_tries(DRILL).unwrap(), [later]);
}

#[test]
fn a_backup_names_both_its_stars_and_its_tries() {
    let mut store = empty();
    store.add_drill_try(&drill_try("2025-03-08", 20)).unwrap();
    store.add_awards(&[Award { puzzle: 1, stars: 3 }]).unwrap();
    let remark = batch(export(&store, Content::Backup)).unwrap().remark().unwrap().to_string();
    assert!(remark.contains("3 stars") && remark.contains("1 try"), "{remark}");
}

#[test]
fn a_bad_try_is_reported_by_line_and_costs_nothing_else() {
    let mut store = empty();
    store.add_drill_try(&drill_try("2025-03-08", 20)).unwrap();
    store.add_drill_try(&drill_try("2025-03-09", 16)).unwrap();
    let backup = export(&store, Content::Backup).replace("\"moves\":20", "\"moves\":-1");

    let batch = batch(backup).unwrap();
    assert_eq!(unread(&batch), ["5: A try at a drill cannot be read"]);
    let mut restored = empty();
    restored.import(batch, &mut |_| true).unwrap();
    assert_eq!(restored.drill_tries(DRILL).unwrap(), [drill_try("2025-03-09", 16)]);
}

#[test]
fn tries_alone_are_worth_an_automatic_backup() {
    let folder = tempfile::tempdir().unwrap();
    open(&folder).add_drill_try(&drill_try("2025-03-09", 16)).unwrap();
    open(&folder).back_up_if_due(day("2025-03-09")).unwrap();
    fs::remove_file(database(&folder).file()).unwrap();

    let mut store = open(&folder);
    let offer = store.offered_backup().unwrap().unwrap();
    import_file(&mut store, offer.path);
    assert_eq!(store.drill_tries(DRILL).unwrap(), [drill_try("2025-03-09", 16)]);
}
