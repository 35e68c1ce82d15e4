//! The analysis of a timeline, off the main thread. Dropping a future cancels its work.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use engine::{Board, Direction, Goal, Tile};
use solver::analysis::{self, Pause, Shortcut, Split, Stage};
use solver::{Budget, Region, Solution, Solver, TileSolver};

use super::Timeline;
use crate::model::support::search;

/// For each search, over all puzzles.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MOST_SHORTCUTS: usize = 12;

/// How few moves would have done, for a split or over all puzzles.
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

/// Tells `on_found` the index and the optimum of each split that there is time for: the fewest moves
/// from the split's start that bring its tiles home, along with those of the splits before it.
pub async fn split_optima(
    timeline: Arc<Timeline>,
    splits: &[Split],
    solver: Arc<Solver>,
    on_found: impl Fn(usize, Optimum),
) {
    let (budget, mut homes) = (Budget::lasting(TIME_LIMIT), Vec::new());
    for (index, split) in splits.iter().enumerate().take_while(|_| !budget.is_spent()) {
        // Later splits leave less of the board open, and so need less time.
        let limit = budget.time_left() / (splits.len() - index).div_ceil(2) as u32;
        let (puzzle, moves) = timeline.puzzle_at(split.moves.start);
        let goal = Goal::of(timeline.game_type, puzzle.start());
        let [start, end] =
            [split.moves.start, split.moves.end].map(|at| puzzle.position_after(at - moves.start));
        let is_last = split.moves.end == moves.end;
        let found = match split.stage {
            _ if end == *goal.board() => {
                search::solve_at_once(solver.clone(), start, goal, limit).await
            }
            // Gathering brings no tile home, and a solve that was given up did not end its stage.
            Stage::Sort(_) => None,
            _ if is_last => None,
            stage => {
                homes.extend(regions(stage).into_iter().flat_map(Region::cells));
                let at_home =
                    |&home| goal.board().tile(home).filter(|&it| end.tile(home) == Some(it));
                let tiles = homes.iter().filter_map(at_home).collect();
                bring_home(tiles, start, goal, limit).await
            }
        };
        if let Some(found) = found {
            let at_most = found.moves.len().min(split.moves.len());
            on_found(index, Optimum { at_least: found.lower_bound, at_most, better: None });
        }
    }
}

/// What a stage solves, if that is a part of the board.
fn regions(stage: Stage) -> Vec<Region> {
    match stage {
        Stage::Line(region) | Stage::Block(region) | Stage::Rest(region) => vec![region],
        Stage::Fringe { row, column } => vec![row, column],
        Stage::Sort(_) | Stage::Whole | Stage::Puzzle(_) => Vec::new(),
    }
}

async fn bring_home(
    tiles: Vec<Tile>,
    start: Board,
    goal: Goal,
    limit: Duration,
) -> Option<Solution> {
    let work = move |cancel, _: &(dyn Fn(f64) + Sync)| {
        let budget = Budget { cancel, ..Budget::lasting(limit) };
        search::at_low_priority(|| TileSolver::new(&goal, &tiles).solve(&start, &budget).ok())
    };
    search::in_background(work, |_| ()).await??
}
