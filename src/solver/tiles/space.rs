//! Placements of the gap and the chosen tiles. A placement lists their cells, the gap's first.

use engine::{Cell, Direction, Size};

/// A cell's place in reading order.
pub type Index = u16;

/// A placement packed into 128 bits. Two words need less padding in a map than a `u128`.
pub type Key = [u64; 2];

pub struct Space {
    homes: Vec<Index>,
    cells: Vec<Cell>,
    /// By the gap's cell: each possible move, with the cell that it empties.
    slides: Vec<Vec<(Direction, Index)>>,
    /// The bits that a cell takes in a key.
    bits: u32,
}

impl Space {
    /// `None` if a placement would not fit in a key.
    pub fn new(size: Size, homes: &[Cell]) -> Option<Self> {
        let bits = size.area().next_power_of_two().ilog2();
        if homes.len() >= (u128::BITS / bits) as usize {
            return None;
        }

        let index = |cell| size.index(cell) as Index;
        let slides = |gap| {
            let slide = |way: Direction| Some((way, index(size.step(gap, way.opposite(), 1)?)));
            Direction::ALL.into_iter().filter_map(slide).collect()
        };
        Some(Self {
            homes: homes.iter().copied().map(index).collect(),
            cells: size.cells().collect(),
            slides: size.cells().map(slides).collect(),
            bits,
        })
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn homes(&self) -> &[Index] {
        &self.homes
    }

    pub fn slides(&self, gap: Index) -> &[(Direction, Index)] {
        &self.slides[usize::from(gap)]
    }

    /// The sum of the tiles' distances from their homes.
    pub fn steps_from_home(&self, placement: &[Index]) -> usize {
        let cell = |&index: &Index| self.cells[usize::from(index)];
        let pairs = placement[1..].iter().zip(&self.homes);
        pairs.map(|(here, home)| usize::from(cell(here).distance(cell(home)))).sum()
    }

    pub fn pack(&self, placement: &[Index]) -> Key {
        let key = placement.iter().rfold(0, |key, &cell| key << self.bits | u128::from(cell));
        [key as u64, (key >> 64) as u64]
    }

    pub fn unpack(&self, [low, high]: Key, placement: &mut [Index]) {
        let mut key = u128::from(high) << 64 | u128::from(low);
        for cell in placement {
            *cell = key as Index & ((1 << self.bits) - 1);
            key >>= self.bits;
        }
    }
}

/// Takes the gap to the neighbouring cell `to`, and any chosen tile from there to the gap.
#[inline]
pub fn move_gap(placement: &mut [Index], to: Index) {
    let gap = placement[0];
    for cell in &mut *placement {
        *cell = if *cell == to { gap } else { *cell };
    }
    placement[0] = to;
}
