//! A hint in words.

use engine::{Board, Direction, Tile};
use solver::Hint;

/// What to do on `board`, such as "Push 7 left".
pub fn action(board: &Board, hint: Hint) -> String {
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
pub fn aim(hint: Hint) -> String {
    tr!("Bring {tile} to the marked place", tile = travelling_tile(hint).map_or(0, Tile::number))
}
