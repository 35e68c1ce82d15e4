//! IDA*: depth-first searches with a rising limit on the length of the solution.
//!
//! The search descends with a batch of nodes at a time. Batches keep the nodes in order, so it
//! finds the solution that a plain depth-first search would, on any number of threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::MAX_CELLS;
use super::expand::{Expander, Node};
use super::grid::Position;
use super::packed::Packed;
use super::plan::Plan;
use super::store::Tables;
use crate::Budget;
use crate::workers::Workers;

/// How many nodes are expanded together.
const BATCH: usize = 128;

/// A round is shared out once it has spread to this many nodes for each thread.
const NODES_PER_WORKER: usize = 256;

/// How many of those a thread takes at once.
const SHARE: usize = 8;

/// The cells that the gap visits in a shortest solution of fewer than `below` moves. If there is
/// none, or the budget runs out, a length that no solution falls below.
///
/// The position must be solvable.
pub fn shortest_path(
    tables: &Tables,
    plan: &Plan,
    position: Position,
    below: u8,
    workers: Workers,
    budget: &Budget,
) -> Result<Vec<u8>, u32> {
    // Nodes are copied a great deal, so each kind of plan gets the smallest node type that fits it.
    let deepen = match (plan.size.area() <= MAX_CELLS, plan.views.len()) {
        (true, 1) => deepen::<u64, 3, 1>,
        (true, _) => deepen::<u64, 3, 2>,
        (false, 1) => deepen::<u128, 4, 1>,
        (false, _) => deepen::<u128, 4, 2>,
    };
    deepen(tables, plan, position, below, workers, budget)
}

fn deepen<P: Packed, const GROUPS: usize, const VIEWS: usize>(
    tables: &Tables,
    plan: &Plan,
    position: Position,
    below: u8,
    workers: Workers,
    budget: &Budget,
) -> Result<Vec<u8>, u32> {
    let (expander, root) =
        Expander::<GROUPS, VIEWS>::new::<P>(tables, plan, position).ok_or(0_u32)?;
    let mut walk = Walk { expander, spare: Vec::new() };

    // All solutions of a position have the same parity, which the estimates share.
    for limit in (root.estimate()..below).step_by(2) {
        match walk.spread(&[root], limit, workers, budget) {
            Some(trail) => return Ok(trail.cells.into_iter().rev().collect()),
            None if budget.is_spent() => return Err(limit.into()),
            None => {}
        }
    }
    Err(below.into())
}

/// The end of a solution, traced back from the goal to a node.
#[derive(Default)]
struct Trail {
    /// The node's index in its batch.
    start: usize,
    /// The gap's cells after that node, last first.
    cells: Vec<u8>,
}

impl Trail {
    /// Goes back from one of `nodes` to its parent.
    fn back<P: Packed, const GROUPS: usize, const VIEWS: usize>(
        mut self,
        nodes: &[Node<P, GROUPS, VIEWS>],
    ) -> Self {
        let node = &nodes[self.start];
        self.cells.push(node.last.cell);
        Self { start: node.parent as usize, ..self }
    }
}

/// One thread's part of a search.
struct Walk<'a, P: Packed, const GROUPS: usize, const VIEWS: usize> {
    expander: Expander<'a, GROUPS, VIEWS>,
    /// Batches that are free to be used again.
    spare: Vec<Vec<Node<P, GROUPS, VIEWS>>>,
}

impl<P: Packed, const GROUPS: usize, const VIEWS: usize> Walk<'_, P, GROUPS, VIEWS> {
    /// Like [`Walk::descend`], but goes breadth first until there is enough for all threads.
    fn spread(
        &mut self,
        nodes: &[Node<P, GROUPS, VIEWS>],
        left: u8,
        workers: Workers,
        budget: &Budget,
    ) -> Option<Trail> {
        if workers == Workers::ONE || nodes.is_empty() || left == 0 || budget.is_spent() {
            self.descend(nodes, left, &|| budget.is_spent())
        } else if nodes.len() >= NODES_PER_WORKER * workers.0 {
            self.share(nodes, left, workers, budget)
        } else {
            let mut children = Vec::new();
            self.expander.expand(nodes, left, &mut children);
            Some(self.spread(&children, left - 1, workers, budget)?.back(&children))
        }
    }

    /// Like [`Walk::descend`], on all threads. Of several solutions, that of the first node wins.
    fn share(
        &self,
        nodes: &[Node<P, GROUPS, VIEWS>],
        left: u8,
        workers: Workers,
        budget: &Budget,
    ) -> Option<Trail> {
        let queue = Mutex::new(batches(nodes, SHARE));
        let trails = Mutex::new(Vec::new());
        // Once a batch has a solution, the batches after it cannot win.
        let winner = AtomicUsize::new(usize::MAX);
        let is_pointless = |first| winner.load(Relaxed) < first || budget.is_spent();
        let next = || queue.lock().ok()?.next();

        workers.run(|| {
            let mut walk = Walk { expander: self.expander.clone(), spare: Vec::new() };
            while let Some((first, batch)) = next() {
                if is_pointless(first) {
                    break;
                }
                if let Some(trail) = walk.descend(batch, left, &|| is_pointless(first))
                    && let Ok(mut trails) = trails.lock()
                {
                    winner.fetch_min(first, Relaxed);
                    trails.push(Trail { start: first + trail.start, ..trail });
                }
            }
        });

        trails.into_inner().ok()?.into_iter().min_by_key(|trail| trail.start)
    }

    /// The first way from one of `nodes` to the goal in the moves that are `left`.
    fn descend(
        &mut self,
        nodes: &[Node<P, GROUPS, VIEWS>],
        left: u8,
        stop: &dyn Fn() -> bool,
    ) -> Option<Trail> {
        if left == 0 {
            // No estimate exceeds the moves left, and only the goal is estimated at zero.
            return if nodes.is_empty() { None } else { Some(Trail::default()) };
        }
        if stop() {
            return None;
        }

        let mut children = self.spare.pop().unwrap_or_default();
        self.expander.expand(nodes, left, &mut children);
        let trail = batches(&children, BATCH).find_map(|(first, batch)| {
            let trail = self.descend(batch, left - 1, stop)?;
            Some(Trail { start: first + trail.start, ..trail }.back(&children))
        });
        self.spare.push(children);
        trail
    }
}

/// Batches of about equal length, each with the index of its first node.
fn batches<T>(nodes: &[T], most: usize) -> impl Iterator<Item = (usize, &[T])> {
    let count = nodes.len().div_ceil(most).max(1);
    let length = nodes.len().div_ceil(count).max(1);
    (0..).step_by(length).zip(nodes.chunks(length))
}
