//! The board in words. A tile is named by what it shows, so a listener learns no more than a
//! viewer does.

use engine::{Cell, Direction, Push, ShownBoard};

use crate::i18n::translate;

/// Larger boards are read out only on request.
const MOST_CELLS_READ_UNASKED: usize = 25;
/// With more pushes than this in one utterance, only their outcome is told.
const MOST_PUSHES_LISTED: usize = 4;

pub fn content(shown: &ShownBoard, cell: Cell) -> String {
    let Some(face) = shown.face_at(cell) else {
        return ptr!("board cell", "Empty");
    };
    match face.number() {
        // A number needs no translation, which saves a large board thousands of look-ups.
        Some(tile) => tile.to_string(),
        None => translate(&face.symbol.words()),
    }
}

pub fn place(cell: Cell, in_place: bool) -> String {
    let row = cell.row + 1;
    let column = cell.column + 1;
    if in_place {
        // Translators: Spoken for a tile that is where it belongs.
        tr!("Row {row}, column {column}, in place", row = row, column = column)
    } else {
        tr!("Row {row}, column {column}", row = row, column = column)
    }
}

pub fn gap(cell: Cell) -> String {
    tr!("Gap in row {row}, column {column}", row = cell.row + 1, column = cell.column + 1)
}

pub fn row(shown: &ShownBoard, row: u8) -> String {
    let cells = shown.board().size().cells().filter(|cell| cell.row == row);
    // Translators: Spoken. {tiles} is a list, such as "4, Empty, 7".
    tr!("Row {number}: {tiles}", number = row + 1, tiles = list(shown, cells))
}

pub fn column(shown: &ShownBoard, column: u8) -> String {
    let cells = shown.board().size().cells().filter(|cell| cell.column == column);
    // Translators: Spoken. {tiles} is a list, such as "4, Empty, 7".
    tr!("Column {number}: {tiles}", number = column + 1, tiles = list(shown, cells))
}

/// The whole board, a row to a line.
pub fn rows(shown: &ShownBoard) -> String {
    let rows = (0..shown.board().size().height()).map(|index| row(shown, index));
    rows.collect::<Vec<_>>().join("\n")
}

/// What is said of a new board without being asked.
pub fn overview(shown: &ShownBoard) -> String {
    let board = shown.board();
    if board.size().area() <= MOST_CELLS_READ_UNASKED { rows(shown) } else { gap(board.gap()) }
}

fn list(shown: &ShownBoard, cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| content(shown, cell)).collect::<Vec<_>>().join(", ")
}

/// The pushes that have not been told yet.
#[derive(Default)]
pub struct Moves {
    listed: Vec<String>,
    pushes: usize,
    tiles: u32,
    gap: Cell,
}

impl Moves {
    /// `shown` is the position after `push`.
    pub fn add(&mut self, shown: &ShownBoard, push: Push) {
        self.pushes += 1;
        self.tiles += u32::from(push.tiles);
        self.gap = shown.board().gap();
        if self.pushes <= MOST_PUSHES_LISTED {
            self.listed.push(pushed(shown, push));
        }
    }

    /// One line for each push, or a summary of many.
    pub fn into_lines(self) -> Vec<String> {
        if self.pushes <= MOST_PUSHES_LISTED {
            self.listed
        } else {
            vec![ntr!("{n} move", "{n} moves", self.tiles), gap(self.gap)]
        }
    }
}

fn pushed(shown: &ShownBoard, push: Push) -> String {
    let cells = shown.board().cells_filled_by(push);
    let tiles = list(shown, cells);
    match push.direction {
        // Translators: Spoken after a move, so keep it short. {tiles} is one number or several.
        Direction::Up => tr!("{tiles} up", tiles = tiles),
        // Translators: Spoken after a move, so keep it short. {tiles} is one number or several.
        Direction::Down => tr!("{tiles} down", tiles = tiles),
        // Translators: Spoken after a move to the left. {tiles} is one number or several.
        Direction::Left => tr!("{tiles} left", tiles = tiles),
        // Translators: Spoken after a move to the right. {tiles} is one number or several.
        Direction::Right => tr!("{tiles} right", tiles = tiles),
    }
}

#[cfg(test)]
mod tests {
    use engine::{Blank, Classic, DisplayRef, Goal, Numbers, Size, Vectors};

    use super::*;

    fn told(pushes: &[(Direction, u8)], display: DisplayRef) -> Vec<String> {
        let goal = Goal::new(&Classic, Size::clamped(3, 3));
        let mut shown = ShownBoard::new(goal.board().clone(), goal);
        shown.set_display(display);

        let mut moves = Moves::default();
        for &(direction, tiles) in pushes {
            let push = Push { direction, tiles };
            assert!(shown.push(push));
            moves.add(&shown, push);
        }
        moves.into_lines()
    }

    #[test]
    fn a_few_pushes_are_listed() {
        let pushes = [(Direction::Right, 2), (Direction::Down, 1)];
        assert_eq!(told(&pushes, &Numbers), ["7, 8 right", "4 down"]);
        assert_eq!(told(&pushes, &Blank), ["Hidden, Hidden right", "Hidden down"]);
        assert_eq!(told(&pushes, &Vectors), ["West, West right", "North down"]);
    }

    #[test]
    fn many_pushes_are_summed_up() {
        let there_and_back = [(Direction::Right, 2), (Direction::Left, 2)];
        let pushes = [&there_and_back.repeat(2)[..], &[(Direction::Down, 1)]].concat();
        assert_eq!(told(&pushes, &Numbers), ["9 moves", "Gap in row 2, column 3"]);
    }
}
