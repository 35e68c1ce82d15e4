//! CSV files: those of the Android app, 15puzzle.uk and csTimer, and tables that players keep.
//!
//! A table is read twice: first to learn how it writes its dates and times, which no single row can
//! tell, and then to turn its rows into solves.

mod android;
mod cells;
mod column;
mod fifteen_puzzle_uk;
mod layout;
mod records;
mod sheet;
mod timer;

use engine::{Message, Registry, Size, msg};

use super::attempt::Attempt;
use super::cstimer::SizeSurvey;
use super::dates::{DateGuess, DateSurvey, Dates};
use super::options::ReadOptions;
use super::times::TimeSurvey;
use crate::{Error, Progress, Result};
use cells::Cells;
use column::Column;
pub use layout::Source;
use sheet::Sheet;

/// A table whose habits are known, so that its rows can be read.
pub struct Table<'a> {
    /// Set when the dates left their order open.
    pub date_guess: Option<DateGuess>,
    sheet: Sheet<'a>,
    times: TimeSurvey,
    dates: Dates,
    /// The size that the scrambles tell together.
    usual_size: Option<Size>,
    options: &'a ReadOptions,
    registry: &'a Registry,
}

impl<'a> Table<'a> {
    /// Gives `None` if the text holds no table of solves.
    pub fn find(
        text: &'a str,
        options: &'a ReadOptions,
        registry: &'a Registry,
        progress: Progress,
    ) -> Result<Option<Self>> {
        let Some(sheet) = Sheet::find(text, registry)? else { return Ok(None) };

        let mut times = TimeSurvey::default();
        let mut dates = DateSurvey::new(options.today);
        let mut sizes = SizeSurvey::default();
        sheet.for_each_row(progress, |record, layout| {
            times.add(layout.cell(record, Column::Time));
            dates.add(layout.cell(record, Column::Date));
            if matches!(layout.source, Source::CsTimer | Source::HomeMade) {
                sizes.add(layout.cell(record, Column::Scramble));
            }
            Ok(())
        })?;

        let (dates, date_guess) = dates.decide(options);
        let usual_size = sizes.size();
        Ok(Some(Self { date_guess, sheet, times, dates, usual_size, options, registry }))
    }

    pub fn source(&self) -> Source {
        self.sheet.source()
    }

    /// Whether the rows are one series of solves, and not all that some device has made.
    pub fn is_session(&self) -> bool {
        matches!(self.source(), Source::AndroidSession | Source::CsTimer | Source::HomeMade)
    }

    /// Tells `visit` of each row's attempt, or of why it is unreadable.
    pub fn for_each(
        &self,
        progress: Progress,
        mut visit: impl FnMut(u64, Result<Attempt, Message>) -> Result<()>,
    ) -> Result<()> {
        self.sheet.for_each_row(progress, |record, layout| {
            let cells = Cells { record, layout, times: &self.times, dates: &self.dates };
            match self.read_row(&cells) {
                Ok(attempt) => visit(record.line, Ok(attempt)),
                Err(_) if self.sheet.is_remark(record, layout) => Ok(()),
                Err(Error::Refused(reason)) => visit(record.line, Err(reason)),
                Err(error) => Err(error),
            }
        })
    }

    fn read_row(&self, cells: &Cells) -> Result<Attempt> {
        if cells.layout.source != self.source() {
            let reason = msg!("The row belongs to another kind of table; import that separately");
            return Err(reason.into());
        }
        cells.check_count()?;

        let board = self.options.board;
        let solve = match self.source() {
            Source::AndroidRecords | Source::AndroidSession => {
                android::read_row(cells, self.registry)?
            }
            Source::FifteenPuzzleUk => fifteen_puzzle_uk::read_row(cells, board, self.registry)?,
            Source::CsTimer | Source::HomeMade => timer::read_row(cells, board, self.usual_size)?,
        };
        Ok(Attempt::numbered(solve, cells.number()))
    }
}
