//! The board in words. Whatever is `concealed` is never named by its number.

use engine::{Board, Cell, Direction, Push, Tile};

/// With more pushes than this in one utterance, only their outcome is told.
const MOST_PUSHES_LISTED: usize = 4;

pub fn content(tile: Option<Tile>, concealed: bool) -> String {
    match tile {
        None => ptr!("board cell", "Empty"),
        Some(_) if concealed => ptr!("board cell", "Hidden"),
        Some(tile) => tile.to_string(),
    }
}

pub fn place(cell: Cell, in_place: bool) -> String {
    let (row, column) = (cell.row + 1, cell.column + 1);
    match in_place {
        // Translators: Spoken for a tile that is where it belongs.
        true => tr!("Row {row}, column {column}, in place", row = row, column = column),
        false => tr!("Row {row}, column {column}", row = row, column = column),
    }
}

pub fn gap(cell: Cell) -> String {
    tr!("Gap in row {row}, column {column}", row = cell.row + 1, column = cell.column + 1)
}

pub fn row(board: &Board, row: u8, concealed: bool) -> String {
    let cells = board.size().cells().filter(|cell| cell.row == row);
    // Translators: Spoken. {tiles} is a list, such as "4, Empty, 7".
    tr!("Row {number}: {tiles}", number = row + 1, tiles = list(board, cells, concealed))
}

pub fn column(board: &Board, column: u8, concealed: bool) -> String {
    let cells = board.size().cells().filter(|cell| cell.column == column);
    // Translators: Spoken. {tiles} is a list, such as "4, Empty, 7".
    tr!("Column {number}: {tiles}", number = column + 1, tiles = list(board, cells, concealed))
}

/// The whole board, a row to a line.
pub fn rows(board: &Board, concealed: bool) -> String {
    let rows = (0..board.size().height()).map(|index| row(board, index, concealed));
    rows.collect::<Vec<_>>().join("\n")
}

fn list(board: &Board, cells: impl Iterator<Item = Cell>, concealed: bool) -> String {
    cells.map(|cell| content(board.tile(cell), concealed)).collect::<Vec<_>>().join(", ")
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
    /// `board` is the position after `push`.
    pub fn add(&mut self, board: &Board, push: Push, concealed: bool) {
        self.pushes += 1;
        self.tiles += u32::from(push.tiles);
        self.gap = board.gap();
        if self.pushes <= MOST_PUSHES_LISTED {
            self.listed.push(pushed(board, push, concealed));
        }
    }

    /// One line for each push, or a summary of many.
    pub fn into_lines(self) -> Vec<String> {
        match self.pushes <= MOST_PUSHES_LISTED {
            true => self.listed,
            false => vec![ntr!("{n} move", "{n} moves", self.tiles), gap(self.gap)],
        }
    }
}

fn pushed(board: &Board, push: Push, concealed: bool) -> String {
    let cells =
        (1..=push.tiles).filter_map(|step| board.size().step(board.gap(), push.direction, step));
    let tiles = list(board, cells, concealed);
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
    use super::*;

    fn told(pushes: &[(Direction, u8)], concealed: bool) -> Vec<String> {
        let mut board: Board = "1 2 3/4 5 6/7 8 0".parse().unwrap();
        let mut moves = Moves::default();
        for &(direction, tiles) in pushes {
            let push = Push { direction, tiles };
            assert!(board.push(push));
            moves.add(&board, push, concealed);
        }
        moves.into_lines()
    }

    #[test]
    fn a_few_pushes_are_listed() {
        let pushes = [(Direction::Right, 2), (Direction::Down, 1)];
        assert_eq!(told(&pushes, false), ["7, 8 right", "4 down"]);
        assert_eq!(told(&pushes, true), ["Hidden, Hidden right", "Hidden down"]);
    }

    #[test]
    fn many_pushes_are_summed_up() {
        let there_and_back = [(Direction::Right, 2), (Direction::Left, 2)];
        let pushes = [&there_and_back.repeat(2)[..], &[(Direction::Down, 1)]].concat();
        assert_eq!(told(&pushes, false), ["9 moves", "Gap in row 2, column 3"]);
    }
}
