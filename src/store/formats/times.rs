//! The times of solves: `62.34`, `1:02.34` or `1:01:02`.

use engine::notation::excerpt;
use engine::{Message, Millis, msg};

use super::numbers::{Decimal, Mark, digits};
use super::text::plain;

const MINUTE: Millis = 60_000;

/// Longer than any game, and short enough that sums of times cannot overflow.
const MAX_TIME: Millis = 1000 * 60 * MINUTE;

struct Written {
    time: Millis,
    seconds: Decimal,
    /// The shapes that a spreadsheet gives to times that it has misunderstood: `40619` for
    /// `40.619`, and `00:12:00` for `0:12`.
    looks_altered: bool,
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        let text = plain(text);
        // csTimer's `+` marks a time that already includes a penalty of two seconds.
        let text = text.strip_suffix(['+', 's']).unwrap_or(&text).trim_end();
        let written = match text.rsplit_once(':') {
            Some((before, seconds)) => Self::of_clock(before, seconds)?,
            None => Self::of_seconds(text)?,
        };
        if written.time > MAX_TIME { None } else { Some(written) }
    }

    fn of_seconds(text: &str) -> Option<Self> {
        let mut seconds = Decimal::parse(text)?;
        if seconds.mark.is_none() && text.matches('.').count() == 2 {
            // Where points separate thousands, `1834.007` is saved again as `1.834.007`.
            seconds.thousandths /= 1000;
            seconds.mark = Some(Mark::Point);
        }
        let time = seconds.thousandths;
        let is_fraction_of_day = time < 50 && text.trim_end_matches('0').len() > "0.000".len();
        let looks_altered = is_fraction_of_day || (seconds.mark.is_none() && time >= 1_000_000);
        Some(Self { time, seconds, looks_altered })
    }

    fn of_clock(before: &str, seconds: &str) -> Option<Self> {
        let number = |text: &str| if text.len() <= 5 { digits(text.as_bytes()) } else { None };
        let minutes = match before.split_once(':') {
            Some((hours, minutes)) => number(hours)? * 60 + number(minutes).filter(|&m| m < 60)?,
            None => number(before)?,
        };
        let looks_altered = before.contains(':') && seconds == "00";
        let seconds = Decimal::parse(seconds).filter(|seconds| seconds.thousandths < MINUTE)?;
        Some(Self {
            time: minutes * MINUTE + seconds.thousandths,
            seconds: Decimal { could_be_grouped: false, ..seconds },
            looks_altered,
        })
    }
}

pub fn is_time(text: &str) -> bool {
    Written::parse(text).is_some()
}

/// How a file writes its times.
#[derive(Debug, Default)]
pub struct TimeSurvey {
    times: usize,
    altered: usize,
    /// By [`Mark`]: how many times have it.
    uses: [usize; 2],
    /// By [`Mark`]: whether some time has it where it can only be a decimal mark.
    is_proven: [bool; 2],
}

impl TimeSurvey {
    pub fn add(&mut self, text: &str) {
        let Some(written) = Written::parse(text) else { return };
        self.times += 1;
        if written.looks_altered {
            self.altered += 1;
        }
        if let Some(mark) = written.seconds.mark {
            self.uses[mark as usize] += 1;
            self.is_proven[mark as usize] |= !written.seconds.could_be_grouped;
        }
    }

    pub fn decimal_mark(&self) -> Option<Mark> {
        match self.uses {
            [0, 0] => None,
            [points, commas] => Some(if points >= commas { Mark::Point } else { Mark::Comma }),
        }
    }

    pub fn read(&self, text: &str) -> Result<Millis, Message> {
        let written = Written::parse(text).ok_or_else(|| {
            msg!("“{text}” is not a time; write it like 62.345 or 1:02.345", text = excerpt(text))
        })?;
        if self.times > 1 && self.altered == self.times {
            return Err(msg!(
                "A spreadsheet seems to have altered the time “{text}”; write it in seconds, like 62.345",
                text = excerpt(text)
            ));
        }

        let is_foreign = |mark| Some(mark) != self.decimal_mark() && !self.is_proven[mark as usize];
        if written.seconds.could_be_grouped && written.seconds.mark.is_some_and(is_foreign) {
            return Err(msg!(
                "The time “{text}” is ambiguous: the other times have another decimal mark",
                text = excerpt(text)
            ));
        }
        Ok(written.time)
    }
}
