//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{
    Encoding, IBM866, KOI8_R, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, X_MAC_CYRILLIC,
};
use engine::{Message, msg};

use super::names::RUSSIAN_TYPES;

const SAMPLE_BYTES: usize = 16 * 1024;

/// Zip (xlsx, ods, numbers), the older Excel format, and PDF may all start with much plain text.
const SIGNATURES: [&[u8]; 3] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    let (text, _, _) = guess(bytes).decode(bytes);
    let start = sample(text.as_bytes());
    let controls =
        start.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    if controls.count() > 2 + start.len() / 20
        || SIGNATURES.iter().any(|mark| bytes.starts_with(mark))
    {
        return Err(msg!("The file is not text; if it is a spreadsheet, save it as CSV first"));
    }
    if text.trim_start().is_empty() { Err(msg!("The file is empty")) } else { Ok(text) }
}

fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE_BYTES)]
}

/// Adds to the detector's guess the three cases that it does not know.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // UTF-16 without a byte-order mark has a zero in every other byte of its digits.
    let zeros = |start| sample(bytes).iter().skip(start).step_by(2).filter(|&&b| b == 0).count();
    if zeros(0).abs_diff(zeros(1)) > sample(bytes).len() / 8 {
        return if zeros(1) > zeros(0) { UTF_16LE } else { UTF_16BE };
    }
    // A damaged byte in UTF-8 should cost its own row, not the whole file.
    let sample = sample(&bytes[Encoding::ascii_valid_up_to(bytes)..]);
    let text = String::from_utf8_lossy(sample);
    if text.matches(|c: char| !c.is_ascii()).count() >= 5 * text.matches('\u{fffd}').count() {
        return UTF_8;
    }
    // The three Russian game types, however often repeated, are too little for statistics.
    let types_named = |encoding: &&'static Encoding| -> usize {
        let text = encoding.decode(sample).0.to_lowercase();
        RUSSIAN_TYPES.iter().map(|(_, name)| text.matches(name).count()).sum()
    };
    let mut detector = EncodingDetector::new();
    detector.feed(sample, false);
    let guesses = [KOI8_R, IBM866, X_MAC_CYRILLIC, WINDOWS_1251, detector.guess(None, false)];
    guesses.into_iter().max_by_key(types_named).unwrap_or(UTF_8)
}
