use proptest::prelude::*;
use rand::{Rng, SeedableRng, rngs::StdRng};

use super::*;
use crate::notation::parse_moves;
use crate::{Size, Snake};

const START: &str = "1 2 3/0 4 6/7 5 8";

fn link_to(json: &str) -> String {
    format!("{VIEWER}{}", packing::pack(json))
}

fn open(text: &str) -> Result<Replay, LinkError> {
    read(text, &Registry::default())
}

fn leaderboard(side: usize, details: &str) -> String {
    let score = format!(r#"{{"width": {side}, "height": {side}, "time": 900, "avglen": 1}}"#);
    link_to(&format!(r#"[{score}, "{}", {{"more": [1]}}, 7]"#, packing::pack(details)))
}

/// A solve of any type, size and missing tile.
fn random_replay(seed: u64) -> Replay {
    let rng = &mut StdRng::seed_from_u64(seed);
    let types = Registry::default().game_types().to_vec();
    let game_type = types[rng.random_range(0..types.len())];
    let size = Size::clamped(rng.random_range(3..=20), rng.random_range(3..=20));
    let mut board = Goal::with_random_missing(game_type, size, rng).board().clone();
    let walk = (0..120).map(|_| Direction::ALL[rng.random_range(0..4)]);
    let mut moves: Vec<_> = walk.filter(|way| board.slide(way.opposite())).collect();
    moves.reverse();
    let mut times: Vec<Millis> = moves.iter().map(|_| rng.random_range(0..99_000)).collect();
    times.sort_unstable();
    let recording = Recording::new(board, &moves, &times).unwrap();
    Replay { game_type, time: recording.end_time(), recording }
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
        let link = write(&replay.recording, 0);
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
        prop_assert!(replay.is_solved());
    }

    #[test]
    fn a_changed_letter_is_noticed(seed: u64, place: prop::sample::Index) {
        let replay = random_replay(seed);
        let mut link = write(&replay.recording, 0);
        let place = VIEWER.len() + place.index(link.len() - VIEWER.len());
        link.replace_range(place..=place, "Q");
        prop_assert!(open(&link).ok().is_none_or(|read| read == replay));
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let link = write(&random_replay(1).recording, 0);
    for end in "https://slidysim.".len()..link.trim_end_matches("%3D").len() {
        assert_eq!(open(&link[..end]), Err(LinkError::Truncated), "{end}");
    }
}

#[test]
fn the_short_form_starts_its_clock_with_the_puzzle() {
    let moves = parse_moves("LUL").unwrap();
    let recording = Recording::new(START.parse().unwrap(), &moves, &[5100, 5200, 5700]).unwrap();
    let json = packing::unpack(&write(&recording, 5000)[VIEWER.len()..]).unwrap();
    assert_eq!(json, format!(r#"["LUL",4286,"{START}",[100,200,700]]"#));
}

#[test]
fn the_leaderboard_form_is_undone_from_the_goal() {
    let replay = open(&leaderboard(3, "LUL;0.9;3;3.333;-1.000;[0,250,800]")).unwrap();
    assert_eq!(replay.recording.start().to_string(), START);
    assert_eq!((replay.recording.times(), replay.time), (vec![0, 250, 800], 900));
}

#[test]
fn moves_without_times_are_spread_evenly() {
    for rest in ["", ",-1", ",null", ",[]"] {
        let replay = open(&link_to(&format!(r#"["LUL",3000,"{START}"{rest}]"#))).unwrap();
        assert_eq!(replay.recording.times(), [0, 500, 1000]);
    }
    assert_eq!(open(&leaderboard(3, "LUL;0.9")).unwrap().recording.times(), [0, 450, 900]);
}

#[test]
fn an_unfinished_solve_gets_the_nearest_type() {
    let replay = open(&link_to(r#"["U",1,"1 2 3/6 0 4/7 5 8",[0]]"#)).unwrap();
    assert_eq!((replay.game_type.id(), replay.is_solved()), (crate::GameType::id(&Snake), false));
}

#[test]
fn limits_are_named() {
    let bomb = " ".repeat(MAX_BYTES + 1);
    for text in [link_to(&bomb), leaderboard(3, &bomb), format!("{VIEWER}{bomb}")] {
        assert_eq!(open(&text), Err(LinkError::TooLarge));
    }
    let too_many = link_to(&format!(r#"["L1000001",1,"{START}"]"#));
    assert_eq!(open(&too_many), Err(MovesError::TooMany.into()));
    assert!(open(&leaderboard(21, "L")).unwrap_err().to_string().contains("20×20"));
}

#[test]
fn other_faults_are_named() {
    let short = |moves, times| open(&link_to(&format!(r#"["{moves}",1,"{START}",{times}]"#)));
    assert_eq!(short("LUU", "[0,1,2]"), Err(RecordingError::ImpossibleMove(2).into()));
    assert_eq!(short("LUL", "[0,1]"), Err(RecordingError::TimeCount { moves: 3, times: 2 }.into()));
    assert_eq!(short("LUL", "[0,1,1e300]"), Err(LinkError::Damaged));
    assert_eq!(open(&leaderboard(3, "RL3")), Err(RecordingError::ImpossibleMove(1).into()));
    assert_eq!(open(&leaderboard(3, "LUL,LUL;1")), Err(LinkError::SeveralPuzzles));
    assert_eq!(open(&link_to("{}")), Err(LinkError::Damaged));
    assert_eq!(open("hello"), Err(LinkError::NotALink));
}

#[test]
fn shared_text_is_told_apart() {
    let shared = |text: &str| read_text(text, &Registry::default());
    let (start, moves): (Board, _) = (START.parse().unwrap(), parse_moves("LUL").unwrap());
    assert_eq!(shared(&format!("\"{START}\"\n")), Ok(Shared::Position(start.clone())));
    assert_eq!(shared("l u l"), Ok(Shared::Solution(None, moves.clone())));
    for text in
        [format!("{START}\nLUL"), format!("{START}: LUL"), "3x3:1,2,3,0,4,6,7,5,8 LUL".into()]
    {
        assert_eq!(shared(&text), Ok(Shared::Solution(Some(start.clone()), moves.clone())));
    }
    assert_eq!(shared("1 2/3 4"), Err(PositionError::NoGap.into()));
    assert_eq!(shared("hello world"), Err(LinkError::UnknownText));
    assert_eq!(shared(" "), Err(LinkError::UnknownText));
}
