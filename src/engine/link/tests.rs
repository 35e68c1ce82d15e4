use proptest::prelude::*;
use rand::{Rng, SeedableRng, rngs::StdRng};

use super::*;
use crate::notation::{MovesError, PositionError, parse_moves};
use crate::{
    Board, Category, Direction, GameTypeRef, Goal, Millis, Recording, RecordingError, Size, Snake,
    Solve,
};

const START: &str = "1 2 3/0 4 6/7 5 8";

fn link_to(json: &str) -> String {
    format!("{VIEWER}{}", packing::pack(json))
}

fn open(text: &str) -> Result<Replay, LinkError> {
    read(text, &Registry::default())
}

fn leaderboard(side: usize, details: &str) -> String {
    scored(&format!(r#""width": {side}, "height": {side}, "avglen": 1"#), details)
}

fn scored(score: &str, details: &str) -> String {
    let score = format!(r#"{{{score}, "time": 900}}"#);
    link_to(&format!(r#"[{score}, "{}", {{"more": [1]}}, 7]"#, packing::pack(details)))
}

fn random_puzzle(game_type: GameTypeRef, rng: &mut StdRng) -> Puzzle {
    let size = Size::clamped(rng.random_range(3..=50), rng.random_range(3..=20));
    let mut board = Goal::with_random_missing(game_type, size, rng).board().clone();
    let walk = (0..120).map(|_| Direction::ALL[rng.random_range(0..4)]);
    let mut moves: Vec<_> = walk.filter(|way| board.slide(way.opposite())).collect();
    moves.reverse();
    let mut times: Vec<Millis> = moves.iter().map(|_| rng.random_range(0..99_000)).collect();
    times.sort_unstable();
    Puzzle::new(Recording::new(board, &moves, &times).unwrap(), 0)
}

/// One solve or three, of one puzzle or two, of any type, size and missing tile.
fn random_replay(seed: u64) -> Replay {
    let rng = &mut StdRng::seed_from_u64(seed);
    let types = Registry::default().game_types().to_vec();
    let game_type = types[rng.random_range(0..types.len())];
    let (solves, each) = [(1, 1), (1, 1), (1, 2), (3, 1), (3, 2)][seed as usize % 5];
    let puzzles = (0..solves * each).map(|_| random_puzzle(game_type, rng)).collect();
    Replay::new(game_type, puzzles, solves).unwrap()
}

fn solve(puzzles: &[(&str, &str, &[Millis])], time: Millis) -> Solve {
    let recording = |&(start, moves, times): &(&str, &str, &[Millis])| {
        Recording::new(start.parse().unwrap(), &parse_moves(moves).unwrap(), times).unwrap()
    };
    Solve { time, puzzles: puzzles.iter().map(recording).collect(), ..Solve::default() }
}

/// The score and the details of a link in the leaderboard form.
fn unpacked(link: &str) -> (serde_json::Value, String) {
    let json = packing::unpack(&link[VIEWER.len()..]).unwrap();
    let elements: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    (elements[0].clone(), packing::unpack(elements[1].as_str().unwrap()).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_link_reads_back_however_it_travelled(seed: u64) {
        let replay = random_replay(seed);
        let link = write(&replay);
        let plain = percent_encoding::percent_decode_str(&link).decode_utf8().unwrap();
        let lines: Vec<_> = link.as_bytes().chunks(31).map(String::from_utf8_lossy).collect();
        for text in [
            link.clone(),
            lines.join("\r\n  "),
            plain.to_string(),
            plain.replace('+', " "),
            format!("See <{link}>, it is fast"),
            format!("{link}&speed=2#top"),
        ] {
            prop_assert_eq!(open(&text), Ok(replay.clone()), "{}", text);
        }
        prop_assert_eq!(replay.unsolved_end(), None);
    }

    #[test]
    fn a_changed_letter_is_noticed(seed: u64, place: prop::sample::Index) {
        let replay = random_replay(seed);
        let mut link = write(&replay);
        let place = VIEWER.len() + place.index(link.len() - VIEWER.len());
        link.replace_range(place..=place, "Q");
        prop_assert!(open(&link).ok().is_none_or(|read| read == replay));
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let link = write(&random_replay(1));
    for end in "https://slidysim.".len()..link.trim_end_matches("%3D").len() {
        assert_eq!(open(&link[..end]), Err(LinkError::Truncated), "{end}");
    }
}

#[test]
fn the_short_form_starts_its_clock_with_the_puzzle() {
    let moves = parse_moves("LUL").unwrap();
    let recording = Recording::new(START.parse().unwrap(), &moves, &[5100, 5200, 5700]).unwrap();
    let replay = Replay::new(&Snake, vec![Puzzle::new(recording, 5000)], 1).unwrap();
    let json = packing::unpack(&write(&replay)[VIEWER.len()..]).unwrap();
    assert_eq!(json, format!(r#"["LUL",4286,"{START}",[100,200,700]]"#));
}

#[test]
fn the_leaderboard_form_is_undone_from_the_goal() {
    let replay = open(&leaderboard(3, "LUL;0.9;3;3.333;-1.000;[0,250,800]")).unwrap();
    assert_eq!(replay.first().recording.start().to_string(), START);
    assert_eq!(replay.first().recording.times(), [0, 250, 800]);
    assert_eq!(replay.total().time, 900);
}

#[test]
fn moves_without_times_are_spread_evenly() {
    for rest in ["", ",-1", ",null", ",[]"] {
        let replay = open(&link_to(&format!(r#"["LUL",3000,"{START}"{rest}]"#))).unwrap();
        assert_eq!(replay.first().recording.times(), [0, 500, 1000]);
    }
    assert_eq!(open(&leaderboard(3, "LUL;0.9")).unwrap().first().recording.times(), [0, 450, 900]);
}

#[test]
fn an_unfinished_solve_gets_the_nearest_type() {
    let replay = open(&link_to(r#"["U",1,"1 2 3/6 0 4/7 5 8",[0]]"#)).unwrap();
    assert_eq!((replay.game_type().id(), replay.unsolved_end().is_some()), ("snake", true));
}

#[test]
fn limits_are_named() {
    let bomb = " ".repeat(MAX_BYTES + 1);
    for text in [link_to(&bomb), leaderboard(3, &bomb), format!("{VIEWER}{bomb}")] {
        assert_eq!(open(&text), Err(LinkError::TooLarge));
    }
    let too_many = link_to(&format!(r#"["L1000001",1,"{START}"]"#));
    assert_eq!(open(&too_many), Err(MovesError::TooMany.into()));
    assert!(open(&leaderboard(51, "L")).unwrap_err().to_string().contains("50×50"));
    assert_eq!(open(&leaderboard(3, &"L,".repeat(10_000))), Err(LinkError::TooManyPuzzles));
    assert_eq!(open(&leaderboard(3, "L600000,L600000")), Err(MovesError::TooMany.into()));
}

#[test]
fn other_faults_are_named() {
    let short = |moves, times| open(&link_to(&format!(r#"["{moves}",1,"{START}",{times}]"#)));
    assert_eq!(short("LUU", "[0,1,2]"), Err(RecordingError::ImpossibleMove(2).into()));
    assert_eq!(short("LUL", "[0,1]"), Err(RecordingError::TimeCount { moves: 3, times: 2 }.into()));
    assert_eq!(short("LUL", "[0,1,1e300]"), Err(LinkError::Damaged));
    assert_eq!(open(&leaderboard(3, "RL3")), Err(RecordingError::ImpossibleMove(1).into()));
    for link in [
        leaderboard(3, ";0.9;3;3.333;-1;[]"),
        leaderboard(3, ",,;0.9,1,1"),
        link_to(r#"[{"width": 3, "height": 3, "time": 900}, -1]"#),
        link_to(&format!(r#"["",1,"{START}"]"#)),
    ] {
        assert_eq!(open(&link), Err(LinkError::NoSolution));
    }
    assert_eq!(open(&link_to("{}")), Err(LinkError::Damaged));
    assert_eq!(open("hello"), Err(LinkError::NotALink));
}

#[test]
fn shared_text_is_told_apart() {
    let shared = |text: &str| read_text(text, &Registry::default());
    let start: Board = START.parse().unwrap();
    let moves = parse_moves("LUL").unwrap();
    assert_eq!(shared(&format!("\"{START}\"\n")), Ok(Shared::Position(start.clone())));
    assert_eq!(shared("l u l"), Ok(Shared::Moves(moves.clone())));
    for text in [
        format!("{START}\nLUL"),
        format!("{START}: LUL"),
        "3x3:1,2,3,0,4,6,7,5,8 LUL".into(),
        format!("# a drill\n{START}\n4 5 8\n"),
        "1 2 3\n  4 6\n7 5 8\n\nleft, up, left".into(),
        "123046758 ←↑←".into(),
    ] {
        assert_eq!(shared(&text), Ok(Shared::Solution(start.clone(), moves.clone())));
    }
    assert_eq!(shared("1 2/3 4"), Err(PositionError::NoGap.into()));
    assert_eq!(
        shared("1 2/3 3 LU"),
        Err(PositionError::Repeated(start.cells()[2].unwrap()).into())
    );
    assert!(matches!(shared("123456789abcde0f\nL"), Ok(Shared::Solution(..))));
    for text in ["hello world", "dear reader", " ", "https://example.org/", "file:///a/1.png"] {
        assert_eq!(shared(text), Err(LinkError::UnknownText), "{text}");
    }
}

#[test]
fn each_of_several_puzzles_has_its_own_time() {
    let average = r#""width": 3, "height": 3, "avglen": 2"#;
    let replay = open(&scored(average, "LUL,UL;0.9,0.5;3,2;3.3,4;-1;[0,250,800;100,500]")).unwrap();
    assert_eq!(replay.solves().len(), 2);
    assert_eq!(replay.total().moves, Some(5));
    assert_eq!(replay.total().time, 1400);
    assert_eq!(replay.average(), None);
    assert_eq!(replay.puzzles()[1].recording.times(), [100, 500]);
    assert_eq!(replay.on_one_clock()[1].times(), [900, 1300]);
    for rest in ["", ";3,2;3.3,4;-1", ";3,2;3.3,4;;[]"] {
        let replay = open(&scored(average, &format!("LUL,UL;0.9,0.5{rest}"))).unwrap();
        assert_eq!(replay.puzzles()[1].recording.times(), [0, 500]);
    }
}

#[test]
fn a_relay_goes_through_the_boards_of_its_mode() {
    for (mode, boards) in [
        ("Marathon 2", "4x3 4x3"),
        ("2-N relay", "3x3 2x2"),
        ("Width relay", "4x3 3x3 2x3"),
        ("Height relay", "4x3 4x2"),
        ("Everything-up-to relay", "4x3 3x3 2x3 4x2 3x2 2x2"),
    ] {
        let solutions = vec!["UL"; boards.split(' ').count()].join(",");
        let link = scored(&format!(r#""width": 4, "height": 3, "gameMode": "{mode}""#), &solutions);
        let size = |puzzle: &Puzzle| puzzle.recording.start().size().to_string();
        let sizes: Vec<_> = open(&link).unwrap().puzzles().iter().map(size).collect();
        assert_eq!(sizes.join(" "), boards);
    }
}

#[test]
fn our_relay_is_written_as_slidysim_writes_one() {
    let relay = solve(&[(START, "LUL", &[0, 100, 300]), ("0 2/1 3", "UL", &[900, 1000])], 1000);
    let (score, details) = unpacked(&write(&Replay::of_solves(&[relay]).unwrap()));
    let expected = serde_json::json!({
        "width": 3, "height": 3, "gameMode": "2-N relay", "avglen": 1,
        "time": 1000, "moves": 5000, "tps": 5000,
    });
    assert_eq!(score, expected);
    assert_eq!(details, "LUL,UL;0.300,0.700;3,2;10.000,2.857;-1;[0,100,300;600,700]");
}

#[test]
fn our_average_is_written_without_its_best_and_worst() {
    let solves = [900, 400, 5000, 600, 300].map(|time| solve(&[(START, "LUL", &[0, 1, 2])], time));
    let link = write(&Replay::of_solves(&solves).unwrap());
    let (score, _) = unpacked(&link);
    assert_eq!([&score["avglen"], &score["time"], &score["moves"]], [5, 633, 3000]);
    let opened = open(&link).unwrap();
    assert_eq!(opened.total().time, 7200);
    assert_eq!(opened.average().unwrap().time, 633);

    let [good, ..] = solves;
    let category = Category { game_type: &Snake, ..good.category };
    for other in [
        Solve { dnf: true, ..good.clone() },
        Solve { category, ..good.clone() },
        Solve { puzzles: Vec::new(), ..good.clone() },
    ] {
        assert_eq!(Replay::of_solves(&[good.clone(), good.clone(), other]), None);
    }
}

/// Two seconds of memorising, three moves in one second, and half a second until the check.
fn blindfold() -> Solve {
    Solve {
        moves: Some(3),
        memo_time: Some(2000),
        ..solve(&[(START, "LUL", &[2000, 2500, 3000])], 3500)
    }
}

#[test]
fn a_blindfold_solve_has_the_tps_of_its_game_in_a_link() {
    assert_eq!(blindfold().sample().tps(), Some(2.0));
    let link = write(&Replay::of_solves(&[blindfold()]).unwrap());
    let (score, details) = unpacked(&link);
    assert_eq!(score["tps"], 2000);
    assert_eq!(details, "LUL;3.500;3;2.000;2.000;[2000,2500,3000]");
    assert_eq!(open(&link).unwrap().total(), blindfold().sample());
}

#[test]
fn a_blindfold_average_is_shared_as_one() {
    let link = write(&Replay::of_solves(&[blindfold(), blindfold(), blindfold()]).unwrap());
    let (score, details) = unpacked(&link);
    assert_eq!(score["gameMode"], "BLD");
    assert_eq!(score["tps"], 2000);
    assert_eq!(details.split(';').nth(4), Some("2.000,2.000,2.000"));
    assert_eq!(open(&link).unwrap().average().unwrap().tps, Some(2.0));
}

#[test]
fn blindfold_moves_without_times_begin_after_the_memo() {
    let link = scored(r#""width": 3, "height": 3, "gameMode": "BLD""#, "LUL;0.9;3;6;0.4");
    assert_eq!(open(&link).unwrap().first().recording.times(), [400, 650, 900]);
}
