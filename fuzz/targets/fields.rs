#![no_main]

use engine::Board;
use engine::notation::{find_in_fields, format_moves};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(found) = find_in_fields(text) else { return };

    let mut fields = vec!["1.500".to_owned()];
    fields.extend(found.positions.iter().map(Board::to_string));
    fields.extend(found.move_lists.iter().map(|moves| format_moves(moves)));
    assert_eq!(find_in_fields(&fields.join("\t")), Ok(found));
});
