use engine::{Category, Device, Marks, Registry, Solve, TimeFormat};
use tempfile::TempDir;

use super::*;
use crate::i18n::NO_VALUE;
use crate::model::support::testing::{run, until};

fn solve(seconds: u64, moves: u32) -> Solve {
    Solve { time: seconds * 1000, moves: Some(moves), ..Solve::default() }
}

fn untimed() -> Category {
    Category { mode: Registry::default().mode("fewest-moves").unwrap(), ..Category::default() }
}

async fn records_of(solves: impl IntoIterator<Item = Solve>) -> (Records, TempDir) {
    let (sources, folder) = Sources::temporary();
    sources.history.add_solves(solves).await;
    let records = Records::new(&sources);
    records.updater().until_ready().await;
    (records, folder)
}

fn listed(records: &Records) -> Vec<Record> {
    (0..records.n_items()).filter_map(|position| records.slot(position).record()).collect()
}

fn times(records: &Records) -> Vec<String> {
    listed(records).into_iter().map(|record| record.time).collect()
}

#[test]
fn solves_are_ranked_by_the_chosen_figure_and_practice_has_no_place() {
    run(async {
        let practice = Solve { marks: Marks { practice: true, ..Marks::default() }, ..solve(1, 5) };
        let (records, _folder) = records_of([solve(9, 30), solve(8, 40), practice]).await;
        let rows: Vec<_> =
            listed(&records).into_iter().map(|row| [row.place, row.moves, row.marks]).collect();
        assert_eq!(rows, [["1", "40", ""], ["2", "30", ""], [NO_VALUE, "5", "Latest · Practice"]]);
        assert!(records.has_latest());
        assert_eq!(records.position_of_latest().await, Some(2));

        let first = records.slot(0);
        records.set_sort(Sort::Moves);
        records.sources().preferences.set(key::TIME_FORMAT, TimeFormat::Seconds);
        until(|| first.record().unwrap().time == "9.000").await;
        records.set_sort(Sort::Tps);
        until(|| first.record().unwrap().tps == "5.000").await;
        records.sources().filter.set_device(Some(Device::Touch));
        until(|| !records.has_solves()).await;
    });
}

#[test]
fn two_times_that_differ_never_read_alike() {
    run(async {
        let timed = |time| Solve { time, ..Solve::default() };
        let (records, _folder) = records_of([2310, 2310, 2450].map(timed)).await;
        assert_eq!(times(&records), ["0:02.3", "0:02.3", "0:02.4"]);
        records.sources().history.add_solves([timed(2388)]).await;
        until(|| times(&records) == ["0:02.310", "0:02.310", "0:02.388", "0:02.450"]).await;
    });
}

#[test]
fn the_chosen_sort_lasts_until_a_mode_ranks_by_another_figure_or_its_column_is_hidden() {
    run(async {
        let (records, _folder) = records_of([]).await;
        let filter = records.sources().filter;
        records.set_sort(Sort::Moves);
        filter.set_category(Category { picture: true, ..Category::default() });
        assert_eq!(records.sort(), Sort::Moves);

        records.set_sort(Sort::Time);
        filter.set_category(untimed());
        assert_eq!(records.sort(), Sort::Moves);
        filter.set_category(Category::default());
        assert_eq!(records.sort(), Sort::Time);

        records.set_shows_tps(true);
        records.set_sort(Sort::Tps);
        records.set_shows_tps(false);
        assert_eq!(records.sort(), Sort::Time);
    });
}

#[test]
fn the_filter_offers_what_was_played_and_a_game_without_a_clock_has_no_time() {
    run(async {
        let (records, _folder) = records_of([Solve { category: untimed(), ..solve(9, 30) }]).await;
        let filter = records.sources().filter;
        assert!(!records.has_solves());
        assert_eq!(filter.choices(), [untimed(), Category::default()]);

        filter.show_one_of(&[untimed(), Category::default()]);
        assert_eq!(filter.category(), Category::default());
        filter.show_one_of(&[untimed()]);
        until(|| times(&records) == [NO_VALUE]).await;
    });
}

#[test]
fn only_the_part_that_is_looked_at_stays_in_memory() {
    run(async {
        let (records, _folder) = records_of((1..=300).map(|n| solve(n.into(), n))).await;
        let has_read_the_end = || records.imp().ranking.borrow().as_ref().unwrap().has_read(299);
        assert!(!has_read_the_end());

        let last = records.slot(299);
        until(|| last.record().is_some_and(|record| record.moves == "300")).await;
        drop(last);
        records.set_sort(Sort::Moves);
        until(|| !has_read_the_end()).await;
    });
}

#[test]
fn a_hidden_list_catches_up_when_it_is_shown() {
    run(async {
        let (records, _folder) = records_of([solve(9, 30)]).await;
        let history = records.sources().history;
        records.updater().set_active(false);
        history.add_solves([solve(8, 40)]).await;
        // Reads take turns, so any load would have ended before these do.
        for _ in 0..2 {
            history.read(|_| Ok(())).await.unwrap();
        }
        assert_eq!(records.n_items(), 1);

        records.updater().set_active(true);
        until(|| times(&records) == ["0:08.0", "0:09.0"]).await;
    });
}
