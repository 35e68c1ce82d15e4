#![no_main]

use engine::notation::{MAX_MOVES, format_moves, parse_moves};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(moves) = parse_moves(text) {
        assert!(moves.len() <= MAX_MOVES);
        assert_eq!(parse_moves(&format_moves(&moves)), Ok(moves));
    }
});
