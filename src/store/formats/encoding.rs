//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{
    Encoding, IBM866, KOI8_R, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, X_MAC_CYRILLIC,
};

use super::ReadError;
use super::names::RUSSIAN_TYPES;

const SAMPLE_BYTES: usize = 16 * 1024;

/// Zip (xlsx, ods, numbers), the older Excel format, and PDF: all may start with much plain text.
const SIGNATURES: [&[u8]; 3] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(ReadError::NotText);
    }
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    if is_binary(sample(text.as_bytes())) {
        Err(ReadError::NotText)
    } else if text.trim_start().is_empty() {
        Err(ReadError::Empty)
    } else {
        Ok(text)
    }
}

fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE_BYTES)]
}

fn is_binary(sample: &[u8]) -> bool {
    let controls =
        sample.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    controls.count() > 2 + sample.len() / 20
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    if let Some(encoding) = unmarked_utf16(sample(bytes)) {
        return encoding;
    }
    let sample = sample(&bytes[Encoding::ascii_valid_up_to(bytes)..]);
    if is_mostly_utf8(sample) {
        return UTF_8;
    }
    // Three short words, however often repeated, are too little for a statistical guess.
    let russian_types = |encoding: &'static Encoding| -> usize {
        let text = encoding.decode_without_bom_handling(sample).0.to_lowercase();
        RUSSIAN_TYPES.iter().map(|(_, name)| text.matches(name).count()).sum()
    };
    let cyrillic = [KOI8_R, IBM866, X_MAC_CYRILLIC, WINDOWS_1251];
    match cyrillic.into_iter().max_by_key(|encoding| russian_types(encoding)) {
        Some(encoding) if russian_types(encoding) > 0 => encoding,
        _ => {
            let mut detector = EncodingDetector::new();
            detector.feed(sample, false);
            detector.guess(None, false)
        }
    }
}

/// Digits and separators leave every other byte of UTF-16 zero.
fn unmarked_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    let zeros = |start| sample.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.abs_diff(odd) > sample.len() / 8).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// A damaged byte should cost its own row, not the whole file.
fn is_mostly_utf8(sample: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in sample.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    valid >= invalid * 4
}
