//! Takes a batch of positions one move further.
//!
//! Whether a move is worth following depends on a table entry that is seldom in the processor's
//! nearest cache, and cannot be guessed. So the work is done in short passes over the whole batch,
//! none of which branches on an entry: the processor then waits for many entries at once.

use super::MAX_CELLS;
use super::automaton::{Automaton, Move};
use super::grid::{CellMap, Position, members};
use super::layout::Shift;
use super::plan::{MAX_GROUPS, Plan, View};
use super::shelf::{Basics, Tables};
use super::table::{Arrangement, Table, step};

/// A position in the search.
#[derive(Clone, Copy)]
pub struct Node<const VIEWS: usize> {
    /// Four bits for each cell's tile; 0 at the gap.
    tiles: u64,
    estimates: [Estimate; VIEWS],
    /// The index, in its own batch, of the node that this one came from.
    pub parent: u32,
    pub last: Move,
}

impl<const VIEWS: usize> Node<VIEWS> {
    /// No solution from here is shorter.
    pub fn estimate(&self) -> u8 {
        self.estimates.iter().map(|estimate| estimate.total).max().unwrap_or(0)
    }
}

/// What one view makes of a position, group by group.
#[derive(Clone, Copy, Default)]
struct Estimate {
    arrangements: [Arrangement; MAX_GROUPS],
    distances: [u8; MAX_GROUPS],
    total: u8,
}

/// A view of the plan, ready for look-ups.
#[derive(Clone, Copy)]
struct Lens<'a> {
    /// By tile: its group.
    groups: [u8; MAX_CELLS],
    symmetries: [CellMap; MAX_GROUPS],
    tables: [&'a Table; MAX_GROUPS],
}

impl<'a> Lens<'a> {
    fn new(tables: &'a Tables, view: &View, position: Position) -> Option<(Self, Estimate)> {
        let mut lens = Self {
            groups: Default::default(),
            symmetries: Default::default(),
            tables: [tables.get(view.first()?.pattern)?; MAX_GROUPS],
        };
        let mut estimate = Estimate::default();
        for (group, part) in view.iter().enumerate() {
            members(part.group).for_each(|tile| lens.groups[usize::from(tile)] = group as u8);
            lens.symmetries[group] = part.symmetry;
            lens.tables[group] = tables.get(part.pattern)?;
            let seen = position.mapped(&part.symmetry, part.pattern.size.area());
            let (arrangement, distance) = lens.tables[group].find(&tables.basics.layout, &seen)?;
            estimate.arrangements[group] = arrangement;
            estimate.distances[group] = distance;
            estimate.total = estimate.total.checked_add(distance)?;
        }
        Some((lens, estimate))
    }
}

/// A table entry that is yet to be read.
#[derive(Clone, Copy)]
struct Probe {
    group: u8,
    /// The entry, once it is read.
    stored: u8,
    shift: Shift,
    row: u16,
    order: u16,
}

#[derive(Clone)]
pub struct Expander<'a, const VIEWS: usize> {
    basics: &'a Basics,
    lenses: [Lens<'a>; VIEWS],
    // The rest is room to work in, kept between batches.
    moves: Vec<(u32, Move)>,
    probes: Vec<Probe>,
}

impl<'a, const VIEWS: usize> Expander<'a, VIEWS> {
    /// An expander, and the node of `position`.
    pub fn new(tables: &'a Tables, plan: &Plan, position: Position) -> Option<(Self, Node<VIEWS>)> {
        let views = plan.views.iter().map(|view| Lens::new(tables, view, position));
        let (lenses, estimates): (Vec<_>, Vec<_>) = views.collect::<Option<_>>()?;
        let cells = (0..).zip(position.tiles).filter(|&(cell, _)| cell != position.gap);
        let root = Node {
            tiles: cells.map(|(cell, tile)| u64::from(tile) << (4 * cell)).sum(),
            estimates: estimates.try_into().ok()?,
            parent: 0,
            last: Automaton::start(position.gap),
        };
        let lenses = lenses.try_into().ok()?;
        Some((Self { basics: &tables.basics, lenses, moves: Vec::new(), probes: Vec::new() }, root))
    }

    /// Sets `children` to the nodes one move on whose estimates are below `bound`, in order.
    pub fn expand(&mut self, parents: &[Node<VIEWS>], bound: u8, children: &mut Vec<Node<VIEWS>>) {
        self.moves.clear();
        for (index, parent) in (0..).zip(parents) {
            let (padded, count) = self.basics.automaton.moves(parent.last);
            let end = self.moves.len() + count;
            self.moves.extend(padded.map(|next| (index, next)));
            self.moves.truncate(end);
        }
        children.clear();
        children.extend(self.moves.iter().map(|&(index, last)| {
            let parent = &parents[index as usize];
            let tile = tile_at(parent.tiles, last.cell);
            let tiles = parent.tiles ^ tile << (4 * last.cell) ^ tile << (4 * parent.last.cell);
            Node { tiles, estimates: parent.estimates, parent: index, last }
        }));
        for view in 0..VIEWS {
            self.rearrange(view, parents, children);
            for probe in &mut self.probes {
                let table = self.lenses[view].tables[usize::from(probe.group)];
                probe.stored = table.stored(probe.row.into(), probe.order);
            }
            self.prune(view, bound, children);
        }
    }

    /// Moves each child's tile within its group, and notes which entry tells the new distance.
    fn rearrange(&mut self, view: usize, parents: &[Node<VIEWS>], children: &mut [Node<VIEWS>]) {
        let (lens, layout) = (&self.lenses[view], &self.basics.layout);
        self.probes.clear();
        self.probes.extend(children.iter_mut().map(|child| {
            let (from, to) = (child.last.cell, parents[child.parent as usize].last.cell);
            let group = lens.groups[tile_at(child.tiles, to) as usize];
            let arrangement = &mut child.estimates[view].arrangements[usize::from(group)];
            let seen = |cell| lens.symmetries[usize::from(group)][usize::from(cell) % MAX_CELLS];
            let slide = layout.slide(arrangement.covered, seen(from), seen(to));
            arrangement.covered = slide.covered;
            let order = arrangement.order;
            Probe { group, stored: 0, shift: slide.shift, row: slide.row as u16, order }
        }));
        for probe in &mut self.probes {
            probe.order = layout.shifted(probe.order, probe.shift);
        }
    }

    fn prune(&self, view: usize, bound: u8, children: &mut Vec<Node<VIEWS>>) {
        for (child, probe) in children.iter_mut().zip(&self.probes) {
            let estimate = &mut child.estimates[view];
            estimate.arrangements[usize::from(probe.group)].order = probe.order;
            let distance = &mut estimate.distances[usize::from(probe.group)];
            let step = step(*distance, probe.stored);
            *distance = distance.wrapping_add_signed(step);
            estimate.total = estimate.total.wrapping_add_signed(step);
        }
        // `retain` would branch.
        let (all, mut kept) = (&mut children[..], 0);
        for index in 0..all.len() {
            let is_promising = all[index].estimates[view].total < bound;
            all[kept] = all[index];
            kept += usize::from(is_promising);
        }
        children.truncate(kept);
    }
}

fn tile_at(tiles: u64, cell: u8) -> u64 {
    tiles >> (4 * cell) & 0xf
}
