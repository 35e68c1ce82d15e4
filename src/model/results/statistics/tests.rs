use engine::average::Trim;
use engine::{Category, Marks, Registry, Solve};
use tempfile::TempDir;

use super::*;
use crate::model::preferences::key;
use crate::model::support::testing::{run, until};

fn solves(seconds: &[u64]) -> Vec<Solve> {
    let solve = |seconds| Solve { time: seconds * 1000, moves: Some(50), ..Solve::default() };
    seconds.iter().map(solve).collect()
}

async fn statistics_of(solves: Vec<Solve>) -> (Statistics, TempDir) {
    let (sources, folder) = Sources::temporary();
    sources.history.add_solves(solves).await;
    let statistics = Statistics::new(&sources);
    statistics.updater().until_ready().await;
    (statistics, folder)
}

/// Waits for a report on `count` solves.
async fn report_of(statistics: &Statistics, count: usize) -> Report {
    until(|| statistics.report().count == count).await;
    statistics.report()
}

fn headlines(report: &Report) -> Vec<String> {
    report.headlines.iter().map(|each| format!("{} {}", each.name, each.figure)).collect()
}

#[test]
fn practice_does_not_count() {
    run(async {
        let marks = Marks { practice: true, ..Marks::default() };
        let (statistics, _folder) = statistics_of(vec![Solve { marks, ..Solve::default() }]).await;
        assert_eq!(statistics.state(), State::OnlyPractice);
        statistics.sources().history.add_solves(solves(&[9])).await;
        report_of(&statistics, 1).await;
        assert_eq!(statistics.state(), State::Figures);
    });
}

#[test]
fn the_large_figures_grow_with_the_session() {
    run(async {
        let (statistics, _folder) = statistics_of(solves(&[9])).await;
        let history = statistics.sources().history;
        assert_eq!(
            headlines(&statistics.report()),
            ["Best time 0:09.0", "Fewest moves 50", "Solves 1"]
        );
        assert!(!statistics.scopes().is_worth_choosing);

        history.add_solves(solves(&[20, 60])).await;
        assert_eq!(
            headlines(&report_of(&statistics, 3).await)[1],
            "Average without best and worst 0:20.0"
        );
        history.add_solves(solves(&[10; 30])).await;
        assert_eq!(headlines(&report_of(&statistics, 33).await)[1], "Average of 12 0:10.0");
    });
}

#[test]
fn sessions_are_renamed_started_revisited_and_continued() {
    run(async {
        let (statistics, _folder) = statistics_of(solves(&[9, 8])).await;
        let sources = statistics.sources();
        let monday = statistics.scopes().session().unwrap().id;
        sessions::rename(&sources, monday, "Monday".to_owned()).await;
        until(|| statistics.scopes().labels() == ["This Session: Monday", "All Time"]).await;

        statistics.clone().start_session(NaiveDate::default()).await;
        until(|| statistics.state() == State::EmptySession).await;
        assert!(statistics.scopes().labels()[2].starts_with("Monday · "));

        statistics.choose_scope(Scope::Session(monday));
        report_of(&statistics, 2).await;
        statistics.clone().resume_session().await;
        until(|| statistics.scope() == Scope::CurrentSession).await;
        assert_eq!(statistics.scopes().labels()[0], "This Session: Monday");
        sources.history.add_solves(solves(&[7])).await;
        report_of(&statistics, 3).await;
    });
}

#[test]
fn all_time_shows_while_the_session_has_nothing() {
    run(async {
        let (statistics, _folder) = statistics_of(solves(&[9, 8])).await;
        let sources = statistics.sources();
        sessions::start(&sources, NaiveDate::default()).await;
        until(|| statistics.scope() == Scope::AllTime).await;
        assert_eq!(statistics.state(), State::Figures);

        sources.history.add_solves(solves(&[7])).await;
        report_of(&statistics, 1).await;
    });
}

#[test]
fn the_best_ever_lies_within_one_session_in_every_scope() {
    run(async {
        // The five quick solves are in a row in their session, but another session interrupts them.
        let (statistics, _folder) = statistics_of(solves(&[10, 10, 10])).await;
        let history = statistics.sources().history;
        let first = statistics.scopes().session().unwrap().id;
        statistics.clone().start_session(NaiveDate::default()).await;
        history.add_solves(solves(&[40, 40])).await;
        history.write(move |store| store.resume_session(first)).await.unwrap();
        history.add_solves(solves(&[10, 10])).await;

        assert_eq!(report_of(&statistics, 5).await.averages[0].best.unwrap().time, 10_000);
        statistics.choose_scope(Scope::AllTime);
        assert_eq!(report_of(&statistics, 7).await.averages[0].best.unwrap().time, 10_000);
    });
}

#[test]
fn averages_follow_the_preferred_trim() {
    run(async {
        let seconds = [[10; 19].as_slice(), &[200, 200]].concat();
        let (statistics, _folder) = statistics_of(solves(&seconds)).await;
        let overall = || statistics.report().overall.unwrap().figures().unwrap().time;
        assert_eq!(overall(), 20_000);
        statistics.sources().preferences.set(key::AVERAGE_TRIM, Trim::FivePercent);
        until(|| overall() == 10_000).await;
    });
}

#[test]
fn charts_of_moves_leave_out_solves_without_moves() {
    run(async {
        let mode = Registry::default().mode("fewest-moves").unwrap();
        let category = Category { mode, ..Category::default() };
        let with_moves = |moves| Solve { category, time: 9000, moves, ..Solve::default() };
        let (statistics, _folder) =
            statistics_of([None, Some(60), Some(50)].map(with_moves).into()).await;
        statistics.sources().filter.set_category(category);

        let Report { timeline, histogram, .. } = report_of(&statistics, 3).await;
        assert_eq!(timeline.bests, [(0, 60.0), (1, 50.0)]);
        assert_eq!(timeline.range, (50, 60));
        assert_eq!(histogram.counts.iter().sum::<usize>(), 2);
        assert_eq!(histogram.outliers, 0);
    });
}
