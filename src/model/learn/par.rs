//! Finds a step's par: the fewest moves that finish it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use engine::Board;
use solver::{Solution, Solver, TileSolver};

use super::step::Step;
use crate::model::support::search;

/// Searches for one step, off the main thread. Clones share the tables that the searches build up.
#[derive(Clone)]
pub struct ParFinder {
    step: Step,
    whole: Arc<Solver>,
    part: Arc<Mutex<TileSolver>>,
}

impl ParFinder {
    pub fn new(step: &Step, solver: &Arc<Solver>) -> Self {
        let part = TileSolver::new(&step.goal, &step.all_tiles());
        Self { step: step.clone(), whole: solver.clone(), part: Arc::new(Mutex::new(part)) }
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The shortest way found within `limit`. Its length is the par only if it is `optimal`.
    pub async fn shortest_way(&self, position: Board, limit: Duration) -> Option<Solution> {
        if self.step.ends_the_game() {
            search::solve_at_once(self.whole.clone(), position, self.step.goal.clone(), limit).await
        } else {
            search::solve_tiles(self.part.clone(), position, limit).await
        }
    }
}
