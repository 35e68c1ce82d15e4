//! The values in one row, read by the conventions of its file.

use chrono::{NaiveDate, NaiveTime};
use engine::notation::excerpt;
use engine::{Message, Millis, msg, nmsg};

use super::column::Column;
use super::layout::Layout;
use super::records::Record;
use crate::formats::dates::Dates;
use crate::formats::numbers;
use crate::formats::text::starts_with_digit;
use crate::formats::times::TimeSurvey;

pub struct Cells<'a> {
    pub record: &'a Record<'a>,
    pub layout: &'a Layout,
    pub times: &'a TimeSurvey,
    pub dates: &'a Dates,
}

impl<'a> Cells<'a> {
    /// Refuses a row that is cut short, or whose cells an unquoted decimal comma has shifted.
    pub fn check_count(&self) -> Result<(), Message> {
        let cells = self.record.cells();
        let layout = self.layout;
        let is_shifted = layout.separator == b','
            && self.record.cells().skip(layout.width).any(starts_with_digit);
        if cells.len() < layout.needed_width || is_shifted {
            return Err(nmsg!(
                "The row has {n} cell instead of {expected}",
                "The row has {n} cells instead of {expected}",
                cells.len(),
                expected = layout.width
            ));
        }
        Ok(())
    }

    pub fn text(&self, column: Column) -> &'a str {
        self.layout.cell(self.record, column)
    }

    pub fn required(&self, column: Column) -> Result<&'a str, Message> {
        match self.text(column) {
            "" => Err(msg!("The column “{name}” is empty", name = column.name())),
            text => Ok(text),
        }
    }

    /// The reason to give when a cell makes no sense.
    pub fn invalid(&self, column: Column) -> Message {
        let text = excerpt(self.text(column));
        msg!("“{text}” is not valid in the column “{name}”", text = text, name = column.name())
    }

    pub fn count(&self, column: Column) -> Result<u32, Message> {
        let text = self.required(column)?;
        let count = text.parse().ok().or_else(|| numbers::count(text, self.times.decimal_mark()));
        count.ok_or_else(|| self.invalid(column))
    }

    /// The solve's number in its session, if the row gives one.
    pub fn number(&self) -> Option<u32> {
        if self.layout.has(Column::Number) { self.count(Column::Number).ok() } else { None }
    }

    pub fn moves(&self) -> Result<u32, Message> {
        match self.count(Column::Moves)? {
            0 => Err(self.invalid(Column::Moves)),
            moves => Ok(moves),
        }
    }

    pub fn time(&self) -> Result<Millis, Message> {
        self.times.read(self.required(Column::Time)?)
    }

    pub fn date(&self) -> Result<(Option<NaiveDate>, Option<NaiveTime>), Message> {
        self.dates.read_optional(self.text(Column::Date))
    }
}
