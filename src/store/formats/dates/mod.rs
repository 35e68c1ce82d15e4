//! Decides the order of day, month and year once for a whole file.

mod spelling;
mod words;

use chrono::{NaiveDate, NaiveTime};
use engine::notation::excerpt;
use engine::{Message, msg};

use super::options::{DateOrder, ReadOptions};
use spelling::{Day, Spelling};

const ORDERS: [DateOrder; 3] =
    [DateOrder::DayMonthYear, DateOrder::MonthDayYear, DateOrder::YearMonthDay];

/// One of the file's dates, and what it means in each order that fits the whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DateGuess {
    pub text: String,
    pub used: DateOrder,
    pub readings: Vec<(DateOrder, NaiveDate)>,
}

pub fn is_date(text: &str) -> bool {
    Spelling::parse(text).is_some()
}

/// What a date means in each of the [`ORDERS`] that it fits.
type Readings = [Option<NaiveDate>; 3];

/// The evidence on a file's order. All tables are indexed by [`DateOrder`].
pub struct DateSurvey {
    latest: NaiveDate,
    fitting: [usize; 3],
    /// Whether some date fits the first order but not the second.
    fits_only: [[bool; 3]; 3],
    /// A date that fits both orders, with different meanings.
    examples: [[Option<(String, Readings)>; 3]; 3],
}

impl DateSurvey {
    pub fn new(today: NaiveDate) -> Self {
        Self {
            // It is already tomorrow in some time zone.
            latest: today.succ_opt().unwrap_or(today),
            fitting: Default::default(),
            fits_only: Default::default(),
            examples: Default::default(),
        }
    }

    pub fn add(&mut self, text: &str) {
        if let Some(Spelling { day: day @ Day::Unordered(_), .. }) = Spelling::parse(text) {
            let readings = ORDERS.map(|order| day.read(order).filter(|&day| day <= self.latest));
            self.compare_orders(text, readings);
        }
    }

    fn compare_orders(&mut self, text: &str, readings: Readings) {
        for (one, reading) in readings.iter().enumerate().filter(|(_, day)| day.is_some()) {
            self.fitting[one] += 1;
            for (other, other_reading) in readings.iter().enumerate() {
                if other_reading.is_none() {
                    self.fits_only[one][other] = true;
                } else if other_reading != reading {
                    self.examples[one][other].get_or_insert_with(|| (text.to_owned(), readings));
                }
            }
        }
    }

    pub fn decide(self, options: &ReadOptions) -> (Dates, Option<DateGuess>) {
        let order = options.date_order.unwrap_or_else(|| self.best(options.fallback_date_order));
        let guess = if options.date_order.is_none() { self.doubt(order) } else { None };
        (Dates { order, latest: self.latest }, guess)
    }

    /// The order that most dates fit. Ties go to `fallback`, or else to the commoner habit.
    fn best(&self, fallback: DateOrder) -> DateOrder {
        // Only Korean writes `21. 5. 23.` with a short year, and puts that first.
        let example = self.examples.iter().flatten().flatten().next();
        let is_korean = example.is_some_and(|(text, _)| text.contains(". ") && text.ends_with('.'));
        let habit = if is_korean { DateOrder::YearMonthDay } else { DateOrder::DayMonthYear };
        let merit =
            |&order: &DateOrder| (self.fitting[order as usize], order == fallback, order == habit);
        ORDERS.into_iter().rev().max_by_key(merit).unwrap_or(fallback)
    }

    /// Another order stays in question if it fits as many dates, or one that `used` does not.
    fn doubt(&self, used: DateOrder) -> Option<DateGuess> {
        let chosen = used as usize;
        let is_open = |order: usize| {
            self.fitting[order] == self.fitting[chosen] || self.fits_only[order][chosen]
        };
        let open = || (0..ORDERS.len()).filter(|&order| is_open(order));
        let (text, readings) = open().find_map(|order| self.examples[chosen][order].as_ref())?;
        Some(DateGuess {
            text: excerpt(text),
            used,
            readings: open().filter_map(|order| Some((ORDERS[order], readings[order]?))).collect(),
        })
    }
}

/// Reads the dates of a file whose order is decided.
pub struct Dates {
    order: DateOrder,
    latest: NaiveDate,
}

impl Dates {
    /// A solve may have no date. csTimer writes `N/A` then.
    pub fn read_optional(
        &self,
        text: &str,
    ) -> Result<(Option<NaiveDate>, Option<NaiveTime>), Message> {
        if matches!(text, "" | "N/A") {
            return Ok((None, None));
        }
        let (day, time_of_day) = self.read(text)?;
        Ok((Some(day), time_of_day))
    }

    fn read(&self, text: &str) -> Result<(NaiveDate, Option<NaiveTime>), Message> {
        let not_a_date =
            || msg!("“{text}” is not a date; write it like 2021-05-23", text = excerpt(text));
        let Spelling { day, time_of_day } = Spelling::parse(text).ok_or_else(not_a_date)?;
        let fits = |order| day.read(order).is_some_and(|day| day <= self.latest);
        match day.read(self.order) {
            Some(day) if day <= self.latest => Ok((day, time_of_day)),
            Some(_) => Err(msg!("The date “{text}” lies in the future", text = excerpt(text))),
            None if ORDERS.into_iter().any(fits) => Err(msg!(
                "The date “{text}” does not fit the order of day, month and year chosen for this file",
                text = excerpt(text)
            )),
            None => Err(not_a_date()),
        }
    }
}
