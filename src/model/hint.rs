//! A hint, marked on the board and put into words.

use engine::{Direction, Explain, Message, msg};

use super::{BoardModel, Highlight};

pub struct Advice {
    /// What to do, such as "Push 7 left".
    pub action: Message,
    pub reason: Message,
}

/// Marks the next push on `model`, until the next move. `None` if the board is solved.
pub fn mark(model: &BoardModel) -> Option<Advice> {
    let hint = solver::hint(&model.board(), &model.goal())?;
    let tile = model.board().tile(hint.cell)?;
    model.set_highlight(Some(Highlight { push_from: hint.cell, target: hint.target }));
    let action = match hint.push.direction {
        Direction::Up => msg!("Push {tile} up", tile = tile),
        Direction::Down => msg!("Push {tile} down", tile = tile),
        Direction::Left => msg!("Push {tile} left", tile = tile),
        Direction::Right => msg!("Push {tile} right", tile = tile),
    };
    Some(Advice { action, reason: hint.reason.message() })
}
