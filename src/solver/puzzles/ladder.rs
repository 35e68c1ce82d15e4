//! The puzzles, from two moves on a 3×3 to hard 4×4s.
//!
//! Players' stars are stored by a puzzle's number, so chapters may be added but never changed.

use engine::{Board, Classic, Goal, Message, Size, pmsg};

use super::walk::walk_away;

pub const MOST_STARS: u8 = 3;

const CHAPTER_LENGTH: usize = 12;

pub struct Chapter {
    pub name: fn() -> Message,
    side: u8,
    pars: [u32; CHAPTER_LENGTH],
}

pub static CHAPTERS: [Chapter; 6] = [
    Chapter {
        name: || pmsg!("puzzle chapter", "First Steps"),
        side: 3,
        pars: [2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8],
    },
    Chapter {
        name: || pmsg!("puzzle chapter", "Round and Round"),
        side: 3,
        pars: [9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14],
    },
    Chapter {
        name: || pmsg!("puzzle chapter", "More Room"),
        side: 4,
        pars: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16],
    },
    Chapter {
        name: || pmsg!("puzzle chapter", "Tight Corners"),
        side: 3,
        pars: [15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26],
    },
    Chapter {
        name: || pmsg!("puzzle chapter", "The Long Way"),
        side: 4,
        pars: [17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28],
    },
    Chapter {
        name: || pmsg!("puzzle chapter", "The Summit"),
        side: 4,
        pars: [29, 30, 31, 32, 33, 34, 35, 36, 38, 40, 42, 44],
    },
];

impl Chapter {
    pub fn size(&self) -> Size {
        Size::clamped(self.side, self.side)
    }

    pub fn puzzles(&'static self) -> impl Iterator<Item = Puzzle> {
        Puzzle::all().filter(move |puzzle| std::ptr::eq(puzzle.chapter(), self))
    }
}

/// One puzzle of the ladder. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Puzzle {
    index: usize,
}

impl Puzzle {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CHAPTERS.len() * CHAPTER_LENGTH).map(|index| Self { index })
    }

    pub fn numbered(number: u32) -> Option<Self> {
        Self::all().find(|puzzle| puzzle.number() == number)
    }

    /// Counts from 1, through all chapters.
    pub fn number(self) -> u32 {
        self.index as u32 + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::numbered(self.number() + 1)
    }

    pub fn chapter(self) -> &'static Chapter {
        &CHAPTERS[self.index / CHAPTER_LENGTH]
    }

    /// The fewest moves that solve it.
    pub fn par(self) -> u32 {
        self.chapter().pars[self.index % CHAPTER_LENGTH]
    }

    pub fn goal(self) -> Goal {
        Goal::new(&Classic, self.chapter().size())
    }

    /// Deals the puzzle, with its number for the seed. That takes a search.
    pub fn position(self) -> Board {
        walk_away(&self.goal(), self.par(), self.number().into())
    }

    /// The most moves that still win two stars. Longer puzzles forgive more.
    pub fn two_star_limit(self) -> u32 {
        self.par() + 4 + self.par() / 10 * 2
    }

    /// What a solution of this length wins.
    pub fn stars_for(self, moves: u32) -> u8 {
        if moves <= self.par() {
            MOST_STARS
        } else if moves <= self.two_star_limit() {
            2
        } else {
            1
        }
    }
}
