#![no_main]

use engine::{Board, Goal, Spiral};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = text.parse::<Board>() {
        assert_eq!(Goal::of(&Spiral, &board).board().missing_number(), board.missing_number());
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});
