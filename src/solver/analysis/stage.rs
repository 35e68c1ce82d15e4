//! The parts of a solve, and their names.

use engine::{Explain, Message, msg};

use crate::Region;

/// What the player worked on during a split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// What was left of one row or column.
    Line(Region),
    /// Gathering a half's tiles in that half, as the "grids" method does on large boards.
    Sort(Region),
    /// Solving the tiles gathered there.
    Block(Region),
    /// All that was left after the last line.
    Rest(Region),
    /// A solve in which no line was finished ahead of the others.
    Whole,
    /// One puzzle of an average, a marathon or a relay, counted from 0.
    Puzzle(usize),
}

impl Stage {
    /// The name in JSON. It never changes.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Line(line) if line.height() == 1 => "row",
            Self::Line(_) => "column",
            Self::Sort(_) => "sort",
            Self::Block(_) => "block",
            Self::Rest(_) => "rest",
            Self::Whole => "whole",
            Self::Puzzle(_) => "puzzle",
        }
    }
}

impl Explain for Stage {
    fn message(&self) -> Message {
        let span = |first: u8, last: u8| format!("{}–{}", first + 1, last + 1);
        let bounded = |message: Message, region: &Region| {
            message
                .with("rows", span(region.top, region.bottom))
                .with("columns", span(region.left, region.right))
        };
        match self {
            Self::Line(line) if line.height() == 1 => msg!("Row {row}", row = line.top + 1),
            Self::Line(line) => msg!("Column {column}", column = line.left + 1),
            // Translators: gathering the tiles of a part of the board, such as rows 1–5
            Self::Sort(region) => bounded(msg!("Gather rows {rows}, columns {columns}"), region),
            Self::Block(region) => bounded(msg!("Solve rows {rows}, columns {columns}"), region),
            Self::Rest(region) => {
                // Translators: the part of the board that is solved last, such as 4×2
                msg!("Last {width}×{height}", width = region.width(), height = region.height())
            }
            Self::Whole => msg!("Whole board"),
            Self::Puzzle(index) => msg!("Puzzle {number}", number = index + 1),
        }
    }
}
