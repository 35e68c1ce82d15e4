//! Stretches of a solve that fewer moves would have done.

use std::ops::Range;

use engine::{Board, Direction, Recording};

use crate::{Budget, optimal};

/// The longest stretch looked at: short enough to learn from, and to search without tables.
const WINDOW: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// The indices run on through all puzzles of a challenge.
    pub moves: Range<usize>,
    /// A shortest way between the same two positions; empty if the moves went in a circle.
    pub shorter: Vec<Direction>,
}

impl Shortcut {
    pub fn saving(&self) -> usize {
        self.moves.len() - self.shorter.len()
    }
}

/// The shortcuts found within the budget, on boards of up to 16 cells. They are in order and do
/// not overlap, and none could start later or end sooner without saving less.
pub fn shortcuts(puzzles: &[Recording], budget: &Budget) -> Vec<Shortcut> {
    let (mut found, mut offset) = (Vec::new(), 0);
    for puzzle in puzzles {
        let moves = puzzle.directions();
        if puzzle.start().size().area() <= optimal::MAX_CELLS {
            let mut scan = Scan { board: puzzle.start().clone(), rest: &moves, offset, budget };
            found.extend(std::iter::from_fn(|| scan.next_shortcut()));
        }
        offset += moves.len();
    }
    found
}

struct Scan<'a> {
    /// The position before `rest`, after `offset` moves.
    board: Board,
    rest: &'a [Direction],
    offset: usize,
    budget: &'a Budget,
}

impl Scan<'_> {
    fn next_shortcut(&mut self) -> Option<Shortcut> {
        // A stretch starts with a move that no shortest way through the window starts with.
        loop {
            if self.rest.is_empty() || self.budget.is_spent() {
                return None;
            }
            let window = 0..self.rest.len().min(WINDOW);
            if let Some(shorter) = self.shorter(window.clone(), 2)
                && self.shorter(1..window.end, window.len() - shorter.len()).is_none()
            {
                return Some(self.take(window.end, shorter));
            }
            self.advance(1);
        }
    }

    /// Drops moves from the end of a stretch for as long as it saves as much.
    fn take(&mut self, mut length: usize, mut shorter: Vec<Direction>) -> Shortcut {
        while let Some(way) = self.shorter(0..length - 1, length - shorter.len()) {
            (length, shorter) = (length - 1, way);
        }
        let moves = self.offset..self.offset + length;
        self.advance(length);
        Shortcut { moves, shorter }
    }

    /// A shortest way through `stretch` of the rest, if that saves at least `saving` moves.
    fn shorter(&self, stretch: Range<usize>, saving: usize) -> Option<Vec<Direction>> {
        let limit = stretch.len().checked_sub(saving)? as u32;
        let (from, to) = (self.after(stretch.start), self.after(stretch.end));
        optimal::shortest_within(&from, &to, limit, self.budget)
    }

    fn after(&self, count: usize) -> Board {
        let mut board = self.board.clone();
        self.rest[..count].iter().for_each(|&direction| _ = board.slide(direction));
        board
    }

    fn advance(&mut self, count: usize) {
        self.board = self.after(count);
        self.rest = &self.rest[count..];
        self.offset += count;
    }
}
