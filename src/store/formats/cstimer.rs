//! csTimer's sessions. It is a stopwatch: it knows the scramble and the time, but no moves.

use engine::notation::parse_moves;
use engine::{Board, Category, Direction, Size, Solve, msg};

use super::cells::Cells;
use super::layout::Column;
use super::sheet::is_summary;
use crate::{Error, Result};

/// `session` is the size that the file's scrambles tell together.
pub fn read_row(cells: &Cells, board: Option<Category>, session: Option<Size>) -> Result<Solve> {
    let (time, dnf) = match time_of_dnf(cells.text(Column::Time)) {
        Some("") => (0, true),
        Some(time) => (cells.times.read(time)?, true),
        None => (cells.time()?, false),
    };
    let (day, time_of_day) = cells.date()?;
    let scramble = cells.text(Column::Scramble);
    // A time with nothing else to mark it as a solve may be a sum or an average.
    let is_bare = scramble.is_empty() && cells.count(Column::Number).is_err();
    if day.is_none() && (is_bare || is_summary(cells.record, cells.layout)) {
        return Err(msg!("The column “{name}” is empty", name = Column::Date.name()).into());
    }
    let moves = if cells.text(Column::Moves).is_empty() { None } else { Some(cells.moves()?) };
    let category = category(scramble, board, session)?;
    Ok(Solve { category, time, moves, dnf, day, time_of_day, ..Solve::default() })
}

/// What stands in the brackets of `DNF(12.34)`.
fn time_of_dnf(cell: &str) -> Option<&str> {
    let (word, rest) = cell.split_at_checked(3)?;
    word.eq_ignore_ascii_case("DNF").then(|| rest.trim_matches([' ', '(', ')']))
}

/// A solve's own scramble counts first, since a session can change its puzzle. Then comes the
/// `board` that the player has named, and then the size of the `session`.
pub fn category(
    scramble: &str,
    board: Option<Category>,
    session: Option<Size>,
) -> Result<Category> {
    let size = match (Scramble::read(scramble), board, session) {
        (Some(Scramble { size: Some(size), .. }), ..) => size,
        (_, Some(board), _) => board.size,
        (_, None, None) => return Err(Error::NeedsBoard),
        (Some(_), None, Some(size)) => size,
        (None, None, Some(_)) => return Err(msg!("The scramble is of another puzzle").into()),
    };
    let plain = Category { size, ..Category::default() };
    Ok(board.filter(|board| board.size == size).unwrap_or(plain))
}

/// What a sliding puzzle's scramble shows of its board.
#[derive(Default)]
struct Scramble {
    size: Option<Size>,
    /// How many rows and columns its moves reach.
    reach: [i32; 2],
}

impl Scramble {
    /// Gives `None` for what is neither a position nor moves.
    fn read(text: &str) -> Option<Self> {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return Some(Self { size: Some(text.parse::<Board>().ok()?.size()), reach: [0; 2] });
        }
        let reach = reach_from_corner(&parse_moves(text).ok()?).unwrap_or_default();
        Some(Self { size: size_with_reach(reach), reach })
    }
}

/// csTimer scrambles its 8 and 15 puzzles with moves from the solved position, in letters or
/// arrows, of the tiles or of the gap. Either way they walk from one corner across the board.
fn reach_from_corner(walk: &[Direction]) -> Option<[i32; 2]> {
    let (mut place, mut lowest, mut highest) = ([0; 2], [0; 2], [0; 2]);
    for direction in walk {
        for (axis, step) in <[i32; 2]>::from(direction.delta()).into_iter().enumerate() {
            place[axis] += step;
            lowest[axis] = lowest[axis].min(place[axis]);
            highest[axis] = highest[axis].max(place[axis]);
        }
    }
    (lowest == [0; 2] || highest == [0; 2])
        .then(|| [0, 1].map(|axis| highest[axis] - lowest[axis] + 1))
}

fn size_with_reach(reach: [i32; 2]) -> Option<Size> {
    match reach {
        [3, 3] => Some(Size::clamped(3, 3)),
        [4, 3..=4] | [3, 4] => Some(Size::clamped(4, 4)),
        _ => None,
    }
}

/// What the scrambles of a session tell together.
#[derive(Default)]
pub struct SizeSurvey {
    counts: Vec<(Size, usize)>,
    reach: [i32; 2],
}

impl SizeSurvey {
    pub fn add(&mut self, scramble: &str) {
        let Scramble { size, reach } = Scramble::read(scramble).unwrap_or_default();
        self.reach = [0, 1].map(|axis| self.reach[axis].max(reach[axis]));
        match self.counts.iter_mut().find(|(known, _)| Some(*known) == size) {
            Some((_, count)) => *count += 1,
            None => self.counts.extend(size.map(|size| (size, 1))),
        }
    }

    /// The commonest size or, if every scramble is too short to tell, the one they reach together.
    pub fn size(&self) -> Option<Size> {
        let commonest = self.counts.iter().max_by_key(|&&(_, count)| count);
        commonest.map(|&(size, _)| size).or(size_with_reach(self.reach))
    }
}
