//! Date patterns as phones describe their short date: `M/d/yy`, `dd.MM.yyyy`.

use std::fmt::Write;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};
use engine::notation::excerpt;
use engine::{Message, msg};

/// Starts with a number and holds no separator or quote, so a date can be neither a formula nor
/// two cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DatePattern(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Day { digits: usize },
    Month { digits: usize },
    Year { digits: usize },
    Text(String),
}

impl FromStr for DatePattern {
    type Err = Message;

    fn from_str(pattern: &str) -> Result<Self, Message> {
        let refusal = || {
            msg!(
                "“{text}” is not a date pattern; write one like M/d/yy or dd.MM.yyyy",
                text = excerpt(pattern)
            )
        };
        // Java's patterns may quote their text, as in dd.MM.yy 'г'.
        let letters: Vec<char> = pattern.chars().filter(|&letter| letter != '\'').collect();
        let runs: Vec<&[char]> = letters.chunk_by(PartialEq::eq).collect();

        let has_one = |field| runs.iter().filter(|run| run[0] == field).count() == 1;
        if !"dMy".chars().all(has_one) || !"dMy".contains(letters[0]) {
            return Err(refusal());
        }
        let parts: Option<Vec<Part>> = runs.into_iter().map(Part::of_run).collect();
        parts.map(Self).ok_or_else(refusal)
    }
}

impl Part {
    /// Reads one letter that is repeated, such as `yyyy`.
    fn of_run(run: &[char]) -> Option<Self> {
        let is_plain = |c: char| " ./-".contains(c) || !(c.is_ascii() || c.is_control());
        match (run[0], run.len()) {
            ('d', digits @ 1..=2) => Some(Self::Day { digits }),
            ('M', digits @ 1..=2) => Some(Self::Month { digits }),
            ('y', digits @ (1 | 2 | 4)) => Some(Self::Year { digits }),
            (letter, _) if is_plain(letter) => Some(Self::Text(run.iter().collect())),
            _ => None,
        }
    }
}

impl DatePattern {
    pub fn format(&self, day: NaiveDate) -> String {
        let mut text = String::new();
        for part in &self.0 {
            _ = match *part {
                Part::Day { digits } => write!(text, "{:0digits$}", day.day()),
                Part::Month { digits } => write!(text, "{:0digits$}", day.month()),
                Part::Year { digits: 2 } => write!(text, "{:02}", day.year().rem_euclid(100)),
                Part::Year { .. } => write!(text, "{:04}", day.year()),
                Part::Text(ref plain) => text.write_str(plain),
            };
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phones_patterns_are_spelled_out() {
        let day = NaiveDate::from_ymd_opt(2021, 5, 3).unwrap();
        for (pattern, date) in [
            ("M/d/yy", "5/3/21"),
            ("dd.MM.y", "03.05.2021"),
            ("yyyy. MM. dd.", "2021. 05. 03."),
            ("d.MM.yy 'г'.", "3.05.21 г."),
        ] {
            assert_eq!(pattern.parse::<DatePattern>().unwrap().format(day), date);
        }
    }

    #[test]
    fn what_would_break_a_cell_is_refused() {
        for pattern in ["", "M/d", "=M/d/yy", "-M/d/yy", "M;d;yy", "M/d/yy\n", "m/d/yy", "d/d/M/y"]
        {
            assert!(pattern.parse::<DatePattern>().is_err(), "{pattern:?}");
        }
    }
}
