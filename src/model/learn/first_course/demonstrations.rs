//! What each lesson shows before it asks for anything.
//!
//! A word or a mark is explained in the scene where it first appears. A caption has to fit both
//! the start and the end of its moves, because it is read during all of them.

use engine::{Cell, Direction};

use crate::model::learn::scene::{Moves, Script};

/// The first row lacks only 4, which cannot get in.
pub const THREE_AT_HOME: &str = "1 2 3 9/7 12 6 0/5 10 13 4/8 11 14 15";

const FIRST_ROW: &[u16] = &[1, 2, 3, 4];
const CORNER: Cell = Cell::new(0, 3);
const UNDER_CORNER: Cell = Cell::new(1, 3);

pub fn sliding() -> Vec<Script> {
    vec![
        Script {
            title: tr!("The goal"),
            text: tr!(
                "Put the numbers in order, like this. A tile’s place here is called its home."
            ),
            position: Some("1 2 3/4 5 6/7 8 0"),
            ..Script::default()
        },
        Script {
            title: tr!("The gap"),
            text: tr!(
                "The empty place is the gap. A tile beside it can slide in. The arrow shows one that can."
            ),
            arrow: Some(Direction::Right),
            ..Script::default()
        },
        Script {
            title: tr!("Pushing a tile"),
            text: tr!(
                "When it is your turn, click or tap a tile, or press the arrow key for the way it should slide."
            ),
            moves: Moves::Given("RDL"),
            ..Script::default()
        },
        Script {
            title: tr!("Pushing several at once"),
            text: tr!(
                "Push a tile further along the gap’s row or column, and those in between slide too."
            ),
            moves: Moves::Given("RRLL"),
            ..Script::default()
        },
    ]
}

pub fn moving_a_tile() -> Vec<Script> {
    let of_one =
        || Script { ring: Some(1), flag: Some(Cell::new(0, 0)), bright: &[1], ..Script::default() };
    vec![
        Script {
            title: tr!("One tile at a time"),
            text: tr!(
                "The ring shows which tile to move, and the flag shows where to. Faded tiles do not matter yet."
            ),
            position: Some("5 8 1/3 6 2/0 7 4"),
            ..of_one()
        },
        Script {
            title: tr!("Steer the gap"),
            text: tr!(
                "1 can only slide into the gap. So push other tiles until the gap is in front of it."
            ),
            moves: Moves::Given("LDD"),
            ..of_one()
        },
        Script {
            title: tr!("Slide"),
            text: tr!("1 takes one step towards the flag. That leaves the gap behind it."),
            moves: Moves::Given("L"),
            ..of_one()
        },
        Script {
            title: tr!("Walk the gap round"),
            text: tr!(
                "Pushing 1 again would only take it back. Walk the gap round it, to the front."
            ),
            moves: Moves::Given("URRD"),
            ..of_one()
        },
        Script {
            title: tr!("Slide again"),
            text: tr!("1 is home. Every tile travels like this: gap in front, slide, walk round."),
            moves: Moves::Given("L"),
            ..of_one()
        },
    ]
}

pub fn starting_a_row() -> Vec<Script> {
    const START: &str = "1 9 14 6/0 2 11 8/5 13 3 10/12 7 4 15";
    let of_two = || Script {
        ring: Some(2),
        flag: Some(Cell::new(0, 1)),
        bright: &[1, 2],
        ..Script::default()
    };
    vec![
        Script {
            title: tr!("2 is next"),
            text: tr!("1 is home. For 2 to slide up beside it, the gap has to get to the flag."),
            position: Some(START),
            ..of_two()
        },
        Script {
            title: tr!("The short way is wrong"),
            text: tr!("It leads through the corner, and pushes 1 out of its home."),
            moves: Moves::Given("DL"),
            ..of_two()
        },
        Script {
            title: tr!("Take the long way round"),
            text: tr!(
                "Once more from the start: the gap walks round the other side of 2, and 1 stays home."
            ),
            position: Some(START),
            moves: Moves::Given("ULLDDR"),
            ..of_two()
        },
        Script {
            title: tr!("Slide 2 home"),
            text: tr!("Treat the tiles that are home as a wall, and always walk round them."),
            moves: Moves::Given("U"),
            ..of_two()
        },
    ]
}

