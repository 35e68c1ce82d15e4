//! Shorter solutions than the method's, for boards of any size.
//!
//! `whole` searches all tiles at once, which gives the shortest solutions, but cannot take
//! large or thin boards. There, `layers` first solves the outer rows and columns.

mod hash;
mod layers;
mod pace;
mod trail;
mod whole;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use engine::{Board, Direction, Goal};
use pace::Pace;
pub use whole::{Heuristic, Patterns, Weights, fitting::Lesson};

use crate::method::plan::{self, LayerOrder, Task};
use crate::workers::Workers;
use crate::{Budget, Region};

/// The share of the time for a brief first search. Its result is kept if the widest one fails.
const FIRST_SHARE: f64 = 0.03;
/// The share for a later one. The rest is a margin, since a search that ends late is lost.
const LATER_SHARE: f64 = 0.97;
const MENDING_WIDTH: usize = 15_000;
/// How much of the best solution a mending search keeps.
const KEPT_PERCENT: Range<u64> = 15..45;
/// In a region larger than this, the `whole` search often stops before the goal. It then gets less
/// than all of the time, so that another search can finish the solve.
const SURE_AREA: usize = 64;
/// If the `whole` search stops close to the goal, `layers` solves all but this many cells.
const SMALL_ENDING: usize = 25;

/// Looks for a solution shorter than `best` until one meets `lower_bound` or the budget is spent.
/// Without a deadline, it ends after the widest search.
///
/// One thread searches from the position, and another from the goal back to it. They rarely make
/// the same mistakes, so this gains as much as a beam of twice the width, and they never wait for
/// each other. After a brief search and the widest one, they mend the best solution: they look for
/// a shorter way to a position on it, since a beam makes fewer mistakes on a shorter way.
pub(crate) fn shorten(
    position: &Board,
    goal: &Goal,
    best: Vec<Direction>,
    lower_bound: usize,
    budget: &Budget,
) -> Vec<Direction> {
    let backwards = Goal::from_board(position.clone());
    let best = Mutex::new(best);
    let threads = AtomicUsize::new(0);
    let best_so_far = || best.lock().unwrap_or_else(PoisonError::into_inner);
    let rounds = if budget.deadline.is_some() { usize::MAX } else { 1 };

    let workers = Workers(Workers::available().0.min(2));
    workers.run(|| {
        let thread = threads.fetch_add(1, Relaxed);
        for round in 0..rounds {
            let known = best_so_far().clone();
            if known.len() <= lower_bound || budget.is_spent() {
                break;
            }

            let is_backwards = (thread + round) % 2 == 1;
            let turned = |moves| if is_backwards { undone(moves) } else { moves };
            let start = if is_backwards { goal.board() } else { position };
            let target = if is_backwards { &backwards } else { goal };
            let attempt = Attempt::for_round(round, thread, target, budget);
            let Some(found) = attempt.mend(start, &turned(known)) else { continue };

            // A solution of the same length is taken too, because it gives the next searches new
            // positions to aim at.
            let mut best = best_so_far();
            if found.len() <= best.len() {
                *best = turned(found);
            }
        }
    });

    best.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// One way through the whole solve.
struct Attempt<'a> {
    goal: &'a Goal,
    /// The most nodes in a generation. Memory and time may allow fewer.
    width: usize,
    /// 0 for the fitted weights and a search of the whole way. Other numbers change the weights a
    /// little, and say how much of a known solution to keep.
    variation: u64,
    budget: &'a Budget,
    /// How much of the budget the attempt aims to take.
    share: f64,
}

impl<'a> Attempt<'a> {
    fn for_round(round: usize, thread: usize, goal: &'a Goal, budget: &'a Budget) -> Self {
        let widest = Self { goal, width: usize::MAX, variation: 0, budget, share: LATER_SHARE };
        match round {
            0 => Self { share: FIRST_SHARE, ..widest },
            1 => widest,
            _ => {
                let variation = hash::mix((2 * round + thread) as u64);
                Self { width: MENDING_WIDTH, variation, ..widest }
            }
        }
    }

    /// A solution that ends like `known` and is no longer.
    fn mend(&self, position: &Board, known: &[Direction]) -> Option<Vec<Direction>> {
        let Range { start, end } = KEPT_PERCENT;
        let percent = if self.variation == 0 { 0 } else { start + self.variation % (end - start) };
        let kept_length = known.len() * percent as usize / 100;
        let (replaced, kept) = known.split_at(known.len() - kept_length);

        // The search aims at the position where the kept moves begin.
        let mut joint = position.clone();
        joint.play(replaced.iter().copied()).ok()?;
        let goal = &Goal::from_board(joint);
        let moves = Attempt { goal, ..*self }.solve(position, replaced.len() + 1)?;
        Some([&moves, kept].concat())
    }

