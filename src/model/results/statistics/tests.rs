use engine::{Category, Marks, Registry, Solve};
use tempfile::TempDir;

use super::*;
use crate::model::support::testing::{run, until};

fn solves(seconds: &[u64]) -> Vec<Solve> {
    seconds.iter().map(|s| Solve { time: s * 1000, moves: Some(50), ..Solve::default() }).collect()
}

async fn statistics_of(solves: Vec<Solve>) -> (Statistics, Preferences, TempDir) {
    let ((history, folder), preferences) = (History::temporary(), Preferences::in_memory());
    history.add_solves(solves).await;
    let statistics =
        Statistics::new(&history, &Filter::default(), &preferences, &Messages::default());
    statistics.set_active(true);
    until(|| statistics.state() != State::Loading).await;
    (statistics, preferences, folder)
}

async fn report_of(statistics: &Statistics, count: usize) -> Report {
    until(|| statistics.report().unwrap().count == count).await;
    statistics.report().unwrap()
}

#[test]
fn practice_does_not_count() {
    run(async {
        let marks = Marks { practice: true, ..Marks::default() };
        let (statistics, _, _folder) =
            statistics_of(vec![Solve { marks, ..solves(&[9]).remove(0) }]).await;
        assert_eq!(statistics.state(), State::OnlyPractice);
        statistics.history().add_solves(solves(&[9])).await;
        report_of(&statistics, 1).await;
        assert_eq!(statistics.state(), State::Figures);
    });
}

#[test]
fn sessions_are_renamed_started_revisited_and_continued() {
    run(async {
        let (statistics, _, _folder) = statistics_of(solves(&[9, 8])).await;
        statistics.rename_session(statistics.session().unwrap(), "Monday".to_owned()).await;
        until(|| statistics.scope_labels() == ["This Session: Monday", "All Time"]).await;

        statistics.set_scope(Scope::AllTime);
        assert!(!statistics.can_rename() && !statistics.can_resume());
        statistics.clone().start_session(NaiveDate::default()).await;
        until(|| statistics.state() == State::EmptySession && statistics.scope_labels().len() == 3)
            .await;
        assert!(statistics.scope_labels()[2].starts_with("Monday · "));

        statistics.set_scope_position(2);
        assert!(statistics.can_rename() && statistics.can_resume());
        report_of(&statistics, 2).await;
        statistics.clone().resume_session().await;
        until(|| statistics.scope() == Scope::CurrentSession).await;
        until(|| statistics.scope_labels()[0] == "This Session: Monday").await;
        statistics.history().add_solves(solves(&[7])).await;
        report_of(&statistics, 3).await;
    });
}

#[test]
fn the_best_ever_is_the_same_in_every_scope() {
    run(async {
        // The five quick solves are a run in their session, but another session interrupts them.
        let (statistics, _, _folder) = statistics_of(solves(&[10, 10, 10])).await;
        let (history, first) = (statistics.history(), statistics.session().unwrap().id);
        statistics.clone().start_session(NaiveDate::default()).await;
        history.add_solves(solves(&[40, 40])).await;
        history.write(move |store| store.resume_session(first)).await.unwrap();
        history.add_solves(solves(&[10, 10])).await;
        let in_session = report_of(&statistics, 5).await.averages[0].best;
        statistics.set_scope(Scope::AllTime);
        assert_eq!(report_of(&statistics, 7).await.averages[0].best, in_session);
        assert_eq!(in_session.unwrap().time, 20_000);
    });
}

#[test]
fn averages_follow_the_preferred_trim() {
    run(async {
        let seconds = [[10; 19].as_slice(), &[200, 200]].concat();
        let (statistics, preferences, _folder) = statistics_of(solves(&seconds)).await;
        let overall = || statistics.report().unwrap().overall.unwrap().figures().unwrap().time;
        assert_eq!(overall(), 20_000);
        preferences.set(key::AVERAGE_TRIM, Trim::FivePercent);
        until(|| overall() == 10_000).await;
    });
}

#[test]
fn charts_of_moves_leave_out_solves_without_moves() {
    run(async {
        let mode = Registry::default().mode("fewest-moves").unwrap();
        let category = Category { mode, ..Category::default() };
        let with_moves = |moves| Solve { category, time: 9000, moves, ..Solve::default() };
        let (statistics, _, _folder) =
            statistics_of([None, Some(60), Some(50)].map(with_moves).into()).await;
        statistics.filter().set_category(category);
        let Report { timeline, histogram, .. } = report_of(&statistics, 3).await;
        assert_eq!((timeline.bests, timeline.range), (vec![(0, 60.0), (1, 50.0)], (50, 60)));
        assert_eq!((histogram.counts.iter().sum::<usize>(), histogram.outliers), (2, 0));
    });
}

#[test]
fn the_splits_name_the_costliest_stage_its_drill_and_their_solves() {
    use engine::{Classic, Goal, Recording, Size};
    use rand::SeedableRng;

    run(async {
        let goal = Goal::new(&Classic, Size::default());
        let start = goal.shuffle(&mut rand::rngs::StdRng::seed_from_u64(1));
        let steps = solver::steps(&start, &goal).unwrap();
        let moves: Vec<_> = steps.into_iter().flat_map(|step| step.moves).collect();
        // A minute of memorising belongs to no stage, and the last move takes all the rest.
        let mut times = vec![60_000; moves.len() - 1];
        times.push(70_000);
        let mode = Registry::default().mode("blindfold").unwrap();
        let category = Category { mode, ..Category::default() };
        let puzzles = vec![Recording::new(start, &moves, &times).unwrap()];
        let solve = Solve { category, time: 70_000, puzzles, ..Solve::default() };
        let (statistics, _, _folder) = statistics_of(vec![solve; 2]).await;
        statistics.filter().set_category(category);
        until(|| !statistics.splits().stages.is_empty()).await;
        let splits = statistics.splits();
        assert_eq!(
            splits.advice().unwrap(),
            "“Last 4×2” costs you most: 100 percent of your time."
        );
        assert_eq!(splits.drill(), Some("last-two-rows"));
        assert_eq!(splits.coverage(), "From your last 2 solves with a replay.");
    });
}
