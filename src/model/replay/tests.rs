use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use engine::notation::parse_moves;
use engine::{Board, Classic, Direction, Goal, Recording, Registry, Setup, Size, Solve, link};
use image::DynamicImage;
use solver::Solver;
use solver::analysis::splits;

use super::{Playback, Timeline, Viewer, findings};
use crate::model::picture::{Artwork, Library};
use crate::model::support::testing::{run, until};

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

#[test]
fn a_relays_later_puzzle_lies_in_the_frame_of_the_first() {
    let playback = Playback::default();
    playback.load(Arc::new(relay()), 4);
    let sizes = [playback.board().board().size(), playback.board().frame()];
    assert_eq!(sizes, [Size::clamped(2, 2), Size::clamped(3, 3)]);
}

/// By trying every sequence of moves, the shortest first.
fn fewest_moves(start: &Board, is_done: impl Fn(&Board) -> bool) -> usize {
    let (mut seen, mut boards) = (HashSet::new(), vec![start.clone()]);
    let mut moves = 0;
    while !boards.iter().any(&is_done) {
        let slid = |board: &Board, direction| {
            let mut next = board.clone();
            next.slide(direction).then_some(next)
        };
        let next = boards.iter().flat_map(|board| Direction::ALL.map(|way| slid(board, way)));
        boards = next.flatten().filter(|board| seen.insert(board.clone())).collect();
        moves += 1;
    }
    moves
}

#[test]
fn each_finished_split_has_the_optimum_that_brute_force_finds() {
    run(async {
        let start: Board = "3 4 6/8 0 1/2 7 5".parse().unwrap();
        let goal = Goal::of(&Classic, &start);
        let moves = solver::quick(&start, &goal).unwrap().moves;
        let optima_of = async |moves: &[Direction]| {
            let timeline = Arc::new(Timeline::steady(&Classic, start.clone(), moves).unwrap());
            let (splits, found) = (splits(&Classic, timeline.puzzles()), RefCell::new(Vec::new()));
            let note =
                |_, it: findings::Optimum| found.borrow_mut().push([it.at_least, it.at_most]);
            findings::split_optima(timeline.clone(), &splits, Arc::new(Solver::new(None)), note)
                .await;
            (found.take(), timeline.position_at(splits[0].moves.end))
        };
        let (optima, after_row) = optima_of(&moves).await;
        let row = fewest_moves(&start, |board| board.cells()[..3] == goal.board().cells()[..3]);
        assert_eq!(optima, [[row; 2], [fewest_moves(&after_row, |it| it == goal.board()); 2]]);
        assert_eq!(optima_of(&moves[..moves.len() - 1]).await.0, [[row; 2]]);
    });
}

#[test]
fn a_replay_has_its_picture_or_else_numbers() {
    run(async {
        let folder = tempfile::tempdir().unwrap();
        let (library, pixels) = (Library::new(folder.path().into()), DynamicImage::new_rgb8(2, 2));
        let kept = Library::name_for(&pixels);
        library.store(&kept, &pixels).unwrap();
        for (name, is_shown) in [(kept.as_str(), true), ("own-0000000000000000", false)] {
            let (puzzles, picture_name) = (relay().puzzles().to_vec(), Some(name.to_owned()));
            let timeline = Timeline::of_solve(&Solve { puzzles, picture_name, ..Solve::default() });
            let viewer = Viewer::new("");
            viewer.show_picture(timeline.unwrap().picture, &library);
            let artwork = || viewer.playback().board().artwork();
            until(|| artwork() != Artwork::Loading).await;
            assert_eq!(matches!(artwork(), Artwork::Picture(_)), is_shown);
        }
    });
}

#[test]
#[ignore = "needs reference data"]
fn grids_levels_change_where_the_splits_of_record_solves_do() {
    let folder = std::env::var("QUINZE_REFERENCE_DATA").expect("QUINZE_REFERENCE_DATA is not set");
    let table = std::fs::read_to_string(format!("{folder}/replays.tsv")).unwrap();
    for size in ["10x10", "20x20"] {
        let row = table.lines().find(|row| row.starts_with(size)).unwrap();
        let replay = link::read(row.rsplit('\t').next().unwrap(), &Registry::default()).unwrap();
        let (timeline, playback) = (Arc::new(Timeline::of_link(replay)), Playback::default());
        let level_at = |moment| {
            playback.seek(moment);
            playback.board().grids().level()
        };
        playback.load(timeline.clone(), 0);
        let levels: Vec<_> = (0..=timeline.end()).map(level_at).collect();
        let changes: Vec<_> =
            (1..levels.len()).filter(|&at| levels[at] != levels[at - 1]).collect();
        let splits = splits(timeline.game_type, timeline.puzzles());
        let ends: Vec<_> = splits.iter().map(|split| split.moves.end).collect();
        assert_eq!(changes, ends, "{size}: {splits:?}");

        // A jump back, and a step back, show the level of their moment.
        for moment in ends.into_iter().rev().flat_map(|end| [end, end - 1]) {
            assert_eq!(level_at(moment), levels[moment], "{size} at {moment}");
        }
    }
}
