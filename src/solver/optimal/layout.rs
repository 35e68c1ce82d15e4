//! Numbers the arrangements of a group of tiles, so that a table has no holes and a move
//! changes the number by a few look-ups.
//!
//! An arrangement has a *row* and an *order*. The row tells which cells the group covers, and in
//! which of the regions that they wall off the gap is. The order tells which tile comes first,
//! second and so on among those cells.

use engine::Size;

use super::grid::{CellSet, Grid, members};
use super::plan::{MAX_GROUP, largest_group};
use super::shapes::Shapes;

/// The order of a group that is home.
pub const SORTED: u16 = 0;

#[derive(Clone, Copy)]
pub struct Row {
    pub covered: CellSet,
    /// Where the gap can go without moving a tile of the group.
    pub region: CellSet,
}

/// What a tile's move does to the order.
#[derive(Clone, Copy)]
pub struct Shift {
    from: u8,
    to: u8,
}

impl Shift {
    pub fn keeps_order(self) -> bool {
        self.from == self.to
    }
}

/// The outcome of moving one of a group's tiles.
#[derive(Clone, Copy)]
pub struct Slide {
    pub covered: CellSet,
    pub row: usize,
    pub shift: Shift,
}

pub struct Layout {
    grid: Grid,
    /// One colour of a chessboard.
    dark: CellSet,
    /// By the number of tiles.
    rows: [Vec<Row>; MAX_GROUP + 1],
    shapes: Shapes,
    /// By shift, then by order: the new order.
    shifted: Vec<u16>,
    /// The most tiles in a group.
    largest: usize,
    /// The number of orders that so many tiles have.
    orders: usize,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let largest = largest_group(size);
        let grid = Grid::new(size);
        let mut rows: [Vec<Row>; MAX_GROUP + 1] = Default::default();
        let shapes = Shapes::new(size.area(), largest as u32, |covered| {
            add_rows(&grid, covered, &mut rows[covered.count_ones() as usize])
        });
        let dark_cells = size.cells().filter(|cell| (cell.row + cell.column) % 2 == 1);

        Self {
            grid,
            dark: dark_cells.map(|cell| 1 << size.index(cell)).sum(),
            rows,
            shapes,
            shifted: shifted_orders(largest),
            largest,
            orders: factorial(largest),
        }
    }

    /// All rows of a group with as many tiles as this one.
    pub fn rows(&self, group: CellSet) -> &[Row] {
        &self.rows[group.count_ones() as usize]
    }

    pub fn row(&self, covered: CellSet, gap: u8) -> usize {
        let shape = self.shapes.get(covered, [gap; 2]);
        shape.first_row + usize::from(shape.labels[0])
    }

    /// Whether the group covers an odd number of dark cells. Each move of one of its tiles flips this.
    pub fn is_odd(&self, covered: CellSet) -> bool {
        (covered & self.dark).count_ones() % 2 == 1
    }

    /// Moves the tile in `cell` to `gap`.
    #[inline(always)]
    pub fn slide(&self, before: CellSet, cell: u8, gap: u8) -> Slide {
        let covered = before ^ (1 << cell) ^ (1 << gap);
        let old = self.shapes.get(before, [cell; 2]);
        let new = self.shapes.get(covered, [gap, cell]);
        let shift = Shift { from: old.labels[0], to: new.labels[0] };
        Slide { covered, row: new.first_row + usize::from(new.labels[1]), shift }
    }

    /// Every move of a tile into the gap's region.
    pub fn slides(&self, row: Row) -> impl Iterator<Item = Slide> {
        members(row.region & self.grid.beside(row.covered)).flat_map(move |gap| {
            members(self.grid.neighbours(gap) & row.covered)
                .map(move |cell| self.slide(row.covered, cell, gap))
        })
    }

    #[inline]
    pub fn shifted(&self, order: u16, shift: Shift) -> u16 {
        self.shifted[self.start(shift) + usize::from(order)]
    }

    /// For each order, the one from which `shift` leads to it.
    pub fn unshifted(&self, shift: Shift) -> &[u16] {
        let start = self.start(Shift { from: shift.to, to: shift.from });
        &self.shifted[start..start + self.orders]
    }

    fn start(&self, shift: Shift) -> usize {
        (usize::from(shift.from) * self.largest + usize::from(shift.to)) * self.orders
    }
}

