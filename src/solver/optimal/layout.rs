//! Numbers the arrangements of a group of tiles, so that a table has no holes and a move
//! changes the number by a few look-ups.
//!
//! An arrangement has a *row* and an *order*. The row tells which cells the group covers, and in
//! which of the regions that they wall off the gap is. The order tells which tile comes first,
//! second and so on among those cells.

use engine::Size;

use super::MAX_CELLS;
use super::grid::{CellSet, Grid, members};
use super::plan::{MAX_GROUP, largest_group};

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

/// What there is to know about a set of covered cells, packed to stay in the processor's cache:
/// its first row in the top 16 bits, and three bits for each cell. A covered cell is labelled
/// with its place among those, and a free one with its region.
#[derive(Clone, Copy)]
struct Shape(u64);

impl Shape {
    fn new(first_row: usize) -> Self {
        Self((first_row as u64) << (3 * MAX_CELLS))
    }

    fn set_label(&mut self, cell: u8, label: u64) {
        self.0 |= label << (3 * cell);
    }

    fn label(self, cell: u8) -> u8 {
        (self.0 >> (3 * cell)) as u8 & 0b111
    }

    fn row(self, gap: u8) -> usize {
        (self.0 >> (3 * MAX_CELLS)) as usize + usize::from(self.label(gap))
    }
}

pub struct Layout {
    grid: Grid,
    /// One colour of a chessboard.
    dark: CellSet,
    /// By the number of tiles.
    rows: [Vec<Row>; MAX_GROUP + 1],
    /// By covered cells.
    shapes: Vec<Shape>,
    /// By shift, then by order: the new order.
    shifted: Vec<u16>,
    largest: usize,
    orders: usize,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let largest = largest_group(size);
        let mut layout = Self {
            grid: Grid::new(size),
            dark: (size.cells().filter(|cell| (cell.row + cell.column) % 2 == 1))
                .map(|cell| 1 << size.index(cell))
                .sum(),
            rows: Default::default(),
            shapes: vec![Shape(0); 1 << size.area()],
            shifted: shifted_orders(largest),
            largest,
            orders: factorial(largest),
        };
        let board = CellSet::MAX >> (MAX_CELLS - size.area());
        for covered in (0..=board).filter(|set| set.count_ones() as usize <= largest) {
            layout.add_rows(covered, board & !covered);
        }
        layout
    }

    fn add_rows(&mut self, covered: CellSet, mut free: CellSet) {
        let rows = &mut self.rows[covered.count_ones() as usize];
        let mut shape = Shape::new(rows.len());
        members(covered).zip(0..).for_each(|(cell, place)| shape.set_label(cell, place));
        for label in 0.. {
            let Some(seed) = members(free).next() else { break };
            let region = self.grid.region(seed, covered);
            members(region).for_each(|cell| shape.set_label(cell, label));
            rows.push(Row { covered, region });
            free &= !region;
        }
        self.shapes[usize::from(covered)] = shape;
    }

    /// All rows of a group with as many tiles as this one.
    pub fn rows(&self, group: CellSet) -> &[Row] {
        &self.rows[group.count_ones() as usize]
    }

    pub fn row(&self, covered: CellSet, gap: u8) -> usize {
        self.shapes[usize::from(covered)].row(gap)
    }

    /// Changes with every move of a tile.
    pub fn is_odd(&self, covered: CellSet) -> bool {
        (covered & self.dark).count_ones() % 2 == 1
    }

    /// Moves the tile in `cell` to `gap`.
    #[inline]
    pub fn slide(&self, before: CellSet, cell: u8, gap: u8) -> Slide {
        let covered = before ^ (1 << cell) ^ (1 << gap);
        let [old, new] = [before, covered].map(|cells| self.shapes[usize::from(cells)]);
        let shift = Shift { from: old.label(cell), to: new.label(gap) };
        Slide { covered, row: new.row(cell), shift }
    }

    /// Every move of a tile into the gap's region.
    pub fn slides(&self, row: Row) -> impl Iterator<Item = Slide> {
        members(row.region).flat_map(move |gap| {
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
        &self.shifted[self.start(Shift { from: shift.to, to: shift.from })..][..self.orders]
    }

    fn start(&self, shift: Shift) -> usize {
        (usize::from(shift.from) * self.largest + usize::from(shift.to)) * self.orders
    }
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
    (1..tiles.len()).rev().fold(0, |order, place| {
        let larger = tiles[..place].iter().filter(|&&tile| tile > tiles[place]).count();
        (order + larger as u16) * place as u16
    })
}

fn shifted_orders(count: usize) -> Vec<u16> {
    let orders = factorial(count);
    let mut all = vec![Vec::new()];
    for tile in 0..count as u8 {
        let insert = |tiles: &Vec<u8>, at| [&tiles[..at], &[tile], &tiles[at..]].concat();
        all = all.iter().flat_map(|t| (0..=t.len()).map(move |at| insert(t, at))).collect();
    }
    let mut shifted = vec![0; count * count * orders];
    for mut tiles in all {
        let order = order_of(&tiles);
        for from in 0..count {
            shifted[(from * count + from) * orders + usize::from(order)] = order;
            for to in from + 1..count {
                tiles.swap(to - 1, to);
                let moved = order_of(&tiles);
                shifted[(from * count + to) * orders + usize::from(order)] = moved;
                shifted[(to * count + from) * orders + usize::from(moved)] = order;
            }
            tiles[from..].rotate_right(1);
        }
    }
    shifted
}
