//! The Android app's records and sessions, which differ only in their last column.

use engine::{Category, Explain, Message, Mode, Registry, Size, Solve};

use super::cells::Cells;
use super::column::Column;
use crate::formats::names;
use crate::formats::text::{is_among, keyword};

/// Spreadsheets write a column of ticks in their own language.
const YES: &str = "true yes hard истина да wahr vrai verdadero verdadeiro vero waar prawda";
const NO: &str = "false no easy ложь нет falsch faux falso onwaar fałsz";

pub fn read_row(cells: &Cells, registry: &Registry) -> Result<Solve, Message> {
    let type_name = cells.required(Column::Type)?;
    let game_type = names::game_type(type_name, registry).map_err(|error| error.message())?;
    let mode = mode(cells)?;
    let width = cells.count(Column::Width)?;
    let height = cells.count(Column::Height)?;
    let size = Size::new(width as usize, height as usize).map_err(|error| error.message())?;

    let time = cells.time()?;
    let moves = cells.moves()?;
    let (day, time_of_day) = cells.date()?;
    let category = Category { game_type, mode, size, ..Category::default() };
    Ok(Solve { category, time, moves: Some(moves), day, time_of_day, ..Solve::default() })
}

fn mode(cells: &Cells) -> Result<Mode, Message> {
    let word = || keyword(cells.text(Column::HardMode));
    match cells.count(Column::HardMode) {
        Ok(0) => Ok(Mode::EASY),
        Ok(1) => Ok(Mode::HARD),
        Ok(_) => Err(cells.invalid(Column::HardMode)),
        Err(_) if is_among(&word(), NO) => Ok(Mode::EASY),
        Err(_) if is_among(&word(), YES) => Ok(Mode::HARD),
        Err(reason) => Err(reason),
    }
}