    /// A solution of fewer than `limit` moves.
    fn solve(&self, position: &Board, limit: usize) -> Option<Vec<Direction>> {
        let tasks = plan::tasks(self.goal, LayerOrder::ShortestFirst);
        let mut board = position.clone();
        let mut moves = Vec::new();

        // If the `whole` search stops before the goal, the next layer is solved and it tries again.
        let mut largest = usize::MAX;
        for (done, region) in endings(self.goal, &tasks) {
            if !is_compact(region) || region.area() > largest {
                continue;
            }

            let outer = self.solve_layers(&board, &tasks[..done], region, limit - moves.len())?;
            board.play(outer.iter().copied()).ok()?;
            moves.extend(outer);

            let weights = self.weights(region);
            let share = if region.area() > SURE_AREA { self.share * 0.9 } else { self.share };
            let pace = &mut Pace::new(self.budget, share, self.width.min(whole::max_width(region)));
            let reached =
                whole::search(&board, self.goal, region, &weights, limit - moves.len(), pace)?;
            board.play(reached.moves.iter().copied()).ok()?;
            moves.extend(reached.moves);
            if board == *self.goal.board() {
                return Some(moves);
            }

            // If only a few stray tiles are left, they would stop the `whole` search again, so `layers`
            // takes most of the region.
            if reached.steps_left < region.area() / 4 {
                largest = (region.area() - 1).min(SMALL_ENDING);
            }
        }
        None
    }

    /// The fitted weights, each moved half a step up or down by one bit of the variation.
    fn weights(&self, region: Region) -> Weights {
        let fitted = Weights::for_area(region.area());
        if self.variation == 0 {
            return fitted;
        }
        fitted.moved(|index| if (self.variation >> index) & 1 == 1 { 0.5 } else { -0.5 })
    }

    /// Does the tasks, in their share of the time. `rest` is what they leave unsolved.
    fn solve_layers(
        &self,
        board: &Board,
        tasks: &[Task],
        rest: Region,
        limit: usize,
    ) -> Option<Vec<Direction>> {
        if tasks.is_empty() {
            return Some(Vec::new());
        }

        // The moves for a region grow with its area times its sides.
        let work =
            |region: Region| region.area() as f64 * f64::from(region.width() + region.height());
        let share = 1.0 - work(rest) / work(Region::whole(board.size()));
        let width = self.width.min(layers::max_width(board.size()));
        let pace = Pace::new(self.budget, self.share * share, width);
        layers::search(board, self.goal, tasks, limit, pace)
    }
}

/// What is left after each layer, with the number of tasks up to there. The whole board is first.
fn endings(goal: &Goal, tasks: &[Task]) -> Vec<(usize, Region)> {
    let mut rest = Region::whole(goal.size());
    let mut endings = vec![(0, rest)];
    for (index, task) in tasks.iter().enumerate() {
        // A layer is complete when its last two tiles are in.
        let Task::Pair(pair) = task else { continue };
        let Some((_, inner)) = rest.layer(pair.inward) else { break };
        rest = inner;
        endings.push((index + 1, rest));
    }
    endings
}

/// Whether the `whole` search finds its way in a region of this shape.
fn is_compact(region: Region) -> bool {
    let short = region.width().min(region.height());
    let long = region.width().max(region.height());
    long <= whole::MAX_SIDE && long <= 3 * short
}

/// The moves that lead back.
fn undone(moves: Vec<Direction>) -> Vec<Direction> {
    moves.into_iter().rev().map(Direction::opposite).collect()
}

#[cfg(test)]
mod tests {
    use engine::{Registry, Size};
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn one_narrow_attempt_beats_the_method_on_boards_of_any_shape() {
        let rng = &mut StdRng::seed_from_u64(3);
        let registry = Registry::default();
        let mut by_method = 0;
        let mut by_beam = 0;
        for &game_type in registry.game_types().iter().cycle().take(30) {
            let size = Size::clamped(rng.random_range(2..18), rng.random_range(2..10));
            let goal = Goal::with_random_missing(game_type, size, rng);
            let mut board = goal.shuffle(rng);
            let attempt = Attempt {
                goal: &goal,
                width: 96,
                variation: 0,
                budget: &Budget::default(),
                share: 1.0,
            };
            let moves = attempt.solve(&board, 100_000).unwrap();
            by_method += crate::quick(&board, &goal).unwrap().moves.len();
            by_beam += moves.len();
            board.play(moves).unwrap();
            assert_eq!(board, *goal.board());
        }
        assert!(by_beam * 100 < by_method * 60, "{by_beam} against {by_method}");
    }

    #[test]
    fn mending_shortens_solutions_and_never_lengthens_one() {
        let rng = &mut StdRng::seed_from_u64(4);
        let registry = Registry::default();
        let budget = Budget::default();
        let mut saved = 0;
        for (&game_type, side) in registry.game_types().iter().zip([5, 6, 14]) {
            let goal = Goal::with_random_missing(game_type, Size::clamped(side, 6), rng);
            let position = goal.shuffle(rng);
            let narrow =
                |round| Attempt { width: 48, ..Attempt::for_round(round, 0, &goal, &budget) };
            let first = narrow(1).solve(&position, 100_000).unwrap();
            let mut best = first.clone();
            for round in 2..30 {
                let Some(mended) = narrow(round).mend(&position, &best) else { continue };
                let mut board = position.clone();
                board.play(mended.iter().copied()).unwrap();
                assert!(board == *goal.board() && mended.len() <= best.len());
                best = mended;
            }
            saved += first.len() - best.len();
        }
        assert!(saved > 0);
    }
}
