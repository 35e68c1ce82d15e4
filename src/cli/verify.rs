use engine::{Board, RecordingError, Registry, notation};
use serde::Serialize;

use super::options::{self, GoalOptions};
use super::{Answer, Failure, Output, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    goal: GoalOptions,
    #[arg(help = options::position_help())]
    position: String,
    #[arg(help = tr!("The way the tiles go, such as R2ULD"))]
    moves: String,
    #[arg(long, help = options::json_help())]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    solved: bool,
    moves: usize,
    pushes: usize,
    /// Where the moves lead.
    position: String,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let choice = self.goal.get(registry)?;
        let mut board: Board = self.position.parse()?;
        let moves = notation::parse_moves(&self.moves)?;
        board.play(moves.iter().copied()).map_err(RecordingError::ImpossibleMove)?;
        let goal = choice.of(&board)?;
        if !goal.is_reachable_from(&board) {
            output::warn(&choice.out_of_reach(&board, registry));
        }
        let report = Report {
            solved: *goal.board() == board,
            moves: moves.len(),
            pushes: notation::count_pushes(&moves),
            position: board.to_string(),
        };
        if self.json {
            output.json(&report)?;
        } else if report.solved {
            output.line(tr!(
                "Solved. Moves: {moves}, pushes: {pushes}",
                moves = report.moves,
                pushes = report.pushes
            ))?;
        } else {
            output.line(tr!(
                "Not solved. The moves lead to {position}",
                position = report.position
            ))?;
        }
        Ok(if report.solved { Answer::Done } else { Answer::No })
    }
}
