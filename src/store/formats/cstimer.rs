//! What csTimer's three kinds of file share. It is a stopwatch: it knows the scramble and the time,
//! but no moves.

use engine::notation::parse_moves;
use engine::{Board, Category, Direction, Message, Millis, Size, msg};

use super::times::TimeSurvey;
use crate::{Error, Result};

/// A time as csTimer writes it.
pub struct Outcome {
    pub time: Millis,
    pub dnf: bool,
}

impl Outcome {
    /// Reads `12.34`, `14.34+`, `DNF(12.34)` or a bare `DNF`, which has no time.
    pub fn read(text: &str, times: &TimeSurvey) -> Result<Self, Message> {
        match time_of_dnf(text) {
            Some("") => Ok(Self { time: 0, dnf: true }),
            Some(time) => Ok(Self { time: times.read(time)?, dnf: true }),
            None => Ok(Self { time: times.read(text)?, dnf: false }),
        }
    }
}

/// What stands in the brackets of `DNF(12.34)`.
pub fn time_of_dnf(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at_checked(3)?;
    if word.eq_ignore_ascii_case("DNF") { Some(rest.trim_matches([' ', '(', ')'])) } else { None }
}

/// A solve's own scramble counts first, since a session can change its puzzle. Then comes the
/// `board` that the player has named, and then the size of the `session`.
pub fn category(
    scramble: &str,
    board: Option<Category>,
    session: Option<Size>,
) -> Result<Category> {
    let scramble = Scramble::read(scramble);
    if let Some(Scramble { size: Some(size), .. }) = scramble {
        return Ok(category_of_size(size, board));
    }
    if let Some(board) = board {
        return Ok(board);
    }

    let size = session.ok_or(Error::NeedsBoard)?;
    if scramble.is_none() {
        return Err(msg!("The scramble is of another puzzle").into());
    }
    Ok(category_of_size(size, None))
}

/// The player's `board` if it has this size, and otherwise the ordinary game.
pub fn category_of_size(size: Size, board: Option<Category>) -> Category {
    match board {
        Some(board) if board.size == size => board,
        _ => Category { size, ..Category::default() },
    }
}

/// How many rows and columns a scramble's moves reach.
type Reach = [i32; 2];

/// What a sliding puzzle's scramble shows of its board.
struct Scramble {
    size: Option<Size>,
    reach: Reach,
}

impl Scramble {
    /// Gives `None` for what is neither a position nor moves.
    fn read(text: &str) -> Option<Self> {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            let position: Board = text.parse().ok()?;
            return Some(Self { size: Some(position.size()), reach: Reach::default() });
        }
        let reach = reach_from_corner(&parse_moves(text).ok()?).unwrap_or_default();
        Some(Self { size: size_with_reach(reach), reach })
    }
}

/// csTimer scrambles its 8 and 15 puzzles with moves from the solved position, in letters or
/// arrows, of the tiles or of the gap. Either way they walk from one corner across the board.
fn reach_from_corner(walk: &[Direction]) -> Option<Reach> {
    let mut place = [0; 2];
    let mut lowest = [0; 2];
    let mut highest = [0; 2];
    for direction in walk {
        for (axis, step) in <[i32; 2]>::from(direction.delta()).into_iter().enumerate() {
            place[axis] += step;
            lowest[axis] = lowest[axis].min(place[axis]);
            highest[axis] = highest[axis].max(place[axis]);
        }
    }

    let starts_in_corner = lowest == [0; 2] || highest == [0; 2];
    if starts_in_corner { Some([0, 1].map(|axis| highest[axis] - lowest[axis] + 1)) } else { None }
}

fn size_with_reach(reach: Reach) -> Option<Size> {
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
    reach: Reach,
    /// How many scrambles could be a sliding puzzle's, and how many could not.
    sliding: usize,
    foreign: usize,
}

impl SizeSurvey {
    pub fn add(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let Some(Scramble { size, reach }) = Scramble::read(text) else {
            self.foreign += 1;
            return;
        };
        self.sliding += 1;
        self.reach = [0, 1].map(|axis| self.reach[axis].max(reach[axis]));

        let Some(size) = size else { return };
        match self.counts.iter_mut().find(|(known, _)| *known == size) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((size, 1)),
        }
    }

    /// The commonest size or, if every scramble is too short to tell, the one they reach together.
    pub fn size(&self) -> Option<Size> {
        let commonest = self.counts.iter().max_by_key(|&&(_, count)| count);
        commonest.map(|&(size, _)| size).or(size_with_reach(self.reach))
    }

    /// A cube's scramble now and then happens to read as moves, so a few of those prove nothing.
    pub fn is_of_other_puzzle(&self) -> bool {
        self.foreign > 100 * self.sliding
    }
}
