//! Rectangles of cells.

use engine::{Cell, Direction, Size};

/// A rectangle of cells. All four bounds are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub top: u8,
    pub bottom: u8,
    pub left: u8,
    pub right: u8,
}

impl Region {
    pub fn whole(size: Size) -> Self {
        Self { top: 0, bottom: size.height() - 1, left: 0, right: size.width() - 1 }
    }

    pub fn width(self) -> u8 {
        self.right - self.left + 1
    }

    pub fn height(self) -> u8 {
        self.bottom - self.top + 1
    }

    pub fn area(self) -> usize {
        usize::from(self.width()) * usize::from(self.height())
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.top..=self.bottom).contains(&cell.row)
            && (self.left..=self.right).contains(&cell.column)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..=self.bottom)
            .flat_map(move |row| (self.left..=self.right).map(move |column| Cell::new(row, column)))
    }

    /// The outer line from which `inward` leads into the region, and the rest. `None` if the rest
    /// would be a single line, which cannot be solved by itself.
    pub(crate) fn layer(self, inward: Direction) -> Option<(Self, Self)> {
        match inward {
            Direction::Down if self.height() > 2 => Some(self.top_rows(1)),
            Direction::Up if self.height() > 2 => Some(self.bottom_rows(1)),
            Direction::Right if self.width() > 2 => Some(self.left_columns(1)),
            Direction::Left if self.width() > 2 => Some(self.right_columns(1)),
            _ => None,
        }
    }

    /// The top, bottom, left and right [`Region::layer`].
    pub(crate) fn layers(self) -> impl Iterator<Item = (Self, Self)> {
        let ways = [Direction::Down, Direction::Up, Direction::Right, Direction::Left];
        ways.into_iter().filter_map(move |inward| self.layer(inward))
    }

    /// Each half with the other one, if both are at least three lines thick. The middle line of an odd
    /// side can go to either half.
    pub(crate) fn halves(self) -> impl Iterator<Item = (Self, Self)> {
        let mut halves = Vec::new();
        if self.height() >= 6 {
            for rows in self.height() / 2..=self.height().div_ceil(2) {
                halves.push(self.top_rows(rows));
                halves.push(self.bottom_rows(rows));
            }
        }
        if self.width() >= 6 {
            for columns in self.width() / 2..=self.width().div_ceil(2) {
                halves.push(self.left_columns(columns));
                halves.push(self.right_columns(columns));
            }
        }
        halves.into_iter()
    }

    // Each of these four returns the part that it names, and then the rest.

    fn top_rows(self, count: u8) -> (Self, Self) {
        let cut = self.top + count;
        (Self { bottom: cut - 1, ..self }, Self { top: cut, ..self })
    }

    fn bottom_rows(self, count: u8) -> (Self, Self) {
        let (rest, part) = self.top_rows(self.height() - count);
        (part, rest)
    }

    fn left_columns(self, count: u8) -> (Self, Self) {
        let cut = self.left + count;
        (Self { right: cut - 1, ..self }, Self { left: cut, ..self })
    }

    fn right_columns(self, count: u8) -> (Self, Self) {
        let (rest, part) = self.left_columns(self.width() - count);
        (part, rest)
    }
}
