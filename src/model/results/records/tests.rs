use engine::{Marks, Registry, Solve};
use tempfile::TempDir;

use super::*;
use crate::i18n::NO_VALUE;
use crate::model::Messages;
use crate::model::support::messages::Post;
use crate::model::support::testing::{run, until};

fn solve(seconds: u64, moves: u32) -> Solve {
    Solve { time: seconds * 1000, moves: Some(moves), ..Solve::default() }
}

fn untimed() -> Category {
    Category { mode: Registry::default().mode("fewest-moves").unwrap(), ..Category::default() }
}

async fn records_of(solves: impl IntoIterator<Item = Solve>) -> (Records, Preferences, TempDir) {
    let ((history, folder), preferences) = (History::temporary(), Preferences::in_memory());
    history.add_solves(solves).await;
    let records = Records::new(&history, &Filter::default(), &preferences);
    records.set_active(true);
    until(|| records.state() != State::Loading).await;
    (records, preferences, folder)
}

fn listed(records: &Records) -> Vec<Record> {
    (0..records.n_items()).filter_map(|position| records.slot(position).record()).collect()
}

async fn until_moves(records: &Records, moves: &[&str]) {
    until(|| listed(records).iter().map(|record| &record.moves).eq(moves)).await;
}

#[test]
fn solves_are_ranked_by_the_chosen_figure_and_practice_has_no_place() {
    run(async {
        let practice = Solve { marks: Marks { practice: true, ..Marks::default() }, ..solve(1, 5) };
        let (records, preferences, _folder) =
            records_of([solve(9, 30), solve(8, 40), practice]).await;
        let rows: Vec<_> =
            listed(&records).into_iter().map(|r| [r.place, r.moves, r.marks]).collect();
        assert_eq!(rows, [["1", "40", ""], ["2", "30", ""], [NO_VALUE, "5", "Latest · Practice"]]);
        assert_eq!((records.has_latest(), records.position_of_latest().await), (true, Some(2)));

        let first = records.slot(0);
        records.set_sort(Sort::Moves);
        preferences.set(key::TIME_FORMAT, TimeFormat::Seconds);
        until(|| first.record().unwrap().time == "9.000").await;
        records.set_sort(Sort::Tps);
        until(|| first.record().unwrap().tps.as_deref() == Some("5.000")).await;
        records.filter().set_device(Some(engine::Device::Touch));
        until(|| records.state() == State::Empty).await;
    });
}

#[test]
fn the_chosen_sort_lasts_until_a_mode_ranks_by_another_figure() {
    run(async {
        let (records, _, _folder) = records_of([]).await;
        records.set_sort(Sort::Moves);
        records.filter().set_category(Category { picture: true, ..Category::default() });
        assert_eq!(records.sort(), Sort::Moves);
        records.set_sort(Sort::Time);
        records.filter().set_category(untimed());
        assert_eq!(records.sort(), Sort::Moves);
        records.filter().set_category(Category::default());
        assert_eq!(records.sort(), Sort::Time);
    });
}

#[test]
fn an_empty_category_names_those_that_have_solves() {
    run(async {
        let (records, _, _folder) =
            records_of([Solve { category: untimed(), ..solve(9, 30) }]).await;
        assert_eq!(
            (records.state(), records.other_categories()),
            (State::Empty, vec![(untimed(), 1)])
        );
        records.filter().show_one_of(&[untimed(), Category::default()]);
        assert_eq!(records.filter().category(), Category::default());
        records.filter().show_one_of(&[untimed()]);
        until(|| records.state() == State::Ranking).await;
        assert_eq!(listed(&records)[0].time, NO_VALUE);
    });
}

#[test]
fn only_the_part_that_is_looked_at_stays_in_memory() {
    run(async {
        let (records, _, _folder) = records_of((1..=300).map(|n| solve(n.into(), n))).await;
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
        let (records, _, _folder) = records_of([solve(9, 30)]).await;
        records.set_active(false);
        records.history().add_solves([solve(8, 40)]).await;
        for _ in 0..2 {
            records.history().read(|_| Ok(())).await.unwrap();
        }
        assert_eq!(records.n_items(), 1);
        records.set_active(true);
        until_moves(&records, &["40", "30"]).await;
    });
}

#[test]
fn one_offer_brings_back_all_that_was_deleted_while_it_showed() {
    run(async {
        let (records, _, _folder) = records_of([solve(1, 10), solve(2, 20), solve(3, 30)]).await;
        let (messages, rows) = (Messages::default(), listed(&records));
        let deletions = Deletions::new(&records.history(), &messages);
        deletions.clone().delete(rows[0].id).await;
        deletions.clone().delete(rows[1].id).await;
        until_moves(&records, &["30"]).await;
        let [Post::Offer(_), Post::Withdraw(_), Post::Offer(offer)] = &messages.take()[..] else {
            panic!("the second offer should replace the first");
        };
        assert_eq!(offer.text, "2 solves deleted");
        (offer.accept)();
        until_moves(&records, &["10", "20", "30"]).await;
    });
}

#[test]
fn undo_outlasts_its_offer_but_reaches_no_further_back() {
    run(async {
        let (records, _, _folder) = records_of([solve(1, 10), solve(2, 20)]).await;
        let messages = Messages::default();
        let deletions = Deletions::new(&records.history(), &messages);
        for record in listed(&records) {
            deletions.clone().delete(record.id).await;
            drop(messages.take());
        }
        until(|| records.state() == State::Empty).await;
        deletions.undo().await;
        until_moves(&records, &["20"]).await;
    });
}
