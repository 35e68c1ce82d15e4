//! The shortest way through a skill's positions, and the player's own solves held against it.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use engine::{Board, Goal, Recording};
use solver::{Solution, Solver, TileSolver};

use super::skill::Skill;
use crate::model::support::search;

const TIME_LIMIT: Duration = Duration::from_secs(3);
/// To compare many solves, a good way through each is enough.
const COMPARING_TIME_LIMIT: Duration = Duration::from_millis(250);

/// Clones share the tables that the searches build up.
#[derive(Clone)]
pub struct Optima {
    goal: Goal,
    whole: Arc<Solver>,
    /// `None` if the skill ends with the board solved.
    part: Option<Arc<Mutex<TileSolver>>>,
}

impl Optima {
    pub fn new(skill: &Skill, goal: Goal, solver: &Arc<Solver>) -> Self {
        let part = skill.tiles(&goal).map(|tiles| Mutex::new(TileSolver::new(&goal, &tiles)));
        Self { goal, whole: solver.clone(), part: part.map(Arc::new) }
    }

    pub async fn of(&self, position: Board) -> Option<Solution> {
        self.within(position, TIME_LIMIT).await
    }

    /// Where `skill` began in each of the `solves`, the one with the most moves to spare first.
    pub async fn costliest(&self, skill: &Skill, solves: &[Recording]) -> Vec<Board> {
        let mut losses = Vec::new();
        for solve in solves.iter().filter(|solve| self.goal.is_reachable_from(solve.start())) {
            if let Some((start, moves)) = skill.find_in(solve, &self.goal)
                && let Some(best) = self.within(start.clone(), COMPARING_TIME_LIMIT).await
                && moves > best.moves.len()
            {
                losses.push((moves - best.moves.len(), start));
            }
        }
        losses.sort_by_key(|(loss, _)| Reverse(*loss));
        losses.into_iter().map(|(_, start)| start).collect()
    }

    async fn within(&self, position: Board, limit: Duration) -> Option<Solution> {
        let (whole, goal) = (self.whole.clone(), self.goal.clone());
        match self.part.clone() {
            Some(part) => search::solve_tiles(part, position, limit).await,
            None => search::solve_at_once(whole, position, goal, limit).await,
        }
    }
}
