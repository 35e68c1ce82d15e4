#![no_main]

use engine::Goal;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(table) = quinze_fuzz::read(file) else { return };
    assert!(table.unread.is_sorted_by(|one, next| one.line < next.line));
    for row in &table.rows {
        for puzzle in &row.puzzles {
            assert_eq!(&puzzle.end(), Goal::new(row.category.game_type, row.category.size).board());
            assert!(puzzle.end_time() <= row.time);
        }
    }
});
