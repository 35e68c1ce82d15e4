use std::sync::Arc;

use engine::notation::parse_moves;
use engine::{Recording, Registry, Setup, Solve, link};

use super::{Playback, Timeline};

const START: &str = "1 2 3/0 4 6/7 5 8";

fn relay() -> Timeline {
    let puzzle = |start: &str, moves, times: &[u64]| {
        Recording::new(start.parse().unwrap(), &parse_moves(moves).unwrap(), times).unwrap()
    };
    let puzzles = vec![puzzle(START, "LUL", &[0, 100, 300]), puzzle("0 2/1 3", "UL", &[900, 950])];
    let category = Setup::default().category();
    Timeline::of_solve(&Solve { category, time: 950, moves: Some(5), puzzles, ..Solve::default() })
        .unwrap()
}

#[test]
fn seeking_from_anywhere_to_anywhere_shows_the_right_position() {
    let expected =
        [START, "1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 0 8", "0 2/1 3", "1 2/0 3", "1 2/3 0"];
    let playback = Playback::default();
    for from in 0..expected.len() {
        for (to, position) in expected.iter().enumerate() {
            playback.load(Arc::new(relay()), from);
            playback.seek(to);
            assert_eq!(playback.board().board().to_string(), *position);
        }
    }
    playback.step(1);
    assert_eq!((playback.moment(), playback.clock()), (5, 950));
    playback.step(-9);
    assert_eq!((playback.moment(), playback.clock()), (0, 0));
}

#[test]
fn a_later_puzzles_link_has_its_own_time() {
    let replay = link::read(&relay().link_at(3), &Registry::default()).unwrap();
    assert_eq!(replay.first().recording.times(), [600, 650]);
}

#[test]
fn a_run_is_shared_whole_and_opens_puzzle_by_puzzle() {
    let opened = Timeline::of_link(link::read(&relay().link(), &Registry::default()).unwrap());
    assert_eq!((opened.puzzles(), opened.time), (relay().puzzles(), Some(950)));
    assert_eq!(opened.series().unwrap().to_string(), "2 puzzles");
    assert_eq!(opened.link(), relay().link());
}
