#![no_main]

libfuzzer_sys::fuzz_target!(|database: &[u8]| quinze_fuzz::import(database));
