//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::Encoding;
use engine::{Message, msg};

pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// The detector is slow, so it sees only this much from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 16 * 1024;

/// Zip (xlsx, ods, numbers), the older Excel format, and PDF may all start with much plain text.
const SIGNATURES: [&[u8]; 3] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"];

pub fn check_length(bytes: u64) -> Result<(), Message> {
    if bytes > MAX_FILE_BYTES {
        return Err(msg!("The file is larger than the limit of 256 MiB"));
    }
    Ok(())
}

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..end], false);
    let (text, _, _) = detector.guess(None, true).decode(bytes);

    if is_binary(&text) || SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(msg!("The file is not text that Quinze can read; save it as CSV in UTF-8"));
    }
    if text.trim_start().is_empty() {
        return Err(msg!("The file is empty"));
    }
    Ok(text)
}

/// Text has next to no control characters.
fn is_binary(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    start.iter().filter(is_control).count() > 2 + start.len() / 20
}
