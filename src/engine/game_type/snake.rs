use crate::{Cell, GameType, Message, Size, pmsg};

/// The first row to the right, the second to the left, and so on.
#[derive(Debug)]
pub struct Snake;

impl GameType for Snake {
    fn id(&self) -> &'static str {
        "snake"
    }

    fn name(&self) -> Message {
        pmsg!("game type", "Snake")
    }

    fn order(&self, size: Size) -> Vec<Cell> {
        let mut cells: Vec<Cell> = size.cells().collect();
        for row in cells.chunks_mut(size.width().into()).skip(1).step_by(2) {
            row.reverse();
        }
        cells
    }
}
