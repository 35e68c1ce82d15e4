//! Numbers with either decimal mark, and with or without thousands separators.

use super::text::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

/// A number that is not negative. A lone point or comma is taken for the decimal mark.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    /// Rounded, since spreadsheets turn 40.619 into 40.618999.
    pub thousandths: u64,
    pub mark: Option<Mark>,
    /// Whether the mark could also be a thousands separator, as in `1,234`.
    pub could_be_grouped: bool,
}

impl Decimal {
    /// Reads text that is already [`plain`].
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = text.as_bytes();
        let Some(last) = bytes.iter().rposition(|byte| !byte.is_ascii_digit()) else {
            return Self::whole(digits(bytes)?);
        };
        let whole = &bytes[..last];
        let fraction = &bytes[last + 1..];
        let mark = match bytes[last] {
            b'.' => Mark::Point,
            b',' => Mark::Comma,
            b' ' | b'\'' => return Self::whole(grouped(bytes)?),
            _ => return Self::with_exponent(text),
        };
        if whole.contains(&bytes[last]) {
            return Self::whole(grouped(bytes)?);
        }

        let units = if whole.is_empty() { 0 } else { digits(whole).or_else(|| grouped(whole))? };
        let (kept, rest) = fraction.split_at(fraction.len().min(3));
        let rounding = if matches!(rest, [b'5'..=b'9', ..]) { 1 } else { 0 };
        let thousandths = digits(kept)? * 10_u64.pow(3 - kept.len() as u32) + rounding;
        Some(Self {
            thousandths: units.checked_mul(1000)?.checked_add(thousandths)?,
            mark: Some(mark),
            could_be_grouped: fraction.len() == 3 && is_leading_group(whole),
        })
    }

    fn whole(units: u64) -> Option<Self> {
        Some(Self { thousandths: units.checked_mul(1000)?, mark: None, could_be_grouped: false })
    }

    fn with_exponent(text: &str) -> Option<Self> {
        let value: f64 = text.replace(',', ".").parse().ok()?;
        if !text.contains(['e', 'E']) || !(0.0..1e12).contains(&value) {
            return None;
        }
        Some(Self {
            thousandths: (value * 1000.0).round() as u64,
            mark: Some(if text.contains(',') { Mark::Comma } else { Mark::Point }),
            could_be_grouped: false,
        })
    }
}

/// Reads `1234`, `1,234` or `1234.0` in a file whose decimal mark is `decimal_mark`.
pub fn count(text: &str, decimal_mark: Option<Mark>) -> Option<u32> {
    let number = Decimal::parse(&plain(text))?;
    let is_whole = number.thousandths % 1000 == 0;
    if number.could_be_grouped && number.mark != decimal_mark {
        // Without a decimal mark to go by, `4.000` may be four or four thousand.
        if decimal_mark.is_none() && is_whole {
            return None;
        }
        // The mark separates thousands, so `1,234`, read as 1234 thousandths, is 1234.
        return number.thousandths.try_into().ok();
    }
    if is_whole { (number.thousandths / 1000).try_into().ok() } else { None }
}

/// The value of one or more ASCII digits.
pub fn digits(text: &[u8]) -> Option<u64> {
    if text.is_empty() || text.len() > 18 {
        return None;
    }
    let mut value = 0;
    for digit in text {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = value * 10 + u64::from(digit - b'0');
    }
    Some(value)
}

fn is_leading_group(digits: &[u8]) -> bool {
    matches!(digits, [b'1'..=b'9', rest @ ..] if rest.len() < 3)
}

/// The value of digits in groups of three.
fn grouped(text: &[u8]) -> Option<u64> {
    let separator = text.iter().find(|byte| b".,' ".contains(byte))?;
    let mut groups = text.split(|byte| byte == separator);
    let leading = groups.next().filter(|group| is_leading_group(group))?;

    let mut value = digits(leading)?;
    for group in groups {
        if group.len() != 3 {
            return None;
        }
        value = value.checked_mul(1000)?.checked_add(digits(group)?)?;
    }
    Some(value)
}
