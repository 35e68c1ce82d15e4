#![no_main]

// The module needs nothing else of the app, whose crate would bring GTK along.
#[path = "../../src/model/picture/decode/raw.rs"]
mod raw;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if raw::is_raw_photo(bytes) {
        assert!(raw::is_raw_photo(&[bytes, &[0; 64]].concat()));
    }
});
