//! Points in board units, and the cells that a stroke between two of them crosses.

use crate::{Cell, Size};

/// A place measured in tiles from the board's top left corner. It may lie off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn cell(self, size: Size) -> Option<Cell> {
        size.cell(self.y.floor() as i32, self.x.floor() as i32)
    }
}

/// The cells that a straight stroke enters, in order. Each shares a side with the one before, so a
/// stroke exactly through a corner enters one of the two cells beside that corner.
pub fn cells_entered(from: Point, to: Point, size: Size) -> Vec<Cell> {
    let mut columns = Axis::new(from.x, to.x, size.width());
    let mut rows = Axis::new(from.y, to.y, size.height());
    let mut cells = Vec::new();
    loop {
        match (columns.next_crossing(), rows.next_crossing()) {
            (Some(column), Some(row)) if row < column => rows.advance(),
            (Some(_), _) => columns.advance(),
            (None, Some(_)) => rows.advance(),
            (None, None) => return cells,
        }
        cells.extend(size.cell(rows.index, columns.index));
    }
}

/// A stroke's progress along one axis. All that lies beyond an edge counts as one line of cells.
struct Axis {
    from: f64,
    to: f64,
    index: i32,
    last_index: i32,
}

impl Axis {
    fn new(from: f64, to: f64, length: u8) -> Self {
        let index = |coordinate: f64| (coordinate.floor() as i32).clamp(-1, length.into());
        Self { from, to, index: index(from), last_index: index(to) }
    }

    /// The fraction of the stroke at which it crosses the next grid line.
    fn next_crossing(&self) -> Option<f64> {
        if self.index == self.last_index {
            return None;
        }
        let line = if self.last_index > self.index { self.index + 1 } else { self.index };
        Some((f64::from(line) - self.from) / (self.to - self.from))
    }

    fn advance(&mut self) {
        self.index += (self.last_index - self.index).signum();
    }
}