pub fn last_two() -> Vec<Script> {
    let of_row = || Script { bright: FIRST_ROW, ..Script::default() };
    vec![
        Script {
            title: tr!("The corner is a dead end"),
            text: tr!(
                "To let 4 in, the gap must be in the corner. But the tile that leaves the corner, 9, then blocks the way."
            ),
            position: Some(THREE_AT_HOME),
            moves: Moves::Given("D"),
            ring: Some(4),
            flag: Some(CORNER),
            ..of_row()
        },
        Script {
            title: tr!("So 4 cannot go in alone"),
            text: tr!(
                "Either 9 goes back up, or 3 leaves its home. That is why 3 and 4 go in together."
            ),
            arrow: Some(Direction::Right),
            ..of_row()
        },
        Script {
            title: tr!("First, 3 waits in the corner"),
            text: tr!("Put 3 one place too far on purpose, where 4 belongs."),
            moves: Moves::Given("R"),
            ring: Some(3),
            flag: Some(CORNER),
            ..of_row()
        },
        Script {
            title: tr!("Then 4 lines up"),
            text: tr!("Bring 4 right under 3, while 3 stays where it is."),
            moves: Moves::Given("ULU"),
            ring: Some(4),
            flag: Some(UNDER_CORNER),
            ..of_row()
        },
        Script {
            title: tr!("Make room"),
            text: tr!("Walk the gap to the home of 3, without moving the pair."),
            moves: Moves::Given("RDD"),
            ..of_row()
        },
        Script {
            title: tr!("Turn them in"),
            text: tr!(
                "3 slides left and 4 follows it up, like a train round a bend. The row is done."
            ),
            moves: Moves::Given("LU"),
            ..of_row()
        },
    ]
}

pub fn trapped_pair() -> Vec<Script> {
    let of_row = || Script { bright: FIRST_ROW, ..Script::default() };
    vec![
        Script {
            title: tr!("The row reads 1, 2, 4, 3"),
            text: tr!(
                "This looks nearly done, but two tiles can never just swap. 4 is trapped behind 3."
            ),
            position: Some("1 2 4 3/7 12 0 9/5 10 13 6/8 11 15 14"),
            ring: Some(4),
            ..of_row()
        },
        Script {
            title: tr!("Why 4 is trapped"),
            text: tr!(
                "4 can step down, but then the gap is shut in behind it, and 4 gets no further."
            ),
            moves: Moves::Given("D"),
            ring: Some(4),
            ..of_row()
        },
        Script {
            title: tr!("Let the gap out"),
            text: tr!("Slide 3 out of the corner for now. The gap leaves through the corner."),
            moves: Moves::Given("LU"),
            ring: Some(3),
            ..of_row()
        },
        Script {
            title: tr!("Take 4 out of the way"),
            text: tr!(
                "This is the cure: bring 4 two rows below the top, where it cannot be trapped."
            ),
            moves: Moves::Given("URD"),
            ring: Some(4),
            flag: Some(Cell::new(2, 2)),
            ..of_row()
        },
        Script {
            title: tr!("3 goes back to the corner"),
            text: tr!("4 stays where it is. From here on, it is the trick that you know."),
            moves: Moves::Given("LDR"),
            ring: Some(3),
            flag: Some(CORNER),
            ..of_row()
        },
        Script {
            title: tr!("Then 4 lines up"),
            text: tr!("Bring 4 right under 3, while 3 stays where it is."),
            moves: Moves::Given("UULDR"),
            ring: Some(4),
            flag: Some(UNDER_CORNER),
            ..of_row()
        },
        Script {
            title: tr!("Turn them in"),
            text: tr!("Whenever the last two are swapped, take the higher number away first."),
            moves: Moves::Given("DLU"),
            ..of_row()
        },
    ]
}

