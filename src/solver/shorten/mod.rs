//! Shorter solutions than the method's, for boards of any size.
//!
//! A beam search works through the method's tasks, but prefers routes that also take the other
//! tiles nearer home. It solves the last few layers all at once.

mod beam;
mod grid;
mod pace;
mod seen;
mod stage;
mod trail;

use beam::Beam;
use engine::{Board, Direction, Goal};
use pace::{MIN_WIDTH, Pace};

use crate::Budget;
use crate::method::plan::{self, LayerOrder, Task};

// These bound the memory, and the time of a search without a deadline.
const MAX_WIDTH: usize = 100_000;
const MAX_GENERATION_CELLS: usize = 4_000_000;
const MAX_NODES: usize = 60_000_000;

/// Runs ever wider searches for a solution shorter than `best`, until one meets `lower_bound`,
/// the widest is done, or the budget is spent.
pub(crate) fn shorten(
    position: &Board,
    goal: &Goal,
    mut best: Vec<Direction>,
    lower_bound: usize,
    budget: &Budget,
) -> Vec<Direction> {
    let tasks = plan::tasks(goal, LayerOrder::ShortestFirst);
    let (mut width, mut generations) = (MIN_WIDTH, best.len());
    while best.len() > lower_bound && !budget.is_spent() {
        let mut pace = Pace::new(budget, width, generations);
        let beam = Beam::new(position, goal, best.len(), &mut pace);
        let found = search(beam, &tasks, width);
        // Only a hash told the search that it had arrived.
        if let Some(moves) = found.filter(|moves| solves(position, goal, moves)) {
            (best, generations) = (moves, pace.generations());
        }
        let widest =
            (MAX_GENERATION_CELLS / goal.size().area()).min(MAX_NODES / generations).min(MAX_WIDTH);
        if width >= widest {
            break;
        }
        width = widest.min(width * 12);
    }
    best
}

fn search(mut beam: Beam, tasks: &[Task], width: usize) -> Option<Vec<Direction>> {
    // A wider beam finds its way through a larger ending.
    let ending = if width > MIN_WIDTH { 25 } else { 9 };
    let mut cells_left = tasks.iter().flat_map(Task::slots).count() + 1;
    for layer in tasks.split_inclusive(|task| matches!(task, Task::Pair(_))) {
        if cells_left <= ending {
            break;
        }
        for task in layer {
            beam.complete(task)?;
            cells_left -= task.slots().count();
        }
    }
    beam.finish()
}

fn solves(position: &Board, goal: &Goal, moves: &[Direction]) -> bool {
    let mut board = position.clone();
    board.play(moves.iter().copied()).is_ok() && board == *goal.board()
}

#[cfg(test)]
mod tests {
    use engine::{Registry, Size};
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn one_search_beats_the_method_on_boards_of_any_shape() {
        let rng = &mut StdRng::seed_from_u64(3);
        let registry = Registry::default();
        let (mut by_method, mut by_beam) = (0, 0);
        for &game_type in registry.game_types().iter().cycle().take(45) {
            let size = Size::clamped(rng.random_range(2..10), rng.random_range(2..10));
            let goal = Goal::with_random_missing(game_type, size, rng);
            let position = goal.shuffle(rng);
            let (width, known) = (100, crate::quick(&position, &goal).unwrap().moves.len());
            let mut pace = Pace::new(&Budget::default(), width, known);
            let tasks = plan::tasks(&goal, LayerOrder::ShortestFirst);
            let found = search(Beam::new(&position, &goal, known + 1, &mut pace), &tasks, width);
            assert!(found.as_ref().is_none_or(|moves| solves(&position, &goal, moves)));
            by_method += known;
            by_beam += found.map_or(known, |moves| moves.len());
        }
        assert!(by_beam * 100 < by_method * 65, "{by_beam} against {by_method}");
    }
}
