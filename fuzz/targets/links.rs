#![no_main]

use std::io::Write;

use base64::Engine;
use engine::Registry;
use engine::link::{self, Shared};
use flate2::{Compression, write::ZlibEncoder};

fn pack(text: &str) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(text.as_bytes()).unwrap();
    base64::prelude::BASE64_STANDARD.encode(encoder.finish().unwrap())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Chance never gets past zlib's checksum, so the input is also packed as a link's content.
    // What follows a "|" is packed once more, as in the leaderboard form.
    let json = match text.split_once('|') {
        Some((score, details)) => format!("{score}\"{}\"]", pack(details)),
        None => text.to_owned(),
    };
    let registry = Registry::default();
    for text in [text, &format!("?r={}", pack(&json))] {
        if let Ok(Shared::Link(replay)) = link::read_text(text, &registry) {
            let again = link::read(&link::write(&replay), &registry).unwrap();
            assert_eq!(again.on_one_clock(), replay.on_one_clock());
            assert_eq!(again.solves().len(), replay.solves().len());
        }
    }
});
