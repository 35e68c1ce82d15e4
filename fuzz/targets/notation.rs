#![no_main]

use engine::notation::{self, MAX_MOVES, Mover, PositionLines};
use engine::{Board, Goal, Spiral};

fn check(board: Board) {
    assert_eq!(Goal::of(&Spiral, &board).board().missing_number(), board.missing_number());
    assert_eq!(board.to_string().parse(), Ok(board));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = text.parse() {
        check(board);
    }

    let mut lines = PositionLines::default();
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        entries.extend(lines.push(number, line));
        if line.ends_with(' ') {
            entries.extend(lines.pause());
        }
    }
    entries.extend(lines.finish());
    assert!(entries.is_sorted_by(|one, next| one.line < next.line));
    entries.into_iter().flat_map(|entry| entry.position).for_each(check);

    let mut start: Board = "1 2 3/4 0 5/6 7 8".parse().unwrap();
    if let Ok(moves) = notation::parse_moves_on(&start, text, Mover::Tiles) {
        assert!(moves.len() <= MAX_MOVES);
        assert_eq!(notation::parse_moves(&notation::format_moves(&moves)).as_ref(), Ok(&moves));
        let names_tiles = notation::parse_moves(text).is_err();
        assert!(!names_tiles || start.play(moves).is_ok());
    }
});
