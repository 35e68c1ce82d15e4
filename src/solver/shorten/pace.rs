//! Keeps a beam as wide as its time allows.

use std::time::Instant;

use crate::Budget;

/// Narrower beams lose their way.
const MIN_WIDTH: usize = 24;
/// Time is kept for this many more generations than expected, so that a search that runs long can
/// narrow down rather than fail.
const SPARE_GENERATIONS: usize = 8;

pub struct Pace {
    budget: Budget,
    started: Instant,
    /// When the search should end. If it is late, it goes on at the least width.
    target: Option<Instant>,
    width: usize,
    nodes: usize,
}

impl Pace {
    /// Aims to take `share` of the budget.
    pub fn new(budget: &Budget, share: f64, width: usize) -> Self {
        let target = budget.share(share).deadline;
        let width = width.max(MIN_WIDTH);
        Self { budget: budget.clone(), started: Instant::now(), target, width, nodes: 0 }
    }

    /// The most nodes that a generation may have.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The width for the generation after one of `nodes` nodes, with about `expected` generations
    /// to come. `None` if the budget is spent.
    pub fn next_generation(&mut self, nodes: usize, expected: usize) -> Option<usize> {
        // A generation has a cost of its own, beside that of its nodes.
        self.nodes += nodes + MIN_WIDTH;
        if self.budget.is_spent() {
            return None;
        }

        let Some(target) = self.target else {
            return Some(self.width);
        };

        let now = Instant::now();
        let nodes_left = (target - now).div_duration_f64(now - self.started) * self.nodes as f64;
        let width = nodes_left as usize / (expected + SPARE_GENERATIONS);
        Some(width.clamp(MIN_WIDTH, self.width))
    }
}
