//! Hint latency, and the length and time of solutions that are not optimal.
//!
//! Run with `cargo bench -p quinze-solver --bench method`. Positions are seeded shuffles, of each
//! game type in turn. A hint is timed at the start of each maneuver of the method, where its route
//! is longest; on the 50×50, of every fifth maneuver. Hints and quick solutions count with the best
//! of three runs, which leaves out the scheduler's pauses. The baseline for lengths is the quick
//! solution of the same positions.

use std::error::Error;
use std::time::{Duration, Instant};

use engine::{Board, Goal, Registry, Size};
use quinze_solver::{Budget, Solver, hint, maneuvers, quick};
use rand::{SeedableRng, rngs::StdRng};

fn main() -> Result<(), Box<dyn Error>> {
    println!("| size | hints | median, ms | 99.9%, ms | slowest, ms |\n|---|--:|--:|--:|--:|");
    for (size, count) in [("3x3", 60), ("4x4", 60), ("10x10", 6), ("20x20", 3)] {
        time_hints(size.parse()?, count, 1);
    }
    time_hints("50x50".parse()?, 3, 5);
    println!(
        "\n| size | positions | quick, moves | slowest quick, ms | limit, s | moves | ratio | slowest, s |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (size, count, seconds) in [("5x5", 21, 1), ("20x2", 3, 1), ("10x10", 3, 5), ("20x20", 3, 5)]
    {
        time_solutions(size.parse()?, count, seconds)?;
    }
    Ok(())
}

fn games(size: Size, count: usize) -> Vec<(Board, Goal)> {
    let rng = &mut StdRng::seed_from_u64(0);
    let registry = Registry::default();
    let goals = registry.game_types().iter().cycle().map(|&game_type| Goal::new(game_type, size));
    goals.take(count).map(|goal| (goal.shuffle(rng), goal)).collect()
}

/// The result, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64() * 1000.0)
}

fn best_of_three<T>(work: impl Fn() -> T) -> (T, f64) {
    let (result, first) = timed(&work);
    let (_, second) = timed(&work);
    let (_, third) = timed(&work);
    (result, first.min(second).min(third))
}

/// Times the hint at the start of one maneuver in `every`.
fn time_hints(size: Size, count: usize, every: usize) {
    let mut times = Vec::new();
    for (mut board, goal) in games(size, count) {
        for (index, maneuver) in
            maneuvers(&board, &goal).unwrap_or_default().into_iter().enumerate()
        {
            if index.is_multiple_of(every) {
                times.push(best_of_three(|| hint(&board, &goal)).1);
            }
            assert!(board.play(maneuver.moves).is_ok());
        }
        assert_eq!(board, *goal.board());
    }

    times.sort_by(f64::total_cmp);
    let [median, high, slowest] =
        [500, 999, 1000].map(|rank| times[(times.len() - 1) * rank / 1000]);
    println!("| {size} | {} | {median:.3} | {high:.3} | {slowest:.3} |", times.len());
}

fn time_solutions(size: Size, count: usize, seconds: u64) -> Result<(), Box<dyn Error>> {
    let solver = Solver::new(None);
    let mut quick_moves = 0.0;
    let mut moves = 0.0;
    let mut slowest_quick = 0.0f64;
    let mut slowest = 0.0f64;
    for (mut board, goal) in games(size, count) {
        let (solution, time) = best_of_three(|| quick(&board, &goal));
        quick_moves += solution?.moves.len() as f64 / count as f64;
        slowest_quick = slowest_quick.max(time);

        let budget = Budget::lasting(Duration::from_secs(seconds));
        let (solution, time) = timed(|| solver.solve(&board, &goal, &budget, &|_| ()));
        let solution = solution?;
        moves += solution.moves.len() as f64 / count as f64;
        slowest = slowest.max(time / 1000.0);
        assert!(board.play(solution.moves).is_ok() && board == *goal.board());
    }
    println!(
        "| {size} | {count} | {quick_moves:.0} | {slowest_quick:.1} | {seconds} | {moves:.1} | {:.2} | {slowest:.2} |",
        moves / quick_moves
    );
    Ok(())
}
