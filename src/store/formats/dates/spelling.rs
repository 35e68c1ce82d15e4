//! One date as it is written, before the order of its numbers is known.

use chrono::{DateTime, NaiveDate, NaiveTime};

use super::words::Word;
use crate::formats::DateOrder;
use crate::formats::numbers::digits;
use crate::formats::text::plain;

/// A phone whose clock was reset counts from here, and nothing lies before.
const FIRST_YEAR: u32 = 1970;

/// 1970-01-01 as spreadsheets number it.
const SERIAL_OF_1970: f64 = 25_569.0;

#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    pub day: Day,
    /// As written: a time zone beside it shifts neither this nor the day.
    pub time_of_day: Option<NaiveTime>,
}

#[derive(Clone, Copy, Debug)]
pub enum Day {
    Certain(NaiveDate),
    Unordered([Field; 3]),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    value: u32,
    digits: u8,
}

impl Field {
    fn year(self) -> Option<i32> {
        let year = match self.digits {
            2 if self.value < FIRST_YEAR % 100 => 2000 + self.value,
            2 => 1900 + self.value,
            4 => self.value,
            _ => return None,
        };
        if year < FIRST_YEAR { None } else { Some(year as i32) }
    }
}

impl Day {
    pub fn read(self, order: DateOrder) -> Option<NaiveDate> {
        match (self, order) {
            (Self::Certain(day), _) => Some(day),
            (Self::Unordered([day, month, year]), DateOrder::DayMonthYear)
            | (Self::Unordered([month, day, year]), DateOrder::MonthDayYear)
            | (Self::Unordered([year, month, day]), DateOrder::YearMonthDay) => {
                NaiveDate::from_ymd_opt(year.year()?, month.value, day.value)
            }
        }
    }
}

impl Spelling {
    pub fn parse(text: &str) -> Option<Self> {
        let text = plain(text);
        if let Some(spelling) = Self::of_serial(&text) {
            return Some(spelling);
        }

        let mut parts = Parts::default();
        let mut rest = &*text;
        while let Some(first) = rest.chars().next() {
            match first {
                '0'..='9' => parts.take_number(&mut rest)?,
                '.' | '/' | '-' | ',' | ' ' | '_' | '(' | ')' | ';' => rest = &rest[1..],
                _ => parts.take_word(&mut rest)?,
            }
        }
        Some(Self { day: parts.day()?, time_of_day: parts.time_of_day()? })
    }

    /// A spreadsheet's count of days, with the time of day as its fraction.
    fn of_serial(text: &str) -> Option<Self> {
        let (days, fraction) = text.split_at_checked(5)?;
        digits(days.as_bytes())?;
        if !fraction.is_empty() && !fraction.starts_with(['.', ',']) {
            return None;
        }
        let days = text.replace(',', ".").parse::<f64>().ok()? - SERIAL_OF_1970;
        if days < 0.0 {
            return None;
        }

        let seconds = (days * 86_400.0).round() as i64;
        let moment = DateTime::from_timestamp(seconds, 0)?.naive_utc();
        let time_of_day = if days.fract() > 0.0 { Some(moment.time()) } else { None };
        Some(Self { day: Day::Certain(moment.date()), time_of_day })
    }
}

#[derive(Default)]
struct Parts {
    fields: [Field; 3],
    field_count: usize,
    named_month: Option<u32>,
    /// Whether the numbers are labelled, as in `21年5月23日`.
    is_year_first: bool,
    /// Hours, minutes and seconds.
    clock: Option<[u32; 3]>,
    is_afternoon: Option<bool>,
}

impl Parts {
    fn take_number(&mut self, rest: &mut &str) -> Option<()> {
        let field = take_field(rest)?;
        let fields_needed = if self.named_month.is_some() { 2 } else { 3 };
        if self.field_count >= fields_needed || rest.starts_with(':') {
            return self.take_clock(field.value, rest);
        }
        if field.digits == 8 && self.field_count == 0 {
            let part = |value, digits| Field { value, digits };
            let value = field.value;
            self.fields =
                [part(value / 10_000, 4), part(value / 100 % 100, 2), part(value % 100, 2)];
            self.field_count = 3;
        } else {
            self.fields[self.field_count] = field;
            self.field_count += 1;
        }
        Some(())
    }

    fn take_clock(&mut self, hours: u32, rest: &mut &str) -> Option<()> {
        let minutes = take_field_after(&[':', '.'], rest).filter(|field| field.digits == 2)?;
        let seconds = take_field_after(&[':', '.'], rest);
        if seconds.is_some() {
            let _fraction = take_field_after(&['.', ','], rest);
        }
        let mut zone = rest.trim_start().trim_start_matches("GMT").trim_start_matches("UTC");
        if take_field_after(&['+', '-'], &mut zone).is_some() {
            take_field_after(&[':'], &mut zone);
            // A browser adds the zone's name in brackets.
            *rest = if zone.starts_with(" (") { "" } else { zone };
        }

        if self.clock.is_some() {
            return None;
        }
        let seconds = seconds.unwrap_or_default();
        self.clock = Some([hours, minutes.value, seconds.value]);
        Some(())
    }

    fn take_word(&mut self, rest: &mut &str) -> Option<()> {
        let length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        *rest = after;
        match Word::parse(word)? {
            Word::Month(month) if self.named_month.is_none() => self.named_month = Some(month),
            Word::Month(_) => return None,
            Word::Year => self.is_year_first = self.field_count == 1,
            Word::Morning => self.is_afternoon = Some(false),
            Word::Afternoon => self.is_afternoon = Some(true),
            Word::Filler => {}
        }
        Some(())
    }

    fn day(&self) -> Option<Day> {
        let [first, second, _] = self.fields;
        let is_year_first = self.is_year_first || first.digits == 4;
        let day = match (self.named_month, self.field_count) {
            (None, 3) if is_year_first => Day::Unordered(self.fields).read(DateOrder::YearMonthDay),
            (None, 3) => return Some(Day::Unordered(self.fields)),
            (Some(month), 2) => {
                let (year, day) = if is_year_first { (first, second) } else { (second, first) };
                NaiveDate::from_ymd_opt(year.year()?, month, day.value)
            }
            _ => None,
        };
        day.map(Day::Certain)
    }

    /// The outer `None` means that the time is impossible.
    fn time_of_day(&self) -> Option<Option<NaiveTime>> {
        let Some([hours, minutes, seconds]) = self.clock else { return Some(None) };
        let hours = match self.is_afternoon {
            Some(true) if hours <= 12 => hours % 12 + 12,
            Some(false) if hours <= 12 => hours % 12,
            _ => hours,
        };
        NaiveTime::from_hms_opt(hours, minutes, seconds).map(Some)
    }
}

fn take_field(rest: &mut &str) -> Option<Field> {
    let length = rest.bytes().take_while(u8::is_ascii_digit).count();
    let value = digits(&rest.as_bytes()[..length])?.try_into().ok()?;
    *rest = &rest[length..];
    Some(Field { value, digits: length as u8 })
}

/// Takes nothing unless both the separator and the number are there.
fn take_field_after(separators: &[char], rest: &mut &str) -> Option<Field> {
    let mut after = rest.strip_prefix(separators)?;
    let field = take_field(&mut after)?;
    *rest = after;
    Some(field)
}