/// Adds a row for each region that `covered` leaves. Returns the first one, and the cells' labels.
fn add_rows(grid: &Grid, covered: CellSet, rows: &mut Vec<Row>) -> (usize, u128) {
    let first_row = rows.len();
    let mut free = grid.cells & !covered;
    let label = |cell: u8, label: usize| (label as u128) << (3 * cell);
    let mut labels = members(covered).enumerate().map(|(place, cell)| label(cell, place)).sum();

    while let Some(seed) = members(free).next() {
        let region = grid.region(seed, covered);
        let number = rows.len() - first_row;
        // The first region's label is 0, which its cells have already.
        if number > 0 {
            labels += members(region).map(|cell| label(cell, number)).sum::<u128>();
        }
        rows.push(Row { covered, region });
        free &= !region;
    }
    (first_row, labels)
}

/// In how many orders a group's tiles can be.
pub fn orders(group: CellSet) -> usize {
    factorial(group.count_ones() as usize)
}

fn factorial(count: usize) -> usize {
    (1..=count).product()
}

/// The number of an order. Further tiles in sorted order at the end do not change it, so that
/// the look-up table for the largest group serves the smaller ones too.
pub fn order_of(tiles: &[u8]) -> u16 {
    let mut order = 0;
    for place in (1..tiles.len()).rev() {
        let larger_before = tiles[..place].iter().filter(|&&tile| tile > tiles[place]).count();
        order = (order + larger_before as u16) * place as u16;
    }
    order
}

/// Every way to line up `count` tiles.
fn permutations(count: usize) -> Vec<Vec<u8>> {
    let mut all = vec![Vec::new()];
    for tile in 0..count as u8 {
        let mut longer = Vec::new();
        for tiles in &all {
            for place in 0..=tiles.len() {
                let mut tiles = tiles.clone();
                tiles.insert(place, tile);
                longer.push(tiles);
            }
        }
        all = longer;
    }
    all
}

/// For each shift of a tile from one place to another, and each order, the order that results.
fn shifted_orders(count: usize) -> Vec<u16> {
    let orders = factorial(count);
    let mut shifted = vec![0; count * count * orders];
    for mut tiles in permutations(count) {
        let order = order_of(&tiles);
        for from in 0..count {
            shifted[(from * count + from) * orders + usize::from(order)] = order;
            for to in from + 1..count {
                tiles.swap(to - 1, to);
                let moved = order_of(&tiles);
                shifted[(from * count + to) * orders + usize::from(order)] = moved;
                shifted[(to * count + from) * orders + usize::from(moved)] = order;
            }
            // The tile has travelled to the end, and this puts it back.
            tiles[from..].rotate_right(1);
        }
    }
    shifted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_a_5x5_are_found_by_their_cells_and_slides_lead_to_the_right_ones() {
        let layout = Layout::new(Size::clamped(5, 5));
        let rows = layout.rows(0b11_1111);
        assert_eq!(rows.chunk_by(|a, b| a.covered == b.covered).count(), 177_100, "25 choose 6");
        for (index, row) in rows.iter().enumerate().step_by(7) {
            assert!(members(row.region).all(|gap| layout.row(row.covered, gap) == index));
            for slide in layout.slides(*row) {
                let place = |set: CellSet, cell: CellSet| (set & (cell - 1)).count_ones() as u8;
                let from = row.covered & !slide.covered;
                let to = slide.covered & !row.covered;
                assert_eq!(rows[slide.row].covered, slide.covered);
                assert_ne!(rows[slide.row].region & from, 0);
                assert_eq!(slide.shift.from, place(row.covered, from));
                assert_eq!(slide.shift.to, place(slide.covered, to));
            }
        }
    }
}
