#![no_main]

use engine::TimeFormat;
use quinze_fuzz::read_column;

libfuzzer_sys::fuzz_target!(|times: &str| {
    if let Some(row) = read_column(4, times).rows.first() {
        assert_eq!(read_column(4, &TimeFormat::Seconds.format(row.time)).rows[0].time, row.time);
    }
});
