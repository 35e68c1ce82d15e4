//! Takes a batch of positions one move further.
//!
//! Whether a move is worth following depends on a table entry that is seldom in the processor's
//! nearest cache, and cannot be guessed. So the work is done in short passes over the whole batch,
//! none of which branches on an entry: the processor then waits for many entries at once.

use super::automaton::{Automaton, Move};
use super::grid::{CellMap, Position, SLOTS, members};
use super::layout::Shift;
use super::packed::Packed;
use super::plan::{Plan, View};
use super::store::{Basics, Tables};
use super::table::{Table, step};

/// A position in the search.
#[derive(Clone, Copy)]
pub struct Node<P: Packed, const GROUPS: usize, const VIEWS: usize> {
    /// 0 at the gap.
    tiles: P,
    estimates: [Estimate<P, GROUPS>; VIEWS],
    /// The index, in its own batch, of the node that this one came from.
    pub parent: u32,
    pub last: Move,
}

impl<P: Packed, const GROUPS: usize, const VIEWS: usize> Node<P, GROUPS, VIEWS> {
    /// A number of moves that no solution from this node falls below.
    pub fn estimate(&self) -> u8 {
        self.estimates.iter().map(|estimate| estimate.total).max().unwrap_or(0)
    }
}

/// What one view makes of a position, group by group.
#[derive(Clone, Copy)]
struct Estimate<P: Packed, const GROUPS: usize> {
    covered: [P::Set; GROUPS],
    orders: [u16; GROUPS],
    distances: [u8; GROUPS],
    total: u8,
}

/// A view of the plan, ready for look-ups.
#[derive(Clone, Copy)]
struct ViewTables<'a, const GROUPS: usize> {
    /// By tile: its group.
    groups: [u8; SLOTS],
    symmetries: [CellMap; GROUPS],
    tables: [&'a Table; GROUPS],
}

impl<'a, const GROUPS: usize> ViewTables<'a, GROUPS> {
    fn new<P: Packed>(
        tables: &'a Tables,
        view: &View,
        position: Position,
    ) -> Option<(Self, Estimate<P, GROUPS>)> {
        let mut view_tables = Self {
            groups: Default::default(),
            symmetries: [CellMap::default(); GROUPS],
            tables: [tables.get(view.first()?.pattern)?; GROUPS],
        };
        let mut estimate = Estimate {
            covered: [P::set(0); GROUPS],
            orders: [0; GROUPS],
            distances: [0; GROUPS],
            total: 0,
        };

        for (group, part) in view.iter().enumerate() {
            for tile in members(part.group) {
                view_tables.groups[usize::from(tile)] = group as u8;
            }
            view_tables.symmetries[group] = part.symmetry;
            view_tables.tables[group] = tables.get(part.pattern)?;

            let seen = position.mapped(&part.symmetry, part.pattern.size.area());
            let (arrangement, distance) =
                view_tables.tables[group].find(&tables.basics.layout, &seen)?;
            estimate.covered[group] = P::set(arrangement.covered);
            estimate.orders[group] = arrangement.order;
            estimate.distances[group] = distance;
            estimate.total = estimate.total.checked_add(distance)?;
        }
        Some((view_tables, estimate))
    }
}

/// A table entry that is yet to be read.
#[derive(Clone, Copy)]
struct Probe {
    group: u8,
    /// The entry, once it is read.
    stored: u8,
    shift: Shift,
    row: u32,
    order: u16,
}

#[derive(Clone)]
pub struct Expander<'a, const GROUPS: usize, const VIEWS: usize> {
    basics: &'a Basics,
    views: [ViewTables<'a, GROUPS>; VIEWS],
    // These two are kept between batches only to spare allocations.
    moves: Vec<(u32, Move)>,
    probes: Vec<Probe>,
}