pub fn last_two_rows() -> Vec<Script> {
    const FIRST_COLUMN: &[u16] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 13];
    let of_column = || Script { bright: FIRST_COLUMN, moves: Moves::ByMethod, ..Script::default() };
    vec![
        Script {
            title: tr!("Two rows are left"),
            text: tr!(
                "One row alone has no room to move, so solve both at once, column by column. 9 and 13 are the first pair."
            ),
            position: Some("1 2 3 4/5 6 7 8/14 9 12 15/0 11 13 10"),
            moves: Moves::None,
            ..of_column()
        },
        Script {
            title: tr!("9 waits in the corner"),
            text: tr!(
                "It is the same trick on its side. Put 9 one place too far, where 13 belongs."
            ),
            ring: Some(9),
            flag: Some(Cell::new(3, 0)),
            ..of_column()
        },
        Script {
            title: tr!("13 lines up"),
            text: tr!("Bring 13 right beside 9, while 9 stays where it is."),
            ring: Some(13),
            flag: Some(Cell::new(3, 1)),
            ..of_column()
        },
        Script {
            title: tr!("Turn them in"),
            text: tr!("Walk the gap to the home of 9. Then 9 slides up, and 13 follows it."),
            ..of_column()
        },
        Script {
            title: tr!("10 and 14 go the same way"),
            text: tr!(
                "10 waits in the corner, 14 lines up, and they turn in. If a pair is trapped, take the higher number away first."
            ),
            bright: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14],
            ..of_column()
        },
        Script {
            title: tr!("The last three"),
            text: tr!("Move them round in a circle, either way, until they are home."),
            bright: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
            ..of_column()
        },
    ]
}

pub fn whole_3x3() -> Vec<Script> {
    const ORDER: &[u16] = &[1, 2, 3, 4, 7, 5, 6, 8];
    let until = |count: usize| Script {
        bright: &ORDER[..count],
        moves: Moves::ByMethod,
        ..Script::default()
    };
    vec![
        Script {
            title: tr!("Start the row with 1"),
            text: tr!("You know every step of this board already. Here they are in order."),
            position: Some("7 3 6/2 0 5/1 8 4"),
            ..until(1)
        },
        Script {
            title: tr!("2 and 3 together"),
            text: tr!(
                "They are this row’s last two: 2 waits in the corner, 3 lines up, and they turn in."
            ),
            ..until(3)
        },
        Script {
            title: tr!("4 and 7 together"),
            text: tr!("Two rows are left, so the left column is the next pair."),
            ..until(5)
        },
        Script {
            title: tr!("The last three"),
            text: tr!("Move them round in a circle, either way, until they are home."),
            ..until(8)
        },
    ]
}

pub fn whole_4x4() -> Vec<Script> {
    const ORDER: &[u16] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 10, 14, 11, 12, 15];
    let until = |count: usize| Script {
        bright: &ORDER[..count],
        moves: Moves::ByMethod,
        ..Script::default()
    };
    vec![
        Script {
            title: tr!("The first row"),
            text: tr!("1, then 2, then 3 and 4 together."),
            position: Some("5 1 7 11/9 0 2 3/14 6 15 8/10 13 4 12"),
            ..until(4)
        },
        Script {
            title: tr!("The second row"),
            text: tr!("It goes just like the first: 5, then 6, then 7 and 8 together."),
            ..until(8)
        },
        Script {
            title: tr!("The last two rows"),
            text: tr!("Column by column: 9 and 13 together, then 10 and 14 together."),
            ..until(12)
        },
        Script {
            title: tr!("The last three"),
            text: tr!("Round in a circle, and it is solved. Every larger board goes the same way."),
            ..until(15)
        },
    ]
}
