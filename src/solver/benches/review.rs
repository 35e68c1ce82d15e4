//! How long the review of a solve takes, from nothing: no table is kept between solves.
//!
//! Run with `cargo bench -p quinze-solver --bench review`. The solves are the quick solutions of
//! seeded shuffles, which take about as many moves as a practised player does.

use std::error::Error;
use std::time::{Duration, Instant};

use engine::{Classic, Goal, Recording};
use quinze_solver::analysis::{Detail, Review};
use quinze_solver::{Budget, Solver, quick};
use rand::{SeedableRng, rngs::StdRng};

/// As long as the window waits for a review.
const TIME_LIMIT: Duration = Duration::from_secs(20);

fn main() -> Result<(), Box<dyn Error>> {
    println!("| size | detail | solves | mean moves | complete | median, ms | slowest, ms |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (size, count) in [("3x3", 40), ("4x4", 40), ("5x5", 5)] {
        let solves = solves(&Goal::new(&Classic, size.parse()?), count)?;
        let moves = solves.iter().map(|solve| solve.moves().len()).sum::<usize>() / count;
        for (name, detail) in [("steps", Detail::Steps), ("every move", Detail::EveryMove)] {
            let mut times = Vec::new();
            let mut complete = 0;
            for solve in &solves {
                let began = Instant::now();
                let mut review = Review::new(&Classic, solve);
                review.grade(solve, detail, &Solver::new(None), &Budget::lasting(TIME_LIMIT));
                times.push(began.elapsed().as_millis());
                if is_complete(&review, detail) {
                    complete += 1;
                }
            }

            times.sort_unstable();
            let median = times[count / 2];
            let slowest = times[count - 1];
            println!("| {size} | {name} | {count} | {moves} | {complete} | {median} | {slowest} |");
        }
    }
    Ok(())
}

fn solves(goal: &Goal, count: usize) -> Result<Vec<Recording>, Box<dyn Error>> {
    let mut rng = StdRng::seed_from_u64(0);
    let mut solves = Vec::new();
    for _ in 0..count {
        let start = goal.shuffle(&mut rng);
        let moves = quick(&start, goal)?.moves;
        solves.push(Recording::evenly_timed(start, &moves, 10_000)?);
    }
    Ok(solves)
}

fn is_complete(review: &Review, detail: Detail) -> bool {
    review.splits.iter().all(|split| match &split.grade {
        Some(grade) => detail == Detail::Steps || grade.lost.is_some(),
        None => false,
    })
}
