//! csTimer's statistics as text, which is how players share a session or an average.
//!
//! After a summary comes the heading “Time List:”, in the player's language, and then a line for
//! each solve: `3. (31.00)[comment]   SCRAMBLE   @2024-05-06 18:12:00`. Only the time is always
//! there. Without scrambles, csTimer lists the times on one line instead, with commas between them.

use engine::notation::excerpt;
use engine::{Message, Size, Solve, msg};

use super::attempt::Attempt;
use super::cstimer::{self, Outcome, SizeSurvey};
use super::dates::{DateGuess, DateSurvey, Dates};
use super::options::ReadOptions;
use super::text::{keyword, lines, starts_with_digit, trim};
use super::times::{TimeSurvey, is_time};
use crate::progress::{report_item, step};
use crate::{Error, Progress, Result};

/// The parts of one solve's text.
struct Item<'a> {
    number: Option<u32>,
    time: &'a str,
    scramble: &'a str,
    date: &'a str,
}

impl<'a> Item<'a> {
    /// Gives `None` for a line that does not start with a number and a full stop.
    fn numbered(line: &'a str) -> Option<Self> {
        let (number, rest) = line.split_once('.')?;
        if !rest.starts_with(char::is_whitespace) {
            return None;
        }
        Some(Self::split(Some(number.parse().ok()?), rest.trim_start()))
    }

    fn split(number: Option<u32>, text: &'a str) -> Self {
        let end = text.find(|c: char| c.is_whitespace() || c == '[').unwrap_or(text.len());
        let (time, rest) = text.split_at(end);
        // The phases of a solve follow its time, as in `21.50=10.00+11.50`.
        let time = time.split('=').next().unwrap_or_default();
        // Brackets mark the solves that an average drops. They count like any other.
        let time = time.trim_start_matches('(').trim_end_matches(')');

        let rest = match rest.rsplit_once(']') {
            Some((_comment, after)) => after.trim_start_matches(')'),
            None => rest,
        };
        let (scramble, date) = rest.split_once('@').unwrap_or((rest, ""));
        Self { number, time, scramble: scramble.trim(), date: date.trim() }
    }

    fn has_time(&self) -> bool {
        is_time(self.time) || cstimer::time_of_dnf(self.time).is_some()
    }
}

/// Whether the text has the heading, or a numbered time with a scramble.
pub fn is_list(text: &str) -> bool {
    let is_solve = |item: Item| item.has_time() && !item.scramble.is_empty();
    lines(text).map(trim).any(|line| is_heading(line) || Item::numbered(line).is_some_and(is_solve))
}

fn is_heading(line: &str) -> bool {
    line.len() < 20 && keyword(line) == "timelist"
}

/// Visits each solve's text with its line. A line within the list that starts like a number and
/// is no solve is visited too, so that it gets reported.
fn for_each_item<'a>(
    text: &'a str,
    progress: Progress,
    mut visit: impl FnMut(u64, Result<Item<'a>, Message>) -> Result<()>,
) -> Result<()> {
    let line_count = lines(text).count();
    let mut is_in_list = false;
    for (index, line) in lines(text).map(trim).enumerate() {
        report_item(progress, index, line_count)?;
        let number = index as u64 + 1;
        if let Some(item) = Item::numbered(line) {
            is_in_list = true;
            visit(number, Ok(item))?;
        } else if is_heading(line) {
            is_in_list = true;
        } else if is_in_list {
            let items =
                || line.split(", ").map(|part| Item::split(None, part.trim_end_matches(',')));
            if !starts_with_digit(line) && !items().take(1).any(|first| first.has_time()) {
                continue;
            }
            if items().all(|item| item.scramble.is_empty()) {
                items().try_for_each(|item| visit(number, Ok(item)))?;
            } else {
                let text = excerpt(line);
                visit(number, Err(msg!("“{text}” is not a solve", text = text)))?;
            }
        }
    }
    Ok(())
}

/// Tells `visit` of each attempt, or of why it is unreadable. Returns the guess at the order of the
/// dates, if one was needed.
pub fn for_each(
    text: &str,
    options: &ReadOptions,
    progress: Progress,
    mut visit: impl FnMut(u64, Result<Attempt, Message>) -> Result<()>,
) -> Result<Option<DateGuess>> {
    let mut times = TimeSurvey::default();
    let mut dates = DateSurvey::new(options.today);
    let mut sizes = SizeSurvey::default();
    for_each_item(text, &mut step(progress, 0.0, 0.5), |_, item| {
        if let Ok(item) = item {
            times.add(item.time);
            dates.add(item.date);
            sizes.add(item.scramble);
        }
        Ok(())
    })?;
    let (dates, date_guess) = dates.decide(options);

    for_each_item(text, &mut step(progress, 0.5, 1.0), |line, item| {
        let attempt = match item {
            Ok(item) => read(&item, &times, &dates, sizes.size(), options),
            Err(reason) => Err(reason.into()),
        };
        match attempt {
            Ok(attempt) => visit(line, Ok(attempt)),
            Err(Error::Refused(reason)) => visit(line, Err(reason)),
            Err(error) => Err(error),
        }
    })?;
    Ok(date_guess)
}

fn read(
    item: &Item,
    times: &TimeSurvey,
    dates: &Dates,
    usual_size: Option<Size>,
    options: &ReadOptions,
) -> Result<Attempt> {
    let Outcome { time, dnf } = Outcome::read(item.time, times)?;
    let (day, time_of_day) = dates.read_optional(item.date)?;
    let category = cstimer::category(item.scramble, options.board, usual_size)?;
    let solve = Solve { category, time, dnf, day, time_of_day, ..Solve::default() };
    Ok(Attempt::numbered(solve, item.number))
}
