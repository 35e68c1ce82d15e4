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
            let below = size.height() - 1 - row;
            let right = size.width() - 1 - column;
            let ring = row.min(column).min(below).min(right);

            // The key is the ring, the half of the ring, and the way along that half. The first
            // half is the top and the right side; the second is the bottom and the left.
            if row == ring || right == ring {
                (ring, 0, row + column)
            } else {
                (ring, 1, below + right)
            }
        });
        cells
    }
}
