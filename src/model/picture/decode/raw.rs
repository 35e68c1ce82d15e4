//! Recognises a camera's raw file.
//!
//! Most are TIFF files whose first picture is a thumbnail, and the desktop's TIFF loader would
//! decode that thumbnail without a word.

/// The tag whose lowest bit marks a smaller copy of another picture in the file.
const SUBFILE_TYPE: usize = 254;
const DNG_VERSION: usize = 50706;
/// An entry has a tag of two bytes, a type of two, a count of four and a value of four.
const ENTRY_BYTES: usize = 12;

pub fn is_raw_photo(bytes: &[u8]) -> bool {
    let is_little_endian = match bytes {
        [b'I', b'I', b'*', 0, ..] => true,
        [b'M', b'M', 0, b'*', ..] => false,
        _ => return false,
    };
    let number = |field: &[u8]| {
        let append = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
        if is_little_endian { field.iter().rfold(0, append) } else { field.iter().fold(0, append) }
    };

    let Some(offset) = bytes.get(4..8) else { return false };
    let Some(directory) = bytes.get(number(offset)..) else { return false };
    let Some((count, entries)) = directory.split_at_checked(2) else { return false };
    entries.chunks_exact(ENTRY_BYTES).take(number(count)).any(|entry| match number(&entry[..2]) {
        SUBFILE_TYPE => number(&entry[8..]) & 1 == 1,
        DNG_VERSION => true,
        _ => false,
    })
}
