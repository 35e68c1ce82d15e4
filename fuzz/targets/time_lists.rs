#![no_main]

use engine::Category;
use quinze_fuzz::{OPTIONS, TODAY};
use store::formats::{ReadOptions, cstimer_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if !cstimer_text::is_list(text) {
        return;
    }
    let options = ReadOptions { board: Some(Category::default()), ..OPTIONS };
    let mut lines = Vec::new();
    let visited = cstimer_text::for_each(text, &options, &mut |_| true, |line, attempt| {
        lines.push(line);
        if let Ok(attempt) = attempt {
            assert!(attempt.solve.day <= TODAY.succ_opt());
        }
        Ok(())
    });
    visited.unwrap();
    assert!(!lines.contains(&0) && lines.is_sorted());
});
