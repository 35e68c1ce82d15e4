//! Reduces the many ways to write a cell to one.

use std::borrow::Cow;

/// The zero of each script whose digits phones and spreadsheets use: Arabic, Persian,
/// Devanagari, Bengali, Thai, Tibetan and Burmese.
const ZEROS: [u32; 7] = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xf20, 0x1040];

/// Byte-order and direction marks, and other characters that take no room.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\0' | '\u{1a}')
}

/// Strips padding, and the `'1` and `="1"` with which spreadsheets keep a value as text.
pub fn trim(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    match cell.strip_prefix("=\"") {
        Some(formula) => formula.trim_matches('"'),
        None => cell.trim_matches('\''),
    }
}

/// The text with ASCII digits, spaces and punctuation, and nothing invisible.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    text.chars().filter(|&c| !is_invisible(c)).map(plain_character).collect()
}

fn plain_character(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let code = u32::from(c);
    let ascii = match c {
        '！'..='～' => char::from_u32(code - FULL_WIDTH_OFFSET),
        '\u{66b}' => Some('.'),
        '\u{66c}' | '’' => Some('\''),
        '\u{60c}' => Some(','),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        _ if c.is_whitespace() => Some(' '),
        _ => ZEROS.iter().find_map(|&zero| char::from_digit(code.checked_sub(zero)?, 10)),
    };
    ascii.unwrap_or(c)
}

/// Only the letters and digits, in lower case, for comparing with a known word.
pub fn keyword(text: &str) -> String {
    // macOS may store a letter and its accent apart. Only this one occurs in names.
    let text = if text.contains('\u{306}') { &text.replace("и\u{306}", "й") } else { text };
    let letters = text.chars().map(plain_character).filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether `word` is in a list that spaces divide.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| entry == word)
}

/// The lines of a text, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(char::is_numeric)
}
