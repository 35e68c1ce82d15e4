//! IDA*: depth-first searches with a rising limit on the length of the solution.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::MAX_CELLS;
use super::automaton::{Automaton, Move, State};
use super::grid::{CellMap, Position, members};
use super::plan::{MAX_GROUPS, MAX_VIEWS, View};
use super::table::{Arrangement, Table};
use super::tables::Tables;
use super::workers::Workers;
use crate::Budget;

/// How many positions a walk expands between looks at the clock and at other threads.
const CHECK_INTERVAL: u64 = 1024;

/// After a round of this many positions, the next is worth starting threads for.
const WORTH_SHARING: u64 = 2000;

/// A round that is shared is cut into about this many branches.
const BRANCHES: usize = 256;

/// The cells that the gap visits in a shortest solution; or, if the budget runs out, a length
/// that no solution falls below. The position must be solvable.
pub fn shortest_path(
    tables: &Tables,
    position: Position,
    workers: Workers,
    budget: &Budget,
) -> Result<Vec<u8>, u32> {
    // A fixed number of views lets the compiler unroll the innermost loop.
    match tables.plan.views.len() {
        1 => deepen::<1>(tables, position, workers, budget),
        2 => deepen::<2>(tables, position, workers, budget),
        3 => deepen::<3>(tables, position, workers, budget),
        _ => deepen::<MAX_VIEWS>(tables, position, workers, budget),
    }
}

fn deepen<const VIEWS: usize>(
    tables: &Tables,
    position: Position,
    workers: Workers,
    budget: &Budget,
) -> Result<Vec<u8>, u32> {
    let root = Walk::<VIEWS>::new(tables, position).ok_or(0_u32)?;
    let mut limit = root.estimates.iter().map(|estimate| estimate.total).max().unwrap_or(0);
    let mut expanded = 0;
    loop {
        let found = if budget.is_spent() {
            None
        } else if expanded < WORTH_SHARING {
            let mut walk = root.clone();
            let found = walk.finish(limit, &|| budget.is_spent());
            expanded = walk.expanded;
            found
        } else {
            share(&root, limit, workers, budget)
        };
        match found {
            Some(path) => return Ok(path),
            None if budget.is_spent() => return Err(limit),
            // All solutions of a position have the same parity, which the estimates share.
            None => limit += 2,
        }
    }
}

/// One round on all cores. The earliest branch with a solution wins, as it would on one.
fn share<const VIEWS: usize>(
    root: &Walk<VIEWS>,
    limit: u32,
    workers: Workers,
    budget: &Budget,
) -> Option<Vec<u8>> {
    let mut branches = vec![root.clone()];
    for _ in 0..limit / 2 {
        if branches.len() < BRANCHES {
            branches = branches.iter().flat_map(|walk| walk.branches(limit)).collect();
        }
    }
    let winner = AtomicUsize::new(usize::MAX);
    let solutions = Mutex::new(Vec::new());
    let queue = Mutex::new(branches.into_iter().enumerate());
    let is_pointless = |index| winner.load(Relaxed) < index || budget.is_spent();
    let next = || queue.lock().ok()?.next().filter(|(index, _)| !is_pointless(*index));
    workers.run(|| {
        while let Some((index, mut walk)) = next() {
            if let Some(path) = walk.finish(limit, &|| is_pointless(index))
                && let Ok(mut solutions) = solutions.lock()
            {
                winner.fetch_min(index, Relaxed);
                solutions.push((index, path));
            }
        }
    });
    solutions.into_inner().ok()?.into_iter().min().map(|(_, path)| path)
}

/// What one view makes of the position.
#[derive(Clone, Copy)]
struct Estimate<'a> {
    symmetry: CellMap,
    /// By tile: its group.
    groups: [u8; MAX_CELLS],
    tables: [&'a Table; MAX_GROUPS],
    arrangements: [Arrangement; MAX_GROUPS],
    total: u32,
}

impl<'a> Estimate<'a> {
    fn new(all: &'a Tables, view: &View, position: Position) -> Option<Self> {
        let area = all.plan.size.area();
        let seen = position.mapped(&view.symmetry, area);
        let mut estimate = Self {
            symmetry: view.symmetry,
            groups: [0; MAX_CELLS],
            tables: [all.tables.first()?; MAX_GROUPS],
            arrangements: Default::default(),
            total: 0,
        };
        for (group, table) in view.groups.iter().map(|&index| &all.tables[index]).enumerate() {
            for home in members(table.group) {
                let tile = view.symmetry.iter().position(|&image| image == home)?;
                estimate.groups[tile] = group as u8;
            }
            estimate.tables[group] = table;
            estimate.arrangements[group] = table.find(&all.layout, &seen, area)?;
            estimate.total += u32::from(estimate.arrangements[group].distance);
        }
        Some(estimate)
    }

