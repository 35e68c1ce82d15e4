use engine::Direction::Left;
use engine::average::Measure;
use engine::{Device, Recording, Registry};
use tempfile::TempDir;

use super::*;
use crate::model::support::messages::Post;
use crate::model::support::testing::{run, until};

const DNF: u64 = 1;
const POSITION: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15";
const AO5: Pick = Pick { is_best: false, span: 5, measure: Measure::Time };

fn solve(seconds: u64) -> Solve {
    let time = seconds * 1000;
    let puzzle = Recording::new(POSITION.parse().unwrap(), &[Left, Left], &[0, time]).unwrap();
    Solve { time, moves: Some(2), dnf: seconds == DNF, puzzles: vec![puzzle], ..Solve::default() }
}

fn session() -> (Scoreboard, TempDir) {
    let ((history, folder), preferences) = (History::temporary(), Preferences::in_memory());
    let board =
        Scoreboard::of_session(&history, &Filter::default(), &preferences, &Messages::default());
    assert!(!board.active());
    preferences.set(key::SHOW_SESSION, true);
    (board, folder)
}

async fn play(board: &Scoreboard, seconds: &[u64]) {
    let count = board.scores().series.ids.len() + seconds.len();
    board.sources().history.add_solves(seconds.iter().copied().map(solve)).await;
    until(|| board.scores().series.ids.len() == count).await;
}

fn shown(board: &Scoreboard, pick: Pick) -> (String, Option<Mark>) {
    let scores = board.scores();
    let average = scores.average(pick).unwrap();
    (average.figure(TimeFormat::Seconds), average.mark)
}

fn toasts(board: &Scoreboard) -> Vec<String> {
    let text = |post| if let Post::Toast(text) = post { Some(text) } else { None };
    board.sources().messages.take().into_iter().filter_map(text).collect()
}

#[test]
fn an_average_is_marked_against_the_one_before_and_a_record_is_announced() {
    run(async {
        let (board, _folder) = session();
        play(&board, &[30, 30, 20, 20, 20]).await;
        assert_eq!((shown(&board, AO5), toasts(&board)), (("23.333".to_owned(), None), vec![]));
        for (seconds, figure, mark, announced) in [
            (20, "20.000", Mark::Record, &["New best average: ao5 0:20.0"][..]),
            (50, "20.000", Mark::Record, &[]),
            (DNF, "30.000", Mark::Worse, &[]),
            (DNF, "DNF", Mark::Worse, &[]),
        ] {
            play(&board, &[seconds]).await;
            // An average that only equals the record has no mark, but the best one keeps its own.
            let pick = Pick { is_best: seconds == 50, ..AO5 };
            assert_eq!(shown(&board, pick), (figure.to_owned(), Some(mark)));
            assert_eq!(toasts(&board), announced);
        }
    });
}

#[test]
fn the_best_of_a_session_is_no_record_if_an_older_session_was_better() {
    run(async {
        let (board, _folder) = session();
        play(&board, &[10; 5]).await;
        let history = &board.sources().history;
        history.write(|store| store.start_session(Default::default())).await.unwrap();
        until(|| board.scores().series.ids.is_empty()).await;
        play(&board, &[30, 30, 20, 20, 20]).await;
        play(&board, &[20]).await;
        let tps = Pick { measure: Measure::Tps, ..AO5 };
        let marks = [AO5, tps, Pick { is_best: true, ..AO5 }].map(|pick| shown(&board, pick).1);
        assert_eq!(marks, [Some(Mark::Better), Some(Mark::Better), None]);
        assert!(toasts(&board).is_empty());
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
        assert_eq!((board.link(AO5).await, toasts(&board).len()), (None, 1));
        let best = board.link(Pick { is_best: true, ..AO5 }).await.unwrap();
        let replay = link::read(&best, &Registry::default()).unwrap();
        assert_eq!((replay.solves().len(), replay.time()), (5, 29_000));
    });
}

#[test]
fn the_bests_of_all_time_follow_the_chosen_device() {
    run(async {
        let (session, _folder) = session();
        let Sources { history, filter, preferences, messages, .. } = session.sources();
        let by = |device, seconds| Solve { device: Some(device), ..solve(seconds) };
        history.add_solves([by(Device::Mouse, 5), by(Device::Touch, 9)]).await;
        filter.set_device(Some(Device::Touch));
        let board = Scoreboard::new(history, filter, preferences, messages, Scope::AllTime);
        board.set_active(true);
        until(|| board.scores().spans() == [1] && session.scores().series.ids.len() == 2).await;
        assert_eq!(shown(&board, Pick { is_best: true, span: 1, ..AO5 }).0, "9.000");
    });
}
