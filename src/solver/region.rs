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

    /// The outer line that faces `inward` with what lies behind it, if that is two lines or more.
    pub(crate) fn layer(self, inward: Direction) -> Option<(Self, Self)> {
        match inward {
            Direction::Down => (self.height() > 2).then(|| self.row_cuts(1)[0]),
            Direction::Up => (self.height() > 2).then(|| self.row_cuts(1)[1]),
            Direction::Right => (self.width() > 2).then(|| self.column_cuts(1)[0]),
            Direction::Left => (self.width() > 2).then(|| self.column_cuts(1)[1]),
        }
    }

    /// The top, bottom, left and right [`Region::layer`].
    pub(crate) fn layers(self) -> impl Iterator<Item = (Self, Self)> {
        let ways = [Direction::Down, Direction::Up, Direction::Right, Direction::Left];
        ways.into_iter().filter_map(move |inward| self.layer(inward))
    }

    /// Each half with the other one, if both are at least three lines thick.
    pub(crate) fn halves(self) -> impl Iterator<Item = (Self, Self)> {
        let middles = |side: u8| (side / 2..=side.div_ceil(2)).filter(move |_| side >= 6);
        let rows = middles(self.height()).flat_map(move |rows| self.row_cuts(rows));
        rows.chain(middles(self.width()).flat_map(move |columns| self.column_cuts(columns)))
    }

    /// The top and the bottom `rows`, each with the rest.
    fn row_cuts(self, rows: u8) -> [(Self, Self); 2] {
        let cut = |top| (Self { bottom: top - 1, ..self }, Self { top, ..self });
        let (rest, last) = cut(self.bottom + 1 - rows);
        [cut(self.top + rows), (last, rest)]
    }

    fn column_cuts(self, columns: u8) -> [(Self, Self); 2] {
        self.transposed()
            .row_cuts(columns)
            .map(|(part, rest)| (part.transposed(), rest.transposed()))
    }

    fn transposed(self) -> Self {
        Self { top: self.left, bottom: self.right, left: self.top, right: self.bottom }
    }
}
