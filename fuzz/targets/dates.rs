#![no_main]

use quinze_fuzz::{TODAY, read_column};

libfuzzer_sys::fuzz_target!(|dates: &str| {
    let table = read_column(6, dates);
    assert!(table.rows.iter().all(|row| row.day <= TODAY.succ_opt()));
    if let Some(guess) = table.date_guess {
        let (_, used) = guess.readings.iter().find(|(order, _)| *order == guess.used).unwrap();
        assert!(guess.readings.iter().any(|(_, other)| other != used));
    }
});
