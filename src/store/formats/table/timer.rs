//! A stopwatch's rows, from csTimer or from a player's own table. Only the time is always there.

use engine::{Category, Explain, Size, Solve};

use super::cells::Cells;
use super::column::Column;
use super::sheet::is_summary;
use crate::Result;
use crate::formats::cstimer::{self, Outcome};

/// `usual_size` is the size that the file's scrambles tell together.
pub fn read_row(cells: &Cells, board: Option<Category>, usual_size: Option<Size>) -> Result<Solve> {
    let Outcome { time, dnf } = Outcome::read(cells.required(Column::Time)?, cells.times)?;
    let (day, time_of_day) = cells.date()?;
    let moves = if cells.text(Column::Moves).is_empty() { None } else { Some(cells.moves()?) };
    if day.is_none() && may_be_total(cells) {
        cells.required(Column::Date)?;
        return Err(cells.invalid(Column::Date).into());
    }

    let category = if cells.layout.has(Column::Size) {
        let size = cells.required(Column::Size)?.parse::<Size>();
        cstimer::category_of_size(size.map_err(|error| error.message())?, board)
    } else {
        cstimer::category(cells.text(Column::Scramble), board, usual_size)?
    };
    Ok(Solve { category, time, moves, dnf, day, time_of_day, ..Solve::default() })
}

/// An undated row that lacks all that marks the table's other rows as solves may be a sum or an
/// average.
fn may_be_total(cells: &Cells) -> bool {
    let marks = [Column::Date, Column::Scramble, Column::Number];
    let has_marks = marks.iter().any(|&column| cells.layout.has(column));
    let is_bare = cells.text(Column::Scramble).is_empty() && cells.number().is_none();
    (has_marks && is_bare) || is_summary(cells.record, cells.layout)
}
