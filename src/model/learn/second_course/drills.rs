//! The drills that are offered by name: the basic steps, on a classic board of any size.

use engine::{Cell, Classic, Goal, Message, Size, Tile, msg};

use crate::i18n::translate;
use crate::model::learn::step::Step;

/// Tells whether a cell belongs to a part of a board.
type Part = fn(Size, Cell) -> bool;

const NOTHING: Part = |_, _| false;
const CORNER: Part = |_, cell| cell == Cell::new(0, 0);
const START_OF_ROW: Part = |size, cell| cell.row == 0 && cell.column + 2 < size.width();
const TOP_ROW: Part = |_, cell| cell.row == 0;
const TOP_AND_LEFT: Part = |_, cell| cell.row == 0 || cell.column == 0;
const UPPER_ROWS: Part = |size, cell| cell.row + 2 < size.height();
const EVERYTHING: Part = |_, _| true;

struct Named {
    name: fn() -> Message,
    /// This part is home when the step begins.
    given: Part,
    /// This part is home when it ends.
    wanted: Part,
}

static DRILLS: [Named; 5] = [
    Named { name: || msg!("The First Tile"), given: NOTHING, wanted: CORNER },
    Named { name: || msg!("A Row’s Last Two"), given: START_OF_ROW, wanted: TOP_ROW },
    Named { name: || msg!("The First Row"), given: NOTHING, wanted: TOP_ROW },
    Named { name: || msg!("The First Column"), given: TOP_ROW, wanted: TOP_AND_LEFT },
    Named { name: || msg!("The Last Two Rows"), given: UPPER_ROWS, wanted: EVERYTHING },
];

impl Named {
    fn step(&self, size: Size) -> Step {
        let goal = Goal::new(&Classic, size);
        let tiles_in = |part: Part| -> Vec<Tile> {
            let inside = goal.board().tiles().filter(|&(cell, _)| part(size, cell));
            inside.map(|(_, tile)| tile).collect()
        };
        Step::new(&Classic, goal.clone(), tiles_in(self.given), tiles_in(self.wanted))
    }
}

/// The size nearest to `size` that has all the basic steps.
pub fn suitable_size(size: Size) -> Size {
    size.max_sides(Size::clamped(3, 3))
}

/// Each drill's name and step.
pub fn all(size: Size) -> Vec<(String, Step)> {
    let size = suitable_size(size);
    DRILLS.iter().map(|drill| (translate(&(drill.name)()), drill.step(size))).collect()
}

pub fn name_of(step: &Step) -> String {
    match all(step.goal.size()).into_iter().find(|(_, named)| named == step) {
        Some((name, _)) => name,
        None => tr!("Drill"),
    }
}
