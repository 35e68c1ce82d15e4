use std::sync::Arc;

use engine::notation::parse_moves;
use engine::{Classic, GameTypeRef, Recording, Registry, Setup, Size, Snake, Solve, link};

use super::pasted::{Context, Pasted};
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

fn context(positions: &[&str]) -> Context {
    Context {
        registry: Registry::default(),
        game_type: &Classic,
        size: Size::default(),
        positions: positions.iter().map(|position| position.parse().unwrap()).collect(),
    }
}

fn paste(text: &str, positions: &[&str]) -> Result<Pasted, String> {
    context(positions).interpret(text).map_err(|reason| reason.to_string())
}

fn watched_start(text: &str, positions: &[&str]) -> String {
    match paste(text, positions) {
        Ok(Pasted::Watch(timeline)) => timeline.position_at(0).to_string(),
        other => panic!("{other:?}"),
    }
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
fn a_position_keeps_the_type_unless_just_one_other_fits() {
    let play =
        |game_type: GameTypeRef, text: &str| Ok(Pasted::Play(game_type, text.parse().unwrap()));
    let in_snake = |text| Context { game_type: &Snake, ..context(&[]) }.interpret(text);
    // On a 3×3, snake and spiral solve the same positions, and classic all the others.
    let winding = "1 2 3/6 5 4/7 0 8";
    assert_eq!(in_snake(winding), play(&Snake, winding));
    assert_eq!(in_snake(START), play(&Classic, START));
    assert!(paste(winding, &[]).unwrap_err().contains("another game type"));
    assert_eq!(paste("1 2/3 0", &[]), Err("This position is already solved".into()));
}

#[test]
fn bare_moves_solve_a_known_position_or_the_board_that_they_span() {
    assert_eq!(watched_start("UL", &["1 2 3/4 0 6/7 5 8"]), "1 2 3/4 0 6/7 5 8");
    assert_eq!(watched_start("UL", &[START]), "0 2/1 3");
    assert_eq!(watched_start("L", &[]), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
    assert!(paste("L30", &[]).unwrap_err().contains("solve no board"));
    assert!(paste(&format!("{START} R"), &[]).unwrap_err().contains("Move 1 is impossible"));
}
