use engine::{Goal, Registry};
use rand::SeedableRng;
use rand::rngs::StdRng;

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
    #[arg(long, value_name = "N", default_value_t = 1, help = tr!("How many positions to print"))]
    count: u64,
    #[arg(long, value_name = "N", help = tr!("The same seed gives the same positions"))]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let (game_type, size) = (self.game_type.get(registry)?, self.size.get()?);
        let fixed_goal = match self.missing.as_deref() {
            Some("random") => None,
            missing => Some(options::goal(game_type, size, missing)?),
        };
        let mut rng = self.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64);
        for _ in 0..self.count {
            output.line(match &fixed_goal {
                Some(goal) => goal.shuffle(&mut rng),
                None => Goal::with_random_missing(game_type, size, &mut rng).shuffle(&mut rng),
            })?;
        }
        Ok(Answer::Done)
    }
}
