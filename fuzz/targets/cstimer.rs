#![no_main]

libfuzzer_sys::fuzz_target!(|json: &[u8]| quinze_fuzz::import(json));
