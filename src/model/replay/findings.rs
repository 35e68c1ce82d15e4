//! The analysis of a timeline, off the main thread. Dropping a future cancels its work.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use engine::{Direction, Goal};
use solver::analysis::{self, Pause, Shortcut, Split};
use solver::{Budget, Solver};

use super::Timeline;
use crate::model::search;

/// For each search, over all puzzles.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MOST_SHORTCUTS: usize = 12;

/// How few moves would have done, over all puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Optimum {
    pub at_least: usize,
    pub at_most: usize,
    /// For a single puzzle: the best solution found, unless the player's is as short.
    pub better: Option<Vec<Direction>>,
}

impl Optimum {
    /// What two searches of the same puzzles tell together.
    pub fn narrowed_by(self, other: Self) -> Self {
        let at_least = self.at_least.max(other.at_least);
        Self { at_least, ..if other.at_most < self.at_most { other } else { self } }
    }
}

pub async fn splits_and_pauses(timeline: Arc<Timeline>) -> Option<(Vec<Split>, Vec<Pause>)> {
    let work = move |_, _: &(dyn Fn(f64) + Sync)| {
        let puzzles = timeline.puzzles();
        (analysis::splits(timeline.game_type, puzzles), analysis::longest_pauses(puzzles))
    };
    search::in_background(work, |_| ()).await
}

/// Those that save most, in the order of play.
pub async fn shortcuts(timeline: Arc<Timeline>) -> Option<Vec<Shortcut>> {
    let work = move |cancel, _: &(dyn Fn(f64) + Sync)| {
        let budget = Budget { cancel, ..Budget::lasting(TIME_LIMIT) };
        let mut shortcuts = analysis::shortcuts(timeline.puzzles(), &budget);
        shortcuts.sort_by_key(|shortcut| Reverse(shortcut.saving()));
        shortcuts.truncate(MOST_SHORTCUTS);
        shortcuts.sort_by_key(|shortcut| shortcut.moves.start);
        shortcuts
    };
    search::in_background(work, |_| ()).await
}

/// The goals of the puzzles, each once.
pub fn goals(timeline: &Timeline) -> Vec<Goal> {
    let mut goals = Vec::new();
    for goal in timeline.puzzles().iter().map(|puzzle| Goal::of(timeline.game_type, puzzle.start()))
    {
        if !goals.contains(&goal) {
            goals.push(goal);
        }
    }
    goals
}

/// What can be told with the tables that are ready. `None` if a puzzle cannot be solved.
pub async fn optimum(
    timeline: Arc<Timeline>,
    solver: Arc<Solver>,
    on_progress: impl Fn(f64),
) -> Option<Optimum> {
    let mut optimum = Optimum::default();
    let count = timeline.puzzles().len();
    let limit = TIME_LIMIT / count as u32;
    for (index, puzzle) in timeline.puzzles().iter().enumerate() {
        let goal = Goal::of(timeline.game_type, puzzle.start());
        let played = if puzzle.end() == *goal.board() { puzzle.moves().len() } else { usize::MAX };
        let found =
            search::solve_at_once(solver.clone(), puzzle.start().clone(), goal, limit).await?;
        on_progress((index + 1) as f64 / count as f64);
        optimum.at_least += found.lower_bound;
        optimum.at_most += found.moves.len().min(played);
        optimum.better = Some(found.moves).filter(|moves| count == 1 && moves.len() < played);
    }
    Some(optimum)
}
