//! 15puzzle.uk's games. Its positions and moves are in our notation: a letter is the way a tile
//! goes. A marathon joins those of its puzzles with `;`.

use engine::notation::parse_moves;
use engine::{
    Board, Category, Classic, Direction, Explain, Goal, Message, Millis, Mode, Recording, Registry,
    Solve,
};

use super::cells::Cells;
use super::column::Column;
use crate::{Error, Result};

pub fn read_row(cells: &Cells, board: Option<Category>, registry: &Registry) -> Result<Solve> {
    let time = cells.time()?;
    let moves = cells.moves()?;
    // The site dates every game, so a row without a date is something else, such as a sum.
    cells.required(Column::Date)?;
    let (day, time_of_day) = cells.date()?;

    let starts = puzzles_in(cells.text(Column::Scramble)).map(position);
    let starts = starts.collect::<Result<Vec<Board>, Message>>()?;
    let category = match starts.first().map(Board::size) {
        None => board.ok_or(Error::NeedsBoard)?,
        Some(size) if starts.iter().any(|start| start.size() != size) => {
            return Err(cells.invalid(Column::Scramble).into());
        }
        Some(size) => Category { mode: mode(starts.len(), registry)?, size, ..Category::default() },
    };
    let puzzles =
        recordings(starts, cells.text(Column::SolvePath), moves, time).unwrap_or_default();
    Ok(Solve { category, time, moves: Some(moves), day, time_of_day, puzzles, ..Solve::default() })
}

fn puzzles_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(';').map(str::trim).filter(|puzzle| !puzzle.is_empty())
}

fn position(scramble: &str) -> Result<Board, Message> {
    // The site misplaces the slashes in some marathons, and all its boards are square.
    match scramble.parse::<Board>() {
        Ok(position) => Ok(position),
        Err(error) => scramble.replace('/', " ").parse().map_err(|_| error.message()),
    }
}

fn mode(puzzles: usize, registry: &Registry) -> Result<Mode, Message> {
    match puzzles {
        1 => Ok(Mode::EASY),
        _ => registry.mode(&format!("marathon-{puzzles}")).map_err(|error| error.message()),
    }
}

/// The puzzles with their moves spread evenly over `time`, if these are as many as the row says
/// and solve them all.
fn recordings(starts: Vec<Board>, paths: &str, moves: u32, time: Millis) -> Option<Vec<Recording>> {
    let goal = Goal::new(&Classic, starts.first()?.size());
    let intervals = u64::from(moves - 1).max(1);
    let mut times = (0..u64::from(moves)).map(|index| time * index / intervals);
    let mut paths = puzzles_in(paths);

    let mut recordings = Vec::new();
    for start in starts {
        let path: Vec<Direction> = parse_moves(paths.next()?).ok()?;
        let path_times: Vec<Millis> = times.by_ref().take(path.len()).collect();
        let played = Recording::new(start, &path, &path_times).ok()?;
        if played.end() != *goal.board() {
            return None;
        }
        recordings.push(played);
    }

    let has_leftovers = times.next().is_some() || paths.next().is_some();
    if has_leftovers { None } else { Some(recordings) }
}
