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
        if group > MAX_GROUP {
            return None;
        }
        space.area().checked_pow(group as u32 + 1)
    }

    /// Searches breadth first from home, for the `group` tiles from the `first` on. After the
    /// last tile comes the first again. `None` if the budget ran out.
    pub fn new(space: &Space, first: usize, group: usize, budget: &Budget) -> Option<Self> {
        let homes = space.homes();
        let area = space.area() as u32;
        let member = |at: usize| if at == 0 { 0 } else { 1 + (first + at - 1) % homes.len() };
        let mut table = Self {
            members: array::from_fn(member),
            strides: array::from_fn(|at| if at <= group { area.pow(at as u32) } else { 0 }),
            distances: vec![UNREACHED; Self::entries(space, group)?],
        };

        // The search starts with the group at home, and the gap on each other cell.
        let home: Placement = array::from_fn(|at| {
            if (1..=group).contains(&at) { homes[member(at) - 1] } else { Index::MAX }
        });
        let mut layer = Vec::new();
        for gap in 0..area as Index {
            let mut placement = home;
            placement[0] = gap;
            if !home.contains(&gap) && table.reach(&placement, 0) {
                layer.push(placement);
            }
        }

        // A placement that is even further from home stays at `UNREACHED`. As an estimate, that is
        // still not too high.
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

    /// The moves that this table's group needs, from a placement of all chosen tiles.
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
