//! A whole board in one number. The search copies a great many, so small boards get a small one.

use super::grid::CellSet;

pub trait Packed: Copy + Default + Send + Sync {
    /// The smallest type that holds a set of this board's cells.
    type Set: Copy + Default + Send + Sync + Into<CellSet>;

    fn set(cells: CellSet) -> Self::Set;

    fn tile(self, cell: u8) -> u8;

    /// Puts `tile` on an empty cell, or takes it off again.
    #[must_use]
    fn toggled(self, cell: u8, tile: u8) -> Self;
}

/// Up to 16 cells, at four bits each.
impl Packed for u64 {
    type Set = u16;

    fn set(cells: CellSet) -> u16 {
        cells as u16
    }

    #[inline]
    fn tile(self, cell: u8) -> u8 {
        (self >> (4 * cell)) as u8 & 0xf
    }

    #[inline]
    fn toggled(self, cell: u8, tile: u8) -> Self {
        self ^ Self::from(tile) << (4 * cell)
    }
}

/// Up to 25 cells, at five bits each.
impl Packed for u128 {
    type Set = u32;

    fn set(cells: CellSet) -> u32 {
        cells
    }

    #[inline]
    fn tile(self, cell: u8) -> u8 {
        (self >> (5 * cell)) as u8 & 0x1f
    }

    #[inline]
    fn toggled(self, cell: u8, tile: u8) -> Self {
        self ^ Self::from(tile) << (5 * cell)
    }
}
