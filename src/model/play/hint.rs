//! A hint in words. They speak of the marks that the board shows: the ring, the flag and the arrow.

use engine::{Board, Direction, Push, Tile};
use solver::Hint;

use crate::i18n::translate;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    /// What to push or, if only the aim shows, what to bring where.
    pub title: String,
    pub reason: String,
    /// The same for those who cannot see the flag.
    pub spoken: String,
}

/// Says what to push, and what for.
pub fn push_words(board: &Board, hint: Hint) -> Words {
    let title = push_in_words(board, hint.push);
    let why = translate(&hint.reason);
    // Translators: The placeholders are a tile’s number and a sentence, such as "That is its home."
    let reason = tr!("Bring {tile} to the flag. {why}", tile = hint.reason.tile(), why = why);
    let spoken = format!("{title}\n{}\n{why}", spoken_aim(hint));
    Words { title, reason, spoken }
}

/// Says which tile goes where, and leaves the moves to the player.
pub fn aim_words(hint: Hint) -> Words {
    let title = tr!("Bring {tile} to the flag", tile = hint.reason.tile());
    let reason = translate(&hint.reason);
    let spoken = format!("{}\n{reason}", spoken_aim(hint));
    Words { title, reason, spoken }
}

/// Names the tile to click for `push`, such as "Push 7 left".
pub fn push_in_words(board: &Board, push: Push) -> String {
    let cell = board.size().step(board.gap(), push.direction.opposite(), push.tiles);
    let tile = cell.and_then(|cell| board.tile(cell)).map_or(0, Tile::number);
    match push.direction {
        Direction::Up => tr!("Push {tile} up", tile = tile),
        Direction::Down => tr!("Push {tile} down", tile = tile),
        Direction::Left => tr!("Push {tile} left", tile = tile),
        Direction::Right => tr!("Push {tile} right", tile = tile),
    }
}

fn spoken_aim(hint: Hint) -> String {
    tr!(
        "Bring {tile} to row {row}, column {column}",
        tile = hint.reason.tile(),
        row = hint.target.row + 1,
        column = hint.target.column + 1,
    )
}
