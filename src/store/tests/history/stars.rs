use quinze_store::Award;

use crate::*;

fn win(store: &mut Store, results: &[(u32, u8)]) {
    for &(puzzle, stars) in results {
        store.add_awards(&[Award { puzzle, stars }]).unwrap();
    }
}

fn stars(store: &Store) -> Vec<(u32, u8)> {
    store.awards().unwrap().iter().map(|award| (award.puzzle, award.stars)).collect()
}

#[test]
fn an_import_keeps_the_better_result_and_its_undo_keeps_what_was_won_here() {
    let mut here = empty();
    let mut there = empty();
    win(&mut here, &[(1, 3), (1, 2), (2, 1)]);
    win(&mut there, &[(1, 1), (2, 3), (3, 3), (500, 2)]);
    let backup = export(&there, Content::Backup);

    assert!(import(&mut here, &backup).id.is_some());
    assert_eq!(stars(&here), [(1, 3), (2, 3), (3, 3), (500, 2)]);

    win(&mut here, &[(3, 2)]);
    here.undo_import(None, &mut |_| true).unwrap();
    assert_eq!(stars(&here), [(1, 3), (2, 1), (3, 2)]);
}

#[test]
fn a_second_import_of_the_same_stars_changes_nothing() {
    let mut store = empty();
    win(&mut store, &[(1, 3)]);
    let backup = export(&store, Content::Backup);
    assert_eq!(import(&mut store, &backup).id, None);
}

#[test]
fn bad_stars_are_reported_by_line_and_cost_nothing_else() {
    let mut store = empty();
    win(&mut store, &[(1, 2), (2, 3)]);
    play(&mut store, 1000, 2);
    let backup = export(&store, Content::Backup);

    for bad in ["\"stars\":4", "\"stars\":0", "\"stars\":\"{["] {
        let batch = batch(backup.replace("\"stars\":2", bad)).unwrap();
        assert_eq!(unread(&batch), ["6: The stars of a puzzle cannot be read"]);

        let mut restored = empty();
        assert_eq!(restored.import(batch, &mut |_| true).unwrap().added, 1);
        assert_eq!(stars(&restored), [(2, 3)]);
    }
}

#[test]
fn stars_alone_are_worth_an_automatic_backup() {
    let folder = tempfile::tempdir().unwrap();
    win(&mut open(&folder), &[(1, 3)]);
    open(&folder).back_up_if_due(day("2025-03-09")).unwrap();
    fs::remove_file(database(&folder).file()).unwrap();

    let mut store = open(&folder);
    let offer = store.offered_backup().unwrap().unwrap();
    import_file(&mut store, offer.path);
    assert_eq!(stars(&store), [(1, 3)]);
}
