//! csTimer's sessions. It is a stopwatch: it knows the scramble and the time, but no moves.

use engine::notation::parse_moves;
use engine::{Board, Category, Size, Solve, msg};

use super::cells::Cells;
use super::layout::Column;
use super::sheet::is_summary;
use crate::{Error, Result};

pub fn read_row(cells: &Cells, board: Option<Category>) -> Result<Solve> {
    if cells.text(Column::Time).get(..3).is_some_and(|start| start.eq_ignore_ascii_case("DNF")) {
        return Err(msg!("The solve was not finished (DNF)").into());
    }
    let time = cells.time()?;
    let (day, time_of_day) = cells.date()?;
    let scramble = cells.text(Column::Scramble);
    // A time with nothing else to mark it as a solve may be a sum or an average.
    let is_bare = scramble.is_empty() && cells.count(Column::Number).is_err();
    if day.is_none() && (is_bare || is_summary(cells.record, cells.layout)) {
        return Err(msg!("The column “{name}” is empty", name = Column::Date.name()).into());
    }
    let moves = if cells.text(Column::Moves).is_empty() { None } else { Some(cells.moves()?) };
    let category = match (size_of_scramble(scramble), board) {
        (None, board) => board.ok_or(Error::NeedsBoard)?,
        (Some(size), Some(board)) if board.size == size => board,
        (Some(size), _) => Category { size, ..Category::default() },
    };
    Ok(Solve { category, time, moves, day, time_of_day, ..Solve::default() })
}

fn size_of_scramble(scramble: &str) -> Option<Size> {
    if scramble.starts_with(|c: char| c.is_ascii_digit()) {
        scramble.parse().ok().as_ref().map(Board::size)
    } else {
        size_of_walk(scramble)
    }
}

/// csTimer scrambles its 8 and 15 puzzles with moves from the solved position, in letters or
/// arrows, of the tiles or of the gap. Either way they walk from one corner across the board.
fn size_of_walk(scramble: &str) -> Option<Size> {
    let (mut place, mut lowest, mut highest) = ([0; 2], [0; 2], [0; 2]);
    for direction in parse_moves(scramble).ok()? {
        for (axis, step) in <[i32; 2]>::from(direction.delta()).into_iter().enumerate() {
            place[axis] += step;
            lowest[axis] = lowest[axis].min(place[axis]);
            highest[axis] = highest[axis].max(place[axis]);
        }
    }
    let is_from_corner = lowest == [0; 2] || highest == [0; 2];
    let side = match [0, 1].map(|axis| highest[axis] - lowest[axis] + 1) {
        [3, 3] => 3,
        [4, 3..=4] | [3, 4] => 4,
        _ => return None,
    };
    Size::new(side, side).ok().filter(|_| is_from_corner)
}
