//! Keeps a beam as wide as its time allows.

use std::time::Instant;

use crate::Budget;

/// Narrower beams lose their way.
pub(super) const MIN_WIDTH: usize = 24;

pub(super) struct Pace {
    budget: Budget,
    started: Instant,
    width: usize,
    expected_generations: usize,
    generations: usize,
    nodes: usize,
}

impl Pace {
    pub fn new(budget: &Budget, width: usize, expected_generations: usize) -> Self {
        let (budget, started) = (budget.clone(), Instant::now());
        Self { budget, started, width, expected_generations, generations: 0, nodes: 0 }
    }

    /// The most nodes that a generation may have.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn generations(&self) -> usize {
        self.generations
    }

    /// The width for the generation after one of `nodes` nodes; `None` if the budget is spent.
    pub fn next_generation(&mut self, nodes: usize) -> Option<usize> {
        self.generations += 1;
        self.nodes += nodes;
        if self.budget.is_spent() {
            return None;
        }
        let Some(deadline) = self.budget.deadline else {
            return Some(self.width);
        };
        let now = Instant::now();
        let nodes_left = (deadline - now).div_duration_f64(now - self.started) * self.nodes as f64;
        // The reserve lets a search that runs longer than expected narrow down rather than fail.
        let reserve = self.expected_generations / 16 + 12;
        let generations_left = self.expected_generations.saturating_sub(self.generations) + reserve;
        Some((nodes_left as usize / generations_left).clamp(MIN_WIDTH, self.width))
    }
}