    fn group(&self, tile: u8) -> usize {
        usize::from(self.groups[slot(tile)])
    }

    /// Puts `change` into effect, and leaves in it what undoes that.
    fn exchange(&mut self, tile: u8, change: &mut Change) {
        std::mem::swap(&mut self.arrangements[self.group(tile)], &mut change.arrangement);
        std::mem::swap(&mut self.total, &mut change.total);
    }
}

/// What a move does to an estimate.
#[derive(Clone, Copy, Default)]
struct Change {
    arrangement: Arrangement,
    total: u32,
}

/// Why a walk ends early.
enum End {
    Solved,
    Stopped,
}

/// A position on the way from the root, and the depth-first search below it.
#[derive(Clone)]
struct Walk<'a, const VIEWS: usize> {
    tables: &'a Tables,
    /// By cell; the gap's entry is stale.
    tiles: [u8; MAX_CELLS],
    estimates: [Estimate<'a>; VIEWS],
    last: Move,
    path: Vec<u8>,
    expanded: u64,
}

impl<'a, const VIEWS: usize> Walk<'a, VIEWS> {
    fn new(tables: &'a Tables, position: Position) -> Option<Self> {
        let estimates = tables.plan.views.iter().map(|view| Estimate::new(tables, view, position));
        Some(Self {
            tables,
            tiles: position.tiles,
            estimates: estimates.collect::<Option<Vec<_>>>()?.try_into().ok()?,
            last: Move { cell: position.gap, state: Automaton::start(position.gap) },
            path: Vec::new(),
            expanded: 0,
        })
    }

    /// The walks, one move longer, that may still lead to a solution of `limit` moves.
    fn branches(&self, limit: u32) -> impl Iterator<Item = Self> {
        let left = limit - self.path.len() as u32;
        self.tables.automaton.moves(self.last.state).iter().filter_map(move |&next| {
            let mut changes = self.changes(next.cell, self.last.cell, left)?;
            let mut walk = self.clone();
            walk.slide(next.cell, self.last.cell, &mut changes);
            walk.last = next;
            walk.path.push(next.cell);
            Some(walk)
        })
    }

    /// A solution of `limit` moves that begins with this walk's.
    fn finish(&mut self, limit: u32, stop: &dyn Fn() -> bool) -> Option<Vec<u8>> {
        let known = self.path.len();
        match self.descend(self.last.cell, self.last.state, limit - known as u32, stop) {
            Err(End::Solved) => {
                self.path[known..].reverse();
                Some(std::mem::take(&mut self.path))
            }
            Ok(()) | Err(End::Stopped) => None,
        }
    }

    /// Tries every way to use the moves that are `left`. A solution's moves are added to the
    /// path on the way back, last first.
    fn descend(
        &mut self,
        gap: u8,
        state: State,
        left: u32,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), End> {
        // No estimate exceeds the moves left, and only the goal is estimated at zero.
        if left == 0 {
            return Err(End::Solved);
        }
        self.expanded += 1;
        if self.expanded.is_multiple_of(CHECK_INTERVAL) && stop() {
            return Err(End::Stopped);
        }
        for next in self.tables.automaton.moves(state) {
            if let Some(mut changes) = self.changes(next.cell, gap, left) {
                self.slide(next.cell, gap, &mut changes);
                self.descend(next.cell, next.state, left - 1, stop)
                    .inspect_err(|_| self.path.push(next.cell))?;
                self.slide(gap, next.cell, &mut changes);
            }
        }
        Ok(())
    }

    /// What moving the tile in `cell` does, unless the moves `left` would then be too few.
    #[inline(always)]
    fn changes(&self, cell: u8, gap: u8, left: u32) -> Option<[Change; VIEWS]> {
        let layout = &self.tables.layout;
        let mut changes = [Change::default(); VIEWS];
        for (estimate, change) in self.estimates.iter().zip(&mut changes) {
            let group = estimate.group(self.tiles[slot(cell)]);
            let before = estimate.arrangements[group];
            let [cell, gap] = [cell, gap].map(|cell| estimate.symmetry[slot(cell)]);
            let slide = layout.slide(before.covered, cell, gap);
            let arrangement = estimate.tables[group].after(layout, before, slide);
            let total =
                estimate.total + u32::from(arrangement.distance) - u32::from(before.distance);
            if total >= left {
                return None;
            }
            *change = Change { arrangement, total };
        }
        Some(changes)
    }

    #[inline(always)]
    fn slide(&mut self, cell: u8, gap: u8, changes: &mut [Change; VIEWS]) {
        let tile = self.tiles[slot(cell)];
        self.tiles[slot(gap)] = tile;
        for (estimate, change) in self.estimates.iter_mut().zip(changes) {
            estimate.exchange(tile, change);
        }
    }
}

/// An index that the compiler can see to be in bounds.
fn slot(cell: u8) -> usize {
    usize::from(cell) % MAX_CELLS
}
