//! Text as base64 of zlib.

use std::io::Write;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::write::ZlibEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};
use percent_encoding::percent_decode_str;

use super::LinkError;

/// The limit for a link's text, and for what it inflates to.
pub const MAX_BYTES: usize = 16 << 20;

/// Decodes a text that is cut anywhere, so that zlib can tell whether anything is missing.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub fn pack(text: &str) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    // Writing to memory cannot fail.
    let bytes = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    BASE64.encode(bytes.unwrap_or_default())
}

/// Unpacks the start of `text`, percent-encoded or not, and ignores what follows it.
pub fn unpack(text: &str) -> Result<String, LinkError> {
    let mut digits: Vec<u8> = percent_decode_str(text)
        .map_while(|byte| match byte {
            b'+' | b'-' => Some(b'+'),
            b'/' | b'_' => Some(b'/'),
            _ if byte.is_ascii_alphanumeric() => Some(byte),
            _ => None,
        })
        .collect();
    // A lone last digit holds no whole byte, and the decoder would refuse the text for it.
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    let bytes = BASE64.decode(digits).map_err(|_| LinkError::Damaged)?;
    String::from_utf8(inflate(&bytes)?).map_err(|_| LinkError::Damaged)
}

/// Works in steps, so that a small link cannot claim much memory before it is refused.
fn inflate(bytes: &[u8]) -> Result<Vec<u8>, LinkError> {
    let mut inflater = Decompress::new(true);
    let mut text = Vec::new();
    let mut step = vec![0; 1 << 16];
    loop {
        let read = inflater.total_in();
        let status = inflater
            .decompress(&bytes[read as usize..], &mut step, FlushDecompress::None)
            .map_err(|_| LinkError::Damaged)?;
        let written = inflater.total_out() as usize - text.len();
        text.extend_from_slice(&step[..written]);

        if text.len() > MAX_BYTES {
            return Err(LinkError::TooLarge);
        }
        if status == Status::StreamEnd {
            return Ok(text);
        }
        if written == 0 && inflater.total_in() == read {
            return Err(LinkError::Truncated);
        }
    }
}
