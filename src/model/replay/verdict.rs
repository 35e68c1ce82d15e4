//! The one sentence that follows a solve.

use std::sync::Arc;
use std::time::Duration;

use engine::link::Puzzle;
use engine::{Goal, Recording, Solve};
use solver::analysis::{Detail, Review, Stage};
use solver::{Budget, Solver, optimal};

use crate::i18n::{review as words, translate};
use crate::model::support::search;

/// For all puzzles of the solve. A sentence that comes later would find the player gone.
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// Most solves are not the shortest, so little of that time goes on the question.
const PROOF_LIMIT: Duration = Duration::from_millis(200);
/// No 4×4 position needs more, so a longer solve needs no search.
const MOST_MOVES_OF_A_SHORTEST_4X4: usize = 80;

/// Names the part of `solve` that cost the most. The work gives way to the game, and dropping the
/// future cancels it.
pub async fn verdict(solve: Solve, solver: Arc<Solver>) -> Option<String> {
    let is_run = solve.puzzles.len() > 1;
    let work = move |cancel, _: &(dyn Fn(f64) + Sync)| {
        let budget = Budget { cancel, ..Budget::lasting(TIME_LIMIT) };
        search::at_low_priority(|| worst_puzzle(&solve, &solver, &budget))?
    };
    let (index, review) = search::in_background(work, |_| ()).await??;

    let sentence = words::verdict(&review)?;
    if !is_run {
        return Some(sentence);
    }
    Some(format!("{} · {sentence}", translate(&Stage::Puzzle(index))))
}

/// The index and the review of the puzzle with the costliest part, of those that there is time for.
fn worst_puzzle(solve: &Solve, solver: &Solver, budget: &Budget) -> Option<(usize, Review)> {
    let mut worst: Option<(usize, Review)> = None;
    for (index, puzzle) in Puzzle::list(solve).iter().enumerate() {
        if budget.is_spent() {
            break;
        }
        let recording = puzzle.without_memo();
        let mut review = Review::new(solve.category.game_type, &recording);
        review.grade(&recording, Detail::Steps, solver, budget);
        if highest_cost(&review) > 0 {
            review.is_shortest = is_shortest(&recording, &review.goal, solver, budget);
        }

        if worst.as_ref().is_none_or(|(_, worst)| highest_cost(&review) > highest_cost(worst)) {
            worst = Some((index, review));
        }
    }
    worst
}

/// Whether it is proved, without building any tables, that no solution is shorter than `puzzle`.
fn is_shortest(puzzle: &Recording, goal: &Goal, solver: &Solver, budget: &Budget) -> bool {
    let moves = puzzle.moves().len();
    if goal.size().area() > optimal::MAX_CELLS || moves > MOST_MOVES_OF_A_SHORTEST_4X4 {
        return false;
    }

    let budget = Budget { cancel: budget.cancel.clone(), ..Budget::lasting(PROOF_LIMIT) };
    let Ok(best) = solver.solve_without_building(puzzle.start(), goal, &budget) else {
        return false;
    };
    best.optimal && best.moves.len() == moves
}

fn highest_cost(review: &Review) -> usize {
    review.costliest().first().map_or(0, |(_, step)| step.over_par())
}
