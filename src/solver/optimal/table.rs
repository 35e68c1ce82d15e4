//! How many moves of its own tiles a group needs to get home, in one bit for each arrangement.
//!
//! A move changes that distance by exactly one, up or down. The two candidates differ in their
//! second-lowest bit, so that bit is all a search needs to keep count.

use super::grid::{CellSet, Position, members};
use super::layout::{Layout, SORTED, Slide, factorial, order_of};

/// The bit of a distance that is stored.
pub const STORED_BIT: u8 = 2;

/// A group's arrangement, and its distance from home.
#[derive(Clone, Copy, Default)]
pub struct Arrangement {
    pub covered: CellSet,
    pub order: u16,
    pub distance: u8,
}

pub struct Table {
    pub group: CellSet,
    /// A whole number of 64-bit words.
    pub row_bytes: usize,
    pub bits: Vec<u8>,
}

impl Table {
    pub fn empty(layout: &Layout, group: CellSet) -> Self {
        let row_bytes = factorial(group.count_ones() as usize).div_ceil(64) * 8;
        Self { group, row_bytes, bits: vec![0; layout.rows(group).len() * row_bytes] }
    }

    /// The arrangement that `slide` makes of `before`.
    #[inline]
    pub fn after(&self, layout: &Layout, before: Arrangement, slide: Slide) -> Arrangement {
        let order = layout.shifted(before.order, slide.shift);
        let farther = before.distance.wrapping_add(1);
        let correction = (farther & STORED_BIT) ^ self.stored(slide.row, order);
        Arrangement { covered: slide.covered, order, distance: farther.wrapping_sub(correction) }
    }

    /// The group's arrangement in `position`. Its distance is counted by walking home.
    pub fn find(&self, layout: &Layout, position: &Position, area: usize) -> Option<Arrangement> {
        let tile = |cell: u8| position.tiles[usize::from(cell)];
        let in_group = |&cell: &u8| self.group & (1 << tile(cell)) != 0;
        let covered = (0..area as u8).filter(in_group).map(|cell| 1 << cell).sum();
        let order = order_of(&members(covered).map(tile).collect::<Vec<_>>());
        let home = (layout.row(self.group, tile(position.gap)), SORTED);

        let mut here = (layout.row(covered, position.gap), order);
        let odd = layout.is_odd(covered) != layout.is_odd(self.group);
        let mut low_bits = self.stored(here.0, order) | u8::from(odd);
        for distance in 0..u8::MAX {
            if here == home {
                return Some(Arrangement { covered, order, distance });
            }
            low_bits = low_bits.wrapping_sub(1);
            here = (layout.slides(layout.rows(self.group)[here.0]))
                .map(|slide| (slide.row, layout.shifted(here.1, slide.shift)))
                .find(|&(row, order)| self.stored(row, order) == low_bits & STORED_BIT)?;
        }
        None
    }

    fn stored(&self, row: usize, order: u16) -> u8 {
        let byte = self.bits[row * self.row_bytes + usize::from(order / 8)];
        (byte >> (order % 8) & 1) * STORED_BIT
    }
}
