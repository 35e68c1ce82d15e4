use engine::Direction::Left;
use engine::average::Measure;
use engine::{Device, Marks, Recording, Registry, TimeFormat};
use tempfile::TempDir;

use super::*;
use crate::model::support::testing::{run, until};

/// In the lists of seconds below, this stands for a DNF.
const DNF: u64 = 1;
const POSITION: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15";
const AO5: Pick = Pick { is_best: false, span: 5, measure: Measure::Time };
const BEST_AO5: Pick = Pick { is_best: true, ..AO5 };

fn solve(seconds: u64) -> Solve {
    let time = seconds * 1000;
    let puzzle = Recording::new(POSITION.parse().unwrap(), &[Left, Left], &[0, time]).unwrap();
    Solve { time, moves: Some(2), dnf: seconds == DNF, puzzles: vec![puzzle], ..Solve::default() }
}

fn session() -> (Scoreboard, TempDir) {
    let (sources, folder) = Sources::temporary();
    let board = Scoreboard::of_session(&sources);
    assert!(!board.updater().active());
    sources.preferences.set(key::SHOW_SESSION, true);
    (board, folder)
}

async fn play(board: &Scoreboard, seconds: &[u64]) {
    let count = board.scores().session.ids.len() + seconds.len();
    board.sources().history.add_solves(seconds.iter().copied().map(solve)).await;
    until(|| board.scores().session.ids.len() == count).await;
}

async fn start_session(board: &Scoreboard) {
    let history = board.sources().history;
    history.write(|store| store.start_session(Default::default())).await.unwrap();
    until(|| board.scores().session.ids.is_empty()).await;
}

fn figure(board: &Scoreboard, pick: Pick) -> String {
    board.scores().average(pick).unwrap().figure(TimeFormat::Seconds)
}

fn mark(board: &Scoreboard, pick: Pick) -> Option<Mark> {
    board.scores().average(pick).unwrap().mark
}

#[test]
fn an_average_is_marked_against_the_one_before() {
    run(async {
        let (board, _folder) = session();
        play(&board, &[30, 30, 20, 20, 20]).await;
        assert_eq!(figure(&board, AO5), "23.333");
        assert_eq!(mark(&board, AO5), None);

        for (seconds, expected_figure, expected_mark) in [
            (20, "20.000", Some(Mark::Record)),
            // An average that only equals the record is none.
            (50, "20.000", None),
            (DNF, "30.000", Some(Mark::Worse)),
            (DNF, "DNF", Some(Mark::Worse)),
        ] {
            play(&board, &[seconds]).await;
            assert_eq!(figure(&board, AO5), expected_figure);
            assert_eq!(mark(&board, AO5), expected_mark);
            assert_eq!(mark(&board, BEST_AO5), Some(Mark::Record));
        }
    });
}

#[test]
fn the_best_of_a_session_is_no_record_if_an_older_session_was_better() {
    run(async {
        let (board, _folder) = session();
        play(&board, &[10; 5]).await;
        start_session(&board).await;
        play(&board, &[30, 30, 20, 20, 20, 20]).await;
        assert_eq!(mark(&board, AO5), Some(Mark::Better));
        assert_eq!(mark(&board, Pick { measure: Measure::Tps, ..AO5 }), Some(Mark::Better));
        assert_eq!(mark(&board, BEST_AO5), None);
    });
}

#[test]
fn an_arrow_points_the_way_that_the_figure_went() {
    assert_eq!(Mark::Better.sign(Measure::Time), '▾');
    assert_eq!(Mark::Worse.sign(Measure::Moves), '▴');
    assert_eq!(Mark::Better.sign(Measure::Tps), '▴');
}

#[test]
fn the_session_has_a_mean_and_tells_which_solves_were_paused() {
    run(async {
        let (board, _folder) = session();
        let paused = Solve { marks: Marks { paused: true, ..Marks::default() }, ..solve(60) };
        board.sources().history.add_solves([paused]).await;
        until(|| board.scores().mean.is_some()).await;
        play(&board, &[10, DNF, 20]).await;

        let scores = board.scores();
        assert_eq!(scores.mean.unwrap().time, 30_000);
        let pauses: Vec<bool> =
            scores.session.ids.iter().map(|&id| scores.was_paused(id)).collect();
        assert_eq!(pauses, [true, false, false, false]);
    });
}

#[test]
fn a_paused_solve_says_so_in_shared_text() {
    run(async {
        let (board, _folder) = session();
        let paused = Solve { marks: Marks { paused: true, ..Marks::default() }, ..solve(6) };
        board.sources().history.add_solves([paused]).await;
        until(|| board.scores().mean.is_some()).await;
        play(&board, &[2, 4, 8, 10]).await;

        let text = board.text(AO5).await.unwrap();
        let marked: Vec<&str> = text.lines().filter(|line| line.contains("Paused")).collect();
        assert_eq!(marked, [format!("1. Time 6.000 · Moves 2 · TPS 0.333 · Paused · {POSITION}")]);
    });
}

#[test]
fn an_average_copies_as_text_and_without_a_dnf_as_a_link() {
    run(async {
        let (board, _folder) = session();
        play(&board, &[2, 4, 5, 8, 10, DNF]).await;
        let text = board.text(AO5).await.unwrap().replace(POSITION, "…");
        let expected = "Quinze · Classic · 4×4 · Easy
Average of 5: Time 7.666 · Moves 2 · TPS 0.283
1. Time (4.000) · Moves 2 · TPS 0.500 · …
2. Time 5.000 · Moves 2 · TPS 0.400 · …
3. Time 8.000 · Moves 2 · TPS 0.250 · …
4. Time 10.000 · Moves 2 · TPS 0.200 · …
5. (DNF) · …";
        assert_eq!(text.replace(['\u{2066}', '\u{2069}'], ""), expected);

        assert_eq!(board.link(AO5).await, None);
        assert_eq!(board.sources().messages.take().len(), 1);
        let best = board.link(BEST_AO5).await.unwrap();
        let replay = link::read(&best, &Registry::default()).unwrap();
        assert_eq!(replay.solves().len(), 5);
        assert_eq!(replay.time(), 29_000);
    });
}

#[test]
fn the_bests_of_all_time_lie_within_one_session_and_follow_the_chosen_device() {
    run(async {
        let (session, _folder) = session();
        let sources = session.sources();
        play(&session, &[50, 50, 10, 10, 10]).await;
        start_session(&session).await;
        play(&session, &[10, 10]).await;
        let by_touch = Solve { device: Some(Device::Touch), ..solve(40) };
        sources.history.add_solves(vec![by_touch; 5]).await;

        let board = Scoreboard::of_all_time(&sources);
        board.updater().until_ready().await;
        assert_eq!(figure(&board, BEST_AO5), "23.333");
        sources.filter.set_device(Some(Device::Touch));
        until(|| figure(&board, BEST_AO5) == "40.000").await;
        assert_eq!(session.scores().session.ids.len(), 7);
    });
}
