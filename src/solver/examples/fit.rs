//! Fits the weights of the whole-board search.
//!
//!     cargo run --release -p quinze-solver --example fit -- FOLDER WIDTH ROUNDS
//!
//! FOLDER is `src/solver/shorten/whole`. The fit starts from its `weights.txt` and `patterns.txt`,
//! and replaces both.
//!
//! Each round solves one new seeded position with a beam of WIDTH, on the square board of each row
//! of `weights.txt`, and moves that row and the patterns a small step. Half of the goals have a
//! random missing tile. Only the gap's home matters to the search, so that covers every game type.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use engine::{Board, Classic, Direction, Goal, Size};
use quinze_solver::fitting::{Heuristic, Lesson, Patterns, Weights};
use rand::{Rng, SeedableRng, rngs::StdRng};

/// How far the first round moves a weight for a typical slope, in [`Weights::STEPS`].
const WEIGHT_RATE: f32 = 0.03;
/// The same for a pattern, in the units of the score.
const PATTERN_RATE: f32 = 1.5;

/// Turns slopes into steps of a like size, however often and strongly each weight counts.
#[derive(Default)]
struct Descent {
    mean_squares: Vec<f32>,
    count: f32,
}

impl Descent {
    fn steps(&mut self, slopes: &[f32]) -> Vec<f32> {
        self.mean_squares.resize(slopes.len(), 0.0);
        self.count = (self.count + 1.0).min(500.0);
        let step = |(slope, mean_square): (&f32, &mut f32)| {
            *mean_square += (slope * slope - *mean_square) / self.count;
            // The 1 keeps a rare pattern from being moved far by chance.
            -slope / (mean_square.sqrt() + 1.0)
        };
        slopes.iter().zip(&mut self.mean_squares).map(step).collect()
    }
}

struct Row {
    size: Size,
    weights: Weights,
    descent: Descent,
    /// The lengths of the solutions since the last report.
    lengths: Vec<usize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [folder, width, rounds] = &arguments[..] else {
        return Err("Usage: fit FOLDER WIDTH ROUNDS".into());
    };
    let weights_file = Path::new(folder).join("weights.txt");
    let patterns_file = Path::new(folder).join("patterns.txt");

    let row = |(area, weights): (usize, Weights)| {
        let size = Size::clamped(area.isqrt() as u8, area.isqrt() as u8);
        Row { size, weights, descent: Descent::default(), lengths: Vec::new() }
    };
    let mut rows: Vec<Row> = Weights::rows(&fs::read_to_string(&weights_file)?).map(row).collect();
    let mut patterns = Patterns::read_weights(&fs::read_to_string(&patterns_file)?);

    fit(&mut rows, &mut patterns, width.parse()?, rounds.parse()?);

    let mut weights_text = String::new();
    for row in &rows {
        weights_text += &format!("{} {}", row.size.area(), line(&row.weights.0, 2));
    }
    let patterns_text: String = patterns.chunks(25).map(|numbers| line(numbers, 0)).collect();
    fs::write(weights_file, weights_text)?;
    fs::write(patterns_file, patterns_text)?;
    Ok(())
}

/// The numbers, rounded to `digits` decimals, as one line of text.
fn line(numbers: &[f32], digits: usize) -> String {
    let scale = 10_f32.powi(digits as i32);
    let mut words = Vec::new();
    for number in numbers {
        // Adding 0 turns a negative zero into a plain one.
        let rounded = (number * scale).round() / scale + 0.0;
        words.push(format!("{rounded:.digits$}"));
    }
    words.join(" ") + "\n"
}

fn fit(rows: &mut [Row], patterns: &mut [f32], width: usize, rounds: usize) {
    let rng = &mut StdRng::seed_from_u64((width * rounds) as u64);
    let mut descent = Descent::default();
    for round in 1..=rounds {
        let rate = 1.02 - round as f32 / rounds as f32;
        for row in rows.iter_mut() {
            let (position, goal) = puzzle(row.size, rng);
            let heuristic = Heuristic { weights: row.weights, patterns: &Patterns::new(patterns) };
            let Some(lesson) = Lesson::new(&position, &goal, heuristic, width) else { continue };

            let steps = row.descent.steps(&lesson.weights);
            row.weights = row.weights.moved(|at| rate * WEIGHT_RATE * steps[at]);
            for (weight, step) in patterns.iter_mut().zip(descent.steps(&lesson.patterns)) {
                *weight += rate * PATTERN_RATE * step;
            }
            row.lengths.push(lesson.moves);
        }

        if round.is_multiple_of(rounds.div_ceil(5)) {
            for Row { size, lengths, .. } in rows.iter_mut() {
                let mean = lengths.iter().sum::<usize>() as f32 / lengths.len() as f32;
                eprintln!("Round {round}, {size}: {} solved in {mean:.1} moves", lengths.len());
                lengths.clear();
            }
        }
    }
}

/// One position in three is a random walk from the goal, since not every board is fully shuffled.
fn puzzle(size: Size, rng: &mut StdRng) -> (Board, Goal) {
    let goal = if rng.random() {
        Goal::new(&Classic, size)
    } else {
        Goal::with_random_missing(&Classic, size, rng)
    };

    let mut position = goal.shuffle(rng);
    if rng.random_ratio(1, 3) {
        position = goal.board().clone();
        for _ in 0..rng.random_range(1..=4) * size.area().pow(2) / 2 {
            position.slide(Direction::ALL[rng.random_range(0..4)]);
        }
    }
    (position, goal)
}
