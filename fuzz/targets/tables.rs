#![no_main]

use engine::{Category, Goal};
use quinze_fuzz::{OPTIONS, read};
use store::formats::ReadOptions;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // A home-made table can be read only once the player has named its board.
    let with_board = ReadOptions { board: Some(Category::default()), ..OPTIONS };
    let Some(table) = read(file, &OPTIONS).or_else(|| read(file, &with_board)) else { return };

    assert!(table.unread_lines.is_sorted_by(|one, next| one < next));
    for row in &table.rows {
        for puzzle in &row.puzzles {
            assert_eq!(&puzzle.end(), Goal::new(row.category.game_type, row.category.size).board());
            assert!(puzzle.end_time() <= row.time);
        }
    }
});
