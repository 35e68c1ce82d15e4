//! Fits the weights of the whole-board search to one size of board.
//!
//!     cargo run --release -p quinze-solver --example fit -- FILE SIDE WIDTH ROUNDS
//!
//! FILE is `src/solver/shorten/whole/weights.txt`. The fit starts from the weights in it,
//! and replaces its row for boards of SIDE×SIDE.
//!
//! Each round solves one new random position twice with a beam of WIDTH, with all weights nudged
//! in random directions and then in the opposite ones. The weights take a small step towards the
//! shorter solution (Spall's simultaneous perturbation). Half of the goals have a random missing
//! tile. Only the gap's home matters to the search, so that covers every game type.

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs};

use engine::{Classic, Goal, Size};
use quinze_solver::fitting::{Weights, trial};
use rand::{Rng, SeedableRng, rngs::StdRng};

/// How far the two trials are from the weights, in the steps of [`Weights::nudged`].
const NUDGE: f32 = 0.7;
/// How far the first round moves the weights, for a typical difference between its trials.
const RATE: f32 = 0.06;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [file, side, width, rounds] = &arguments[..] else {
        return Err("Usage: fit FILE SIDE WIDTH ROUNDS".into());
    };
    let size = Size::new(side.parse()?, side.parse()?)?;
    let start = Weights::from_rows(&fs::read_to_string(file)?, size.area());
    let weights = fit(start, size, width.parse()?, rounds.parse()?);

    let mut rows = BTreeMap::new();
    for line in fs::read_to_string(file)?.lines() {
        let (area, numbers) = line.split_once(' ').ok_or("A row has no weights")?;
        rows.insert(area.parse()?, numbers.to_owned());
    }
    rows.insert(size.area(), weights.0.map(|weight| format!("{weight:.2}")).join(" "));
    let lines = rows.iter().map(|(area, numbers)| format!("{area} {numbers}\n"));
    Ok(fs::write(file, lines.collect::<String>())?)
}

fn fit(mut weights: Weights, size: Size, width: usize, rounds: usize) -> Weights {
    let rng = &mut StdRng::seed_from_u64((width * rounds) as u64);
    let (mut typical, mut lengths) = (size.area() as f32, Vec::new());
    for round in 0..rounds {
        let goal = match round % 2 {
            0 => Goal::new(&Classic, size),
            _ => Goal::with_random_missing(&Classic, size, rng),
        };
        let (position, signs) = (goal.shuffle(rng), rng.random());
        let length = |steps| trial(&position, &goal, &weights.nudged(signs, steps), width);
        let (Some(up), Some(down)) = (length(NUDGE), length(-NUDGE)) else { continue };
        let gain = down as f32 - up as f32;
        typical += (gain.abs() - typical) * 0.02;
        let rate = RATE * (1.1 - round as f32 / rounds as f32);
        weights = weights.nudged(signs, rate * (gain / typical).clamp(-2.0, 2.0));

        lengths.extend([up, down]);
        if (round + 1).is_multiple_of(rounds.div_ceil(5)) {
            let mean = lengths.iter().sum::<usize>() as f32 / lengths.len() as f32;
            eprintln!("Round {}: {mean:.1} moves", round + 1);
            lengths.clear();
        }
    }
    weights
}
