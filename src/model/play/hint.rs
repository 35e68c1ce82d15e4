//! A hint in words.

use engine::{Board, Direction, Tile};
use solver::Hint;

use crate::i18n::translate;
use crate::model::board::BoardModel;

/// What to do on `board`, such as "Push 7 left".
fn action(board: &Board, hint: Hint) -> String {
    let tile = board.tile(hint.cell).map_or(0, |tile| tile.number());
    match hint.push.direction {
        Direction::Up => tr!("Push {tile} up", tile = tile),
        Direction::Down => tr!("Push {tile} down", tile = tile),
        Direction::Left => tr!("Push {tile} left", tile = tile),
        Direction::Right => tr!("Push {tile} right", tile = tile),
    }
}

/// The tile that is on its way to the hint's target.
pub fn travelling_tile(hint: Hint) -> Option<Tile> {
    hint.reason.tiles().first().copied()
}

/// The aim without the moves.
fn aim(hint: Hint) -> String {
    tr!("Bring {tile} to the marked place", tile = travelling_tile(hint).map_or(0, Tile::number))
}

pub struct Words {
    /// What to push or, if only the aim shows, what to bring where.
    pub title: String,
    pub reason: String,
    /// Both, and for those who cannot see the marked place, where that is.
    pub spoken: String,
}

/// The hint that `board` shows, if there is one.
pub fn words(board: &BoardModel) -> Option<Words> {
    let hint = board.hint()?;
    let (row, column) = (hint.target.row + 1, hint.target.column + 1);
    let (title, place) = match board.aim_only() {
        true => (aim(hint), tr!("Row {row}, column {column}", row = row, column = column)),
        false => (action(&board.board(), hint), String::new()),
    };
    let reason = translate(&hint.reason);
    Some(Words { spoken: format!("{title}\n{place}\n{reason}"), title, reason })
}
