//! Numbers the arrangements of a group of tiles, so that a table has no holes and a move
//! changes the number by a few look-ups.
//!
//! An arrangement has a *row* and an *order*. The row tells which cells the group covers, and in
//! which of the regions that they wall off the gap is. The order tells which tile comes first,
//! second and so on among those cells.

use engine::Size;

use super::MAX_CELLS;
use super::grid::{CellSet, members, neighbours};
use super::plan::MAX_GROUP;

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
    from: u16,
    to: u16,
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
    neighbours: [CellSet; MAX_CELLS],
    /// One colour of a chessboard.
    dark: CellSet,
    /// By the number of tiles.
    rows: [Vec<Row>; MAX_GROUP + 1],
    /// By covered cells, then by cell. A covered cell is labelled with its place among them,
    /// and a free one with the row that has the gap there.
    labels: Vec<[u16; MAX_CELLS]>,
    /// By shift, then by order: the new order.
    shifted: Vec<u16>,
    largest: usize,
    orders: usize,
}

impl Layout {
    pub fn new(size: Size, groups: &[CellSet]) -> Self {
        let counts: Vec<usize> = groups.iter().map(|group| group.count_ones() as usize).collect();
        let largest = counts.iter().copied().max().unwrap_or(1);
        let mut layout = Self {
            neighbours: neighbours(size),
            dark: (size.cells().filter(|cell| (cell.row + cell.column) % 2 == 1))
                .map(|cell| 1 << size.index(cell))
                .sum(),
            rows: Default::default(),
            labels: vec![[0; MAX_CELLS]; 1 << size.area()],
            shifted: shifted_orders(largest),
            largest,
            orders: factorial(largest),
        };
        let board = CellSet::MAX >> (MAX_CELLS - size.area());
        for covered in (0..=board).filter(|set| counts.contains(&(set.count_ones() as usize))) {
            layout.add_rows(covered, board & !covered);
        }
        layout
    }

    fn add_rows(&mut self, covered: CellSet, mut free: CellSet) {
        let labels = &mut self.labels[usize::from(covered)];
        let rows = &mut self.rows[covered.count_ones() as usize];
        for (place, cell) in (0..).zip(members(covered)) {
            labels[usize::from(cell)] = place;
        }
        while let Some(seed) = members(free).next() {
            let (mut region, mut edge): (CellSet, CellSet) = (0, 1 << seed);
            while let Some(cell) = members(edge).next() {
                labels[usize::from(cell)] = rows.len() as u16;
                region |= 1 << cell;
                edge = (edge | self.neighbours[usize::from(cell)] & free) & !region;
            }
            rows.push(Row { covered, region });
            free &= !region;
        }
    }

    /// All rows of a group with as many tiles as this one.
    pub fn rows(&self, group: CellSet) -> &[Row] {
        &self.rows[group.count_ones() as usize]
    }

    pub fn row(&self, covered: CellSet, gap: u8) -> usize {
        usize::from(self.label(covered, gap))
    }

    /// Changes with every move of a tile.
    pub fn is_odd(&self, covered: CellSet) -> bool {
        (covered & self.dark).count_ones() % 2 == 1
    }

    /// Moves the tile in `cell` to `gap`.
    #[inline]
    pub fn slide(&self, before: CellSet, cell: u8, gap: u8) -> Slide {
        let covered = before ^ (1 << cell) ^ (1 << gap);
        let shift = Shift { from: self.label(before, cell), to: self.label(covered, gap) };
        Slide { covered, row: self.row(covered, cell), shift }
    }

    /// Every move of a tile into the gap's region.
    pub fn slides(&self, row: Row) -> impl Iterator<Item = Slide> {
        members(row.region).flat_map(move |gap| {
            members(self.neighbours[usize::from(gap)] & row.covered)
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

    pub fn bytes(&self) -> usize {
        let rows: usize = self.rows.iter().map(|rows| size_of_val(&rows[..])).sum();
        rows + size_of_val(&self.labels[..]) + size_of_val(&self.shifted[..])
    }

    fn start(&self, shift: Shift) -> usize {
        (usize::from(shift.from) * self.largest + usize::from(shift.to)) * self.orders
    }

    fn label(&self, covered: CellSet, cell: u8) -> u16 {
        self.labels[usize::from(covered)][usize::from(cell) % MAX_CELLS]
    }
}

pub fn factorial(count: usize) -> usize {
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
