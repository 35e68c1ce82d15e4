use crate::{Cell, GameType, Message, Size, pmsg};

/// Clockwise from the top left, inwards.
#[derive(Debug)]
pub struct Spiral;

impl GameType for Spiral {
    fn id(&self) -> &'static str {
        "spiral"
    }

    fn name(&self) -> Message {
        pmsg!("game type", "Spiral")
    }

    fn order(&self, size: Size) -> Vec<Cell> {
        let mut cells: Vec<Cell> = size.cells().collect();
        cells.sort_by_key(|&Cell { row, column }| {
            let (below, right) = (size.height() - 1 - row, size.width() - 1 - column);
            let ring = row.min(column).min(below).min(right);
            // Along a ring's top and right sides row + column grows; along the other two it shrinks.
            if row == ring || right == ring {
                (ring, 0, row + column)
            } else {
                (ring, 1, below + right)
            }
        });
        cells
    }
}