impl<'a, const GROUPS: usize, const VIEWS: usize> Expander<'a, GROUPS, VIEWS> {
    /// An expander, and the node of `position`.
    pub fn new<P: Packed>(
        tables: &'a Tables,
        plan: &Plan,
        position: Position,
    ) -> Option<(Self, Node<P, GROUPS, VIEWS>)> {
        let views = plan.views.iter().map(|view| ViewTables::new::<P>(tables, view, position));
        let (views, estimates): (Vec<_>, Vec<_>) = views.collect::<Option<_>>()?;

        let mut tiles = P::default();
        for cell in 0..plan.size.area() as u8 {
            if cell != position.gap {
                tiles = tiles.toggled(cell, position.tiles[usize::from(cell)]);
            }
        }
        let root = Node {
            tiles,
            estimates: estimates.try_into().ok()?,
            parent: 0,
            last: Automaton::start(position.gap),
        };

        let expander = Self {
            basics: &tables.basics,
            views: views.try_into().ok()?,
            moves: Vec::new(),
            probes: Vec::new(),
        };
        Some((expander, root))
    }

    /// Sets `children` to the nodes one move on whose estimates are below `bound`, in order.
    pub fn expand<P: Packed>(
        &mut self,
        parents: &[Node<P, GROUPS, VIEWS>],
        bound: u8,
        children: &mut Vec<Node<P, GROUPS, VIEWS>>,
    ) {
        // Copying four moves and cutting off the spare ones is faster than a loop of varying length.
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
            let tile = parent.tiles.tile(last.cell);
            let tiles = parent.tiles.toggled(last.cell, tile).toggled(parent.last.cell, tile);
            Node { tiles, estimates: parent.estimates, parent: index, last }
        }));

        for view in 0..VIEWS {
            self.rearrange(view, parents, children);
            for probe in &mut self.probes {
                let table = self.views[view].tables[usize::from(probe.group)];
                probe.stored = table.stored(probe.row as usize, probe.order);
            }
            self.prune(view, bound, children);
        }
    }

    /// Moves each child's tile within its group, and notes which entry tells the new distance.
    fn rearrange<P: Packed>(
        &mut self,
        view: usize,
        parents: &[Node<P, GROUPS, VIEWS>],
        children: &mut [Node<P, GROUPS, VIEWS>],
    ) {
        let view_tables = &self.views[view];
        let layout = &self.basics.layout;

        self.probes.clear();
        self.probes.extend(children.iter_mut().map(|child| {
            let from = child.last.cell;
            let to = parents[child.parent as usize].last.cell;
            let group = view_tables.groups[usize::from(child.tiles.tile(to))];
            let estimate = &mut child.estimates[view];
            let at = usize::from(group);

            let seen = |cell| view_tables.symmetries[at][usize::from(cell) % SLOTS];
            let slide = layout.slide(estimate.covered[at].into(), seen(from), seen(to));
            estimate.covered[at] = P::set(slide.covered);
            let order = estimate.orders[at];
            Probe { group, stored: 0, shift: slide.shift, row: slide.row as u32, order }
        }));

        for probe in &mut self.probes {
            probe.order = layout.shifted(probe.order, probe.shift);
        }
    }

    /// Updates each child's estimate from its probe, and drops the children that reach `bound`.
    fn prune<P: Packed>(&self, view: usize, bound: u8, children: &mut Vec<Node<P, GROUPS, VIEWS>>) {
        for (child, probe) in children.iter_mut().zip(&self.probes) {
            let estimate = &mut child.estimates[view];
            estimate.orders[usize::from(probe.group)] = probe.order;
            let distance = &mut estimate.distances[usize::from(probe.group)];
            let step = step(*distance, probe.stored);
            *distance = distance.wrapping_add_signed(step);
            estimate.total = estimate.total.wrapping_add_signed(step);
        }

        // `Vec::retain` would branch on each estimate, which the processor cannot predict.
        let all = &mut children[..];
        let mut kept = 0;
        for index in 0..all.len() {
            let is_promising = all[index].estimates[view].total < bound;
            all[kept] = all[index];
            kept += usize::from(is_promising);
        }
        children.truncate(kept);
    }
}
