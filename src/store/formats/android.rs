//! The Android app's records and sessions, which differ only in their last column.

use engine::{Category, Explain, GameTypeRef, Message, Mode, Registry, Size, Solve, UnknownId};

use super::cells::Cells;
use super::layout::Column;
use super::names::Language;
use super::text::{is_among, keyword};

/// Spreadsheets write a column of ticks in their own language.
const YES: &str = "true yes hard истина да wahr vrai verdadero verdadeiro vero waar prawda";
const NO: &str = "false no easy ложь нет falsch faux falso onwaar fałsz";

pub fn read_row(cells: &Cells, registry: &Registry) -> Result<Solve, Message> {
    let game_type =
        game_type(cells.required(Column::Type)?, registry).map_err(|error| error.message())?;
    let mode = mode(cells)?;
    let (width, height) = (cells.count(Column::Width)?, cells.count(Column::Height)?);
    let size = Size::new(width as usize, height as usize).map_err(|error| error.message())?;
    let (time, moves) = (cells.time()?, cells.moves()?);
    let (day, time_of_day) = cells.date()?;
    let category = Category { game_type, mode, size, ..Category::default() };
    Ok(Solve { category, time, moves: Some(moves), day, time_of_day, ..Solve::default() })
}

pub fn game_type(name: &str, registry: &Registry) -> Result<GameTypeRef, UnknownId> {
    let find = |name: &str| {
        registry.game_types().iter().copied().find(|&game_type| {
            Language::ALL.iter().any(|language| language.type_name(game_type) == name)
        })
    };
    find(name).or_else(|| find(&keyword(name))).map_or_else(|| registry.game_type(name), Ok)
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
