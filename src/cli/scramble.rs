use std::collections::HashMap;
use std::collections::hash_map::Entry;

use engine::{Goal, Registry};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use solver::puzzles::Dealer;

use super::options::{self, SizeOption, TypeOption};
use super::{Answer, Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game_type: TypeOption,
    #[command(flatten)]
    size: SizeOption,
    #[arg(long, value_name = "N|random", help = tr!("The missing number, instead of the last"))]
    missing: Option<String>,
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..),
        help = tr!("Positions that take exactly this many moves"),
    )]
    optimum: Option<u32>,
    #[arg(long, value_name = "N", default_value_t = 1, help = tr!("How many positions to print"))]
    count: u64,
    #[arg(long, value_name = "N", help = tr!("The same seed gives the same positions"))]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let game_type = self.game_type.get(registry)?;
        let size = self.size.get()?;
        let fixed_goal = match self.missing.as_deref() {
            Some("random") => None,
            missing => Some(options::goal(game_type, size, missing)?),
        };
        let mut rng = self.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64);
        // Making a dealer can take a search, so each missing tile gets only one.
        let mut dealers = HashMap::new();

        for _ in 0..self.count {
            let goal = match &fixed_goal {
                Some(goal) => goal.clone(),
                None => Goal::with_random_missing(game_type, size, &mut rng),
            };
            let Some(optimum) = self.optimum else {
                output.line(goal.shuffle(&mut rng))?;
                continue;
            };

            let dealer = match dealers.entry(goal.board().missing_number()) {
                Entry::Occupied(made) => made.into_mut(),
                Entry::Vacant(place) => place.insert(Dealer::new(goal, optimum)?),
            };
            output.line(dealer.deal(rng.random()))?;
        }
        Ok(Answer::Done)
    }
}
