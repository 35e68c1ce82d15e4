//! What there is to know about each set of cells that a group can cover.
//!
//! A shape holds the set's first row and a label of three bits for each cell. A covered cell is
//! labelled with its place among those, and a free one with its region. Shapes are packed to stay
//! in the processor's cache.

use super::grid::CellSet;

/// Up to this many cells, a set is its own index and a shape fits in 64 bits.
const DIRECT_CELLS: usize = 16;
/// A larger board's sets are numbered by two look-ups: of this many low bits, and of the rest.
const LOW_BITS: usize = 13;

pub enum Shapes {
    Direct(Vec<u64>),
    /// Only for sets of one number of cells.
    Numbered {
        low: Vec<u16>,
        high: Vec<u32>,
        shapes: Vec<u128>,
    },
}

/// What [`Shapes::get`] reads from a shape.
pub struct Labels {
    pub first_row: usize,
    pub labels: [u8; 2],
}

impl Shapes {
    /// `shape` gives a set's first row and its labels, the first cell's in the lowest bits. It is
    /// called in rising order for the sets of `largest` cells, and on small boards for smaller ones.
    pub fn new(area: usize, largest: u32, mut shape: impl FnMut(CellSet) -> (usize, u128)) -> Self {
        if area <= DIRECT_CELLS {
            let entry = |set: CellSet| {
                let (row, labels) = if set.count_ones() <= largest { shape(set) } else { (0, 0) };
                (row as u64) << 48 | labels as u64
            };
            return Self::Direct((0..1 << area).map(entry).collect());
        }

        // The low bits are numbered among those that have as many ones.
        let mut by_count = vec![Vec::new(); CellSet::BITS as usize];
        let mut low = Vec::new();
        for bits in 0..(1 as CellSet) << LOW_BITS {
            let alike = &mut by_count[bits.count_ones() as usize];
            low.push(alike.len() as u16);
            alike.push(bits);
        }

        // The high bits tell where the shapes that have them begin.
        let mut high = Vec::new();
        let mut shapes = Vec::new();
        for bits in 0..(1 as CellSet) << (area - LOW_BITS) {
            high.push(shapes.len() as u32);
            let Some(rest) = largest.checked_sub(bits.count_ones()) else { continue };
            for low_bits in &by_count[rest as usize] {
                let (row, labels) = shape((bits << LOW_BITS) | low_bits);
                shapes.push(((row as u128) << 96) | labels);
            }
        }
        Self::Numbered { low, high, shapes }
    }

    /// The first row of `covered`, and the labels of two cells.
    #[inline(always)]
    pub fn get(&self, covered: CellSet, cells: [u8; 2]) -> Labels {
        let covered = covered as usize;
        match self {
            Self::Direct(shapes) => {
                let shape = shapes[covered];
                let label = |at: usize| (shape >> (3 * cells[at])) as u8 & 0b111;
                Labels { first_row: (shape >> 48) as usize, labels: [label(0), label(1)] }
            }
            Self::Numbered { low, high, shapes } => {
                let low = usize::from(low[covered % (1 << LOW_BITS)]);
                let shape = shapes[high[covered >> LOW_BITS] as usize + low];
                let label = |at: usize| (shape >> (3 * cells[at])) as u8 & 0b111;
                Labels { first_row: (shape >> 96) as usize, labels: [label(0), label(1)] }
            }
        }
    }
}
