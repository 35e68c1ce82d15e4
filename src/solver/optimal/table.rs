//! How many moves of its own tiles a group needs to get home, in one bit for each arrangement.
//!
//! A move changes that distance by exactly one, up or down. The two candidates differ in their
//! second-lowest bit, so that bit is all a search needs to keep count.

use super::grid::{CellSet, Position, members};
use super::layout::{Layout, SORTED, order_of, orders};
use super::plan::Pattern;

/// The bit of a distance that is stored.
pub const STORED_BIT: u8 = 2;

/// How a move changes `distance`, given what is `stored` for the arrangement after it.
pub fn step(distance: u8, stored: u8) -> i8 {
    if distance.wrapping_add(1) & STORED_BIT == stored { 1 } else { -1 }
}

/// Where a group's tiles are.
pub struct Arrangement {
    pub covered: CellSet,
    pub order: u16,
}

pub struct Table {
    pub pattern: Pattern,
    /// A whole number of 64-bit words.
    pub row_bytes: usize,
    pub bits: Vec<u8>,
}

impl Table {
    pub fn empty(layout: &Layout, pattern: Pattern) -> Self {
        let bits = vec![0; Self::bytes(layout, pattern)];
        Self { pattern, row_bytes: row_bytes(pattern.group), bits }
    }

    pub fn bytes(layout: &Layout, pattern: Pattern) -> usize {
        layout.rows(pattern.group).len() * row_bytes(pattern.group)
    }

    /// The group's arrangement in `position`, and its distance, counted by walking home.
    pub fn find(&self, layout: &Layout, position: &Position) -> Option<(Arrangement, u8)> {
        let Pattern { size, group, gap_home } = self.pattern;
        let tile = |cell: u8| position.tiles[usize::from(cell)];
        let in_group = |&cell: &u8| group & (1 << tile(cell)) != 0;
        let covered = (0..size.area() as u8).filter(in_group).map(|cell| 1 << cell).sum();
        let order = order_of(&members(covered).map(tile).collect::<Vec<_>>());
        let home = (layout.row(group, gap_home), SORTED);

        // The two lowest bits of the distance are known: one is stored, and the other is the parity. They
        // are enough to pick a neighbour that is one move nearer home, again and again.
        let mut here = (layout.row(covered, position.gap), order);
        let odd = layout.is_odd(covered) != layout.is_odd(group);
        let mut low_bits = self.stored(here.0, order) | u8::from(odd);
        for distance in 0..u8::MAX {
            if here == home {
                return Some((Arrangement { covered, order }, distance));
            }
            low_bits = low_bits.wrapping_sub(1);
            let (row, order) = here;
            here = layout
                .slides(layout.rows(group)[row])
                .map(|slide| (slide.row, layout.shifted(order, slide.shift)))
                .find(|&(row, order)| self.stored(row, order) == low_bits & STORED_BIT)?;
        }
        None
    }

    /// The stored bit of an arrangement's distance: [`STORED_BIT`] or 0.
    #[inline]
    pub fn stored(&self, row: usize, order: u16) -> u8 {
        let byte = self.bits[row * self.row_bytes + usize::from(order / 8)];
        (byte >> (order % 8) & 1) * STORED_BIT
    }
}

fn row_bytes(group: CellSet) -> usize {
    orders(group).div_ceil(64) * size_of::<u64>()
}
