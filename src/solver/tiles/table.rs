//! The exact number of moves that a few of the chosen tiles need, from every placement.

use std::array;

use super::space::{Index, Space, move_gap};
use crate::Budget;

const MAX_GROUP: usize = 5;
const UNREACHED: u8 = u8::MAX;

/// The gap's cell and those of the group. Spare places hold a cell that no board has.
type Placement = [Index; MAX_GROUP + 1];

pub struct Table {
    /// Where the gap and the group's tiles stand in a placement of all chosen tiles.
    members: [usize; MAX_GROUP + 1],
    /// What each of their cells counts for in an entry's number; 0 for spare places.
    strides: [u32; MAX_GROUP + 1],
    distances: Vec<u8>,
}

impl Table {
    /// `None` if no table can hold so many tiles.
    pub fn entries(space: &Space, group: usize) -> Option<usize> {
        space.area().checked_pow(group as u32 + 1).filter(|_| group <= MAX_GROUP)
    }

    /// Searches breadth first from home, for the `group` tiles from the `first` on. After the
    /// last tile comes the first again. `None` if the budget ran out.
    pub fn new(space: &Space, first: usize, group: usize, budget: &Budget) -> Option<Self> {
        let (homes, area) = (space.homes(), space.area() as u32);
        let member = |at: usize| if at == 0 { 0 } else { 1 + (first + at - 1) % homes.len() };
        let mut table = Self {
            members: array::from_fn(member),
            strides: array::from_fn(|at| if at <= group { area.pow(at as u32) } else { 0 }),
            distances: vec![UNREACHED; Self::entries(space, group)?],
        };
        let mut home = [Index::MAX; MAX_GROUP + 1];
        (1..=group).for_each(|at| home[at] = homes[member(at) - 1]);
        let gaps = (0..area as Index).filter(|gap| !home.contains(gap));
        let mut layer: Vec<Placement> =
            gaps.map(|gap| array::from_fn(|at| if at == 0 { gap } else { home[at] })).collect();
        layer.retain(|placement| table.reach(placement, 0));

        // What lies further out stays at `UNREACHED`, which is then no overestimate.
        for distance in 1..UNREACHED {
            let mut next = Vec::with_capacity(layer.len());
            for batch in layer.chunks(1 << 14) {
                if budget.is_spent() {
                    return None;
                }
                for placement in batch {
                    for &(_, to) in space.slides(placement[0]) {
                        let mut moved = *placement;
                        move_gap(&mut moved, to);
                        if table.reach(&moved, distance) {
                            next.push(moved);
                        }
                    }
                }
            }
            layer = next;
        }
        Some(table)
    }

    /// For a placement of all chosen tiles.
    #[inline]
    pub fn distance(&self, placement: &[Index]) -> usize {
        self.distances[self.entry(&self.members.map(|member| placement[member]))].into()
    }

    /// Returns false if the placement was reached before.
    #[inline]
    fn reach(&mut self, placement: &Placement, distance: u8) -> bool {
        let entry = self.entry(placement);
        let is_new = self.distances[entry] == UNREACHED;
        if is_new {
            self.distances[entry] = distance;
        }
        is_new
    }

    #[inline]
    fn entry(&self, placement: &Placement) -> usize {
        let terms = placement.iter().zip(self.strides).map(|(&cell, by)| u32::from(cell) * by);
        terms.sum::<u32>() as usize
    }
}
