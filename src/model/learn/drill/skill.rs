//! The parts of a solve that can be drilled.

use engine::{Board, Cell, Classic, Goal, Message, Recording, Size, Tile, msg};
use rand::RngCore;

/// Tells whether a cell belongs to a part of a board.
type Part = fn(Size, Cell) -> bool;

const NOTHING: Part = |_, _| false;
const CORNER: Part = |_, cell| cell == Cell::new(0, 0);
const START_OF_ROW: Part = |size, cell| cell.row == 0 && cell.column + 2 < size.width();
const TOP_ROW: Part = |_, cell| cell.row == 0;
const TOP_AND_LEFT: Part = |_, cell| cell.row == 0 || cell.column == 0;
const UPPER_ROWS: Part = |size, cell| cell.row + 2 < size.height();
const EVERYTHING: Part = |_, _| true;

#[derive(Debug)]
pub struct Skill {
    id: &'static str,
    name: fn() -> Message,
    instruction: fn() -> Message,
    /// These tiles are home when it begins.
    given: Part,
    /// It is done when these are home.
    wanted: Part,
    /// The shuffle is this many moves from the goal, rather than random.
    depth: Option<usize>,
}

pub static SLIDE: Skill = Skill {
    id: "slide",
    name: || msg!("Slide a Tile"),
    instruction: || {
        msg!(
            "Put the numbers in order. Click or tap a tile in line with the gap, or use the arrow keys."
        )
    },
    given: NOTHING,
    wanted: EVERYTHING,
    depth: Some(3),
};

pub static TILE: Skill = Skill {
    id: "tile",
    name: || msg!("Bring a Tile Home"),
    instruction: || {
        msg!(
            "A tile travels one step at a time. Take the gap round to its front, then slide it in."
        )
    },
    given: NOTHING,
    wanted: CORNER,
    depth: None,
};

pub static ROW: Skill = Skill {
    id: "row",
    name: || msg!("Start a Row"),
    instruction: || msg!("Fill a row from the left, and leave finished tiles alone."),
    given: NOTHING,
    wanted: START_OF_ROW,
    depth: None,
};

pub static LAST_PAIR: Skill = Skill {
    id: "last-pair",
    name: || msg!("A Row’s Last Two"),
    instruction: || msg!("The last two tiles of a row line up first, and go in together."),
    given: START_OF_ROW,
    wanted: TOP_ROW,
    depth: None,
};

pub static LAST_TWO_ROWS: Skill = Skill {
    id: "last-two-rows",
    name: || msg!("The Last Two Rows"),
    instruction: || msg!("Solve them together, one column at a time, from the left."),
    given: UPPER_ROWS,
    wanted: EVERYTHING,
    depth: None,
};

pub static SMALL_BOARD: Skill = Skill {
    id: "3x3",
    name: || msg!("A Whole 3×3"),
    instruction: || msg!("First the top row, then the last two rows."),
    given: NOTHING,
    wanted: EVERYTHING,
    depth: None,
};

pub static FULL_BOARD: Skill = Skill {
    id: "4x4",
    name: || msg!("A Whole 4×4"),
    instruction: || {
        msg!("Row by row, until two rows are left. Every larger board goes the same way.")
    },
    given: NOTHING,
    wanted: EVERYTHING,
    depth: None,
};

pub static FIRST_ROW: Skill = Skill {
    id: "first-row",
    name: || msg!("The First Row"),
    instruction: || msg!("Solve the top row in as few moves as you can."),
    given: NOTHING,
    wanted: TOP_ROW,
    depth: None,
};

pub static FRINGE: Skill = Skill {
    id: "fringe",
    name: || msg!("The First Row and Column"),
    instruction: || msg!("Solve the top row and the left column in as few moves as you can."),
    given: NOTHING,
    wanted: TOP_AND_LEFT,
    depth: None,
};

impl Skill {
    /// The tiles that it is about, or `None` if that is all of them.
    pub fn tiles(&self, goal: &Goal) -> Option<Vec<Tile>> {
        let size = goal.size();
        let wanted = goal.board().tiles().filter(|&(cell, _)| (self.wanted)(size, cell));
        Some(wanted.map(|(_, tile)| tile).collect::<Vec<_>>())
            .filter(|tiles| tiles.len() + 1 < size.area())
    }

    /// Where this part of a recorded solve began, and the moves that it took.
    pub fn find_in(&self, recording: &Recording, goal: &Goal) -> Option<(Board, usize)> {
        let (mut board, mut moves) = (recording.start().clone(), recording.moves().iter());
        let mut play_until = |part: Part, board: &mut Board| {
            let mut count = 0;
            while !is_home(part, board, goal) {
                board.slide(moves.next()?.direction);
                count += 1;
            }
            Some(count)
        };
        play_until(self.given, &mut board)?;
        let start = board.clone();
        play_until(self.wanted, &mut board).filter(|&count| count > 0).map(|count| (start, count))
    }
}

fn is_home(part: Part, board: &Board, goal: &Goal) -> bool {
    let size = goal.size();
    goal.board().tiles().all(|(cell, tile)| !part(size, cell) || board.tile(cell) == Some(tile))
}

impl Skill {
    pub fn id(&self) -> &'static str {
        self.id
    }

    pub fn name(&self) -> Message {
        (self.name)()
    }

    pub fn summary(&self) -> Message {
        (self.instruction)()
    }

    pub fn deal(&self, size: Size, mut rng: &mut dyn RngCore) -> Board {
        let goal = Goal::new(&Classic, size);
        if let Some(depth) = self.depth {
            return goal.walk(depth, &mut rng);
        }
        let loose: Vec<Cell> = size.cells().filter(|&cell| !(self.given)(size, cell)).collect();
        loop {
            // With its first tile at home, a drill would begin half done.
            let board = goal.shuffle_among(&loose, &mut rng);
            if loose.first().is_none_or(|&cell| board.tile(cell) != goal.board().tile(cell)) {
                return board;
            }
        }
    }
}
