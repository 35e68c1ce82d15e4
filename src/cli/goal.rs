//! `quinze goal` prints the solved position.

use engine::Registry;

use super::options::{self, SizeOption, TypeOption};
use super::{Answer, Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game_type: TypeOption,
    #[command(flatten)]
    size: SizeOption,
    #[arg(long, value_name = "N", help = tr!("The missing number, instead of the last"))]
    missing: Option<String>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let game_type = self.game_type.get(registry)?;
        let size = self.size.get()?;
        let goal = options::goal(game_type, size, self.missing.as_deref())?;
        output.line(goal.board())?;
        Ok(Answer::Done)
    }
}
