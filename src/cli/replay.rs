use engine::{Registry, msg};

use super::{Answer, Failure, Output};

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, _registry: &Registry, _output: &mut Output) -> Result<Answer, Failure> {
        Err(msg!("This command is not built yet").into())
    }
}
