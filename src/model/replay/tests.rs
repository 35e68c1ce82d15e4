use std::sync::Arc;

use engine::link::{self, Replay};
use engine::notation::parse_moves;
use engine::{Category, Marks, Millis, Mode, Recording, Registry, Size, Solve, Tile, TimeFormat};
use image::DynamicImage;
use solver::Solver;
use solver::analysis::splits;

use super::{Playback, Reviewer, Timeline, Totals, Viewer, verdict};
use crate::model::picture::{Artwork, Library};
use crate::model::support::testing::{run, until};

const START: &str = "1 2 3/0 4 6/7 5 8";

fn recording(start: &str, moves: &str, times: &[Millis]) -> Recording {
    Recording::new(start.parse().unwrap(), &parse_moves(moves).unwrap(), times).unwrap()
}

fn relay() -> Timeline {
    let puzzles =
        vec![recording(START, "LUL", &[0, 100, 300]), recording("0 2/1 3", "UL", &[900, 950])];
    Timeline::of_solve(&Solve { time: 950, moves: Some(5), puzzles, ..Solve::default() }).unwrap()
}

fn opened(link: &str) -> Timeline {
    Timeline::of_link(link::read(link, &Registry::default()).unwrap())
}

fn values(totals: &Totals) -> Vec<&str> {
    totals.figures.iter().map(|(_, value)| value.as_str()).collect()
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
    let opened = opened(&relay().link());
    assert_eq!(opened.puzzles(), relay().puzzles());
    assert_eq!(opened.replay().total().time, 950);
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

/// The tile 4 goes to and fro once, and then the player stops for two seconds.
fn fumbled() -> Solve {
    let puzzles = vec![recording(START, "LRLUL", &[0, 100, 200, 2200, 2300])];
    Solve { time: 2300, moves: Some(5), puzzles, ..Solve::default() }
}

/// The review of `timeline`, paused at its start.
fn review(timeline: Timeline) -> (Viewer, Reviewer) {
    let timeline = Arc::new(timeline);
    let viewer = Viewer::new("");
    viewer.watch(timeline.clone());
    viewer.playback().pause();
    let reviewer = Reviewer::new(&viewer, timeline, Arc::new(Solver::new(None)));
    (viewer, reviewer)
}

#[test]
fn the_review_finds_the_losing_move_the_pause_and_the_shortest_solution() {
    run(async {
        let (viewer, reviewer) = review(Timeline::of_solve(&fumbled()).unwrap());
        assert!(reviewer.grading());
        until(|| reviewer.shortest_length().is_some()).await;
        assert!(!reviewer.grading());
        assert_eq!(reviewer.shortest_length(), Some(3));
        assert_eq!(reviewer.losing_moves(), [(2, 2)]);

        reviewer.go_to_longest_pause();
        assert_eq!(viewer.playback().moment(), 3);
    });
}

#[test]
fn the_better_way_picks_out_its_tiles_and_leads_back_to_its_moment() {
    run(async {
        let (viewer, reviewer) = review(
            Timeline::of_solve(&Solve {
                puzzles: vec![recording("1 0 2/4 5 3/7 8 6", "LRLUU", &[0; 5])],
                ..Solve::default()
            })
            .unwrap(),
        );
        until(|| !reviewer.grading()).await;
        let review = reviewer.review().unwrap();
        let (_, step) = review.costliest()[0];
        reviewer.watch_better_way(step, "Row 1");

        let board = viewer.playback().board();
        assert_eq!(viewer.branch_title(), "Row 1 in 2 moves");
        assert!(!board.is_outside_drill(Tile::new(3).unwrap()));
        assert!(board.is_outside_drill(Tile::new(6).unwrap()));
        assert_eq!(reviewer.losing_moves(), []);

        viewer.jump_to(viewer.subject_moment());
        assert_eq!(viewer.playback().end(), 5);
        assert!(!board.is_outside_drill(Tile::new(6).unwrap()));
        assert_eq!(reviewer.losing_moves(), [(2, 2)]);
    });
}

#[test]
fn the_review_follows_the_puzzle_on_the_board() {
    run(async {
        let (viewer, reviewer) = review(relay());
        viewer.playback().seek(4);
        assert_eq!(reviewer.index(), 1);
        assert_eq!(reviewer.moment(), 1);
        until(|| reviewer.shortest_length().is_some()).await;
        assert_eq!(reviewer.shortest_length(), Some(2));

        reviewer.go_to_puzzle(0);
        assert_eq!(viewer.playback().moment(), 0);
        until(|| reviewer.shortest_length().is_some()).await;
        assert_eq!(reviewer.shortest_length(), Some(3));
    });
}

#[test]
fn the_verdict_names_the_costliest_part_and_its_puzzle() {
    run(async {
        let solver = Arc::new(Solver::new(None));
        let sentence = "Tiles 5, 6 and 8: you took 4 moves, where 2 would do.";
        assert_eq!(verdict(fumbled(), solver.clone()).await.unwrap(), sentence);

        let mut marathon = fumbled();
        marathon.puzzles.insert(0, recording(START, "LUL", &[0, 0, 0]));
        let named = format!("Puzzle 2 · {sentence}");
        assert_eq!(verdict(marathon.clone(), solver.clone()).await.unwrap(), named);

        marathon.puzzles.pop();
        assert!(verdict(marathon, solver).await.unwrap().starts_with("Every step"));
    });
}

#[test]
fn a_shortest_solve_is_not_blamed_for_a_long_row() {
    run(async {
        let moves = "D2LUR2UL2DR2DL2URURD2LU2RD2L2U2";
        let puzzles = vec![recording("8 6 7/2 5 4/3 0 1", moves, &[0; 31])];
        let solve = Solve { puzzles, ..Solve::default() };
        let sentence = verdict(solve.clone(), Arc::new(Solver::new(None))).await.unwrap();
        assert_eq!(sentence, "No solution is shorter than yours");

        let (_viewer, reviewer) = review(Timeline::of_solve(&solve).unwrap());
        until(|| reviewer.shortest_length().is_some()).await;
        let review = reviewer.review().unwrap();
        assert!(review.execution() + review.plan() > 0);
        assert_eq!(review.costliest(), []);
        assert_eq!(reviewer.losing_moves(), []);
    });
}

#[test]
fn a_blindfold_solve_has_one_tps_in_the_game_the_replay_and_its_link() {
    let solve = Solve {
        category: Category { mode: Mode::BLINDFOLD, ..Category::default() },
        time: 3500,
        moves: Some(3),
        memo_time: Some(2000),
        puzzles: vec![recording(START, "LUL", &[2000, 2500, 3000])],
        ..Solve::default()
    };
    assert_eq!(solve.sample().tps(), Some(2.0));

    let own = Timeline::of_solve(&solve).unwrap();
    for timeline in [opened(&own.link()), opened(&own.link_at(0)), own] {
        let totals = Totals::of(&timeline, TimeFormat::Seconds);
        assert_eq!(values(&totals), ["3.500", "3", "2.000"]);
        assert_eq!(totals.remarks, "Memo 2.000");
        assert_eq!(timeline.mode, Mode::BLINDFOLD);
    }
}

#[test]
fn a_link_to_an_average_shows_the_average() {
    let solves = [900, 400, 5000, 600, 300].map(|time| Solve {
        time,
        puzzles: vec![recording(START, "LUL", &[0, 1, time])],
        ..Solve::default()
    });
    let timeline = opened(&link::write(&Replay::of_solves(&solves).unwrap()));
    let totals = Totals::of(&timeline, TimeFormat::Tenths);
    assert_eq!(totals.heading, "Average of 5");
    assert_eq!(values(&totals), ["0:00.633", "3", "5.278"]);
}

#[test]
fn a_paused_solve_says_so() {
    let solve = Solve { marks: Marks { paused: true, ..Marks::default() }, ..fumbled() };
    let totals = Totals::of(&Timeline::of_solve(&solve).unwrap(), TimeFormat::Tenths);
    assert_eq!(totals.remarks, "Paused");
}

#[test]
fn a_replay_has_its_picture_or_else_numbers() {
    run(async {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::new(folder.path().into());
        let pixels = DynamicImage::new_rgb8(2, 2);
        let kept = Library::name_for(&pixels);
        library.store(&kept, &pixels).unwrap();
        for (name, is_shown) in [(kept.as_str(), true), ("own-0000000000000000", false)] {
            let puzzles = relay().puzzles().to_vec();
            let picture_name = Some(name.to_owned());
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
        let timeline = Arc::new(Timeline::of_link(replay));
        let playback = Playback::default();
        let level_at = |moment| {
            playback.seek(moment);
            playback.board().grids().level()
        };
        playback.load(timeline.clone(), 0);
        let levels: Vec<_> = (0..=timeline.end()).map(level_at).collect();
        let changes: Vec<_> =
            (1..levels.len()).filter(|&at| levels[at] != levels[at - 1]).collect();
        let splits = splits(timeline.game_type(), &timeline.puzzles()[0]);
        let ends: Vec<_> = splits.iter().map(|split| split.moves.end).collect();
        assert_eq!(changes, ends, "{size}: {splits:?}");

        // A jump back, and a step back, show the level of their moment.
        for moment in ends.into_iter().rev().flat_map(|end| [end, end - 1]) {
            assert_eq!(level_at(moment), levels[moment], "{size} at {moment}");
        }
    }
}
