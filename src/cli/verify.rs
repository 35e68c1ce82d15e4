use engine::notation::{self, Mover};
use engine::{Board, Explain, Goal, Message, RecordingError, Registry, msg};
use serde::Serialize;

use super::options::{self, GoalOptions, MoverOption};
use super::{Answer, Failure, Output, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    goal: GoalOptions,
    #[command(flatten)]
    mover: MoverOption,
    #[arg(allow_hyphen_values = true, help = options::position_help())]
    position: String,
    #[arg(help = tr!("The way the tiles go, such as R2ULD, or the numbers of the tiles to push"))]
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
        let start: Board = self.position.parse()?;
        let moves = notation::parse_moves_on(&start, &self.moves, self.mover.get())?;
        let goal = choice.of(&start)?;

        let mut board = start.clone();
        if let Err(index) = board.play(moves.iter().copied()) {
            let impossible = RecordingError::ImpossibleMove(index).message();
            let Some(advice) = self.other_reading(start, &goal) else {
                return Err(Failure::Error(impossible));
            };
            let both = msg!("{reason}. {advice}").nest("reason", impossible).nest("advice", advice);
            return Err(Failure::Error(both));
        }

        if board != *goal.board()
            && let Some(advice) = self.other_reading(start, &goal)
        {
            output::warn(&advice);
        }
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

    /// Says so if the moves would solve the position with `--gap-moves` the other way round.
    fn other_reading(&self, mut board: Board, goal: &Goal) -> Option<Message> {
        let other = self.mover.get().other();
        let moves = notation::parse_moves_on(&board, &self.moves, other).ok()?;
        board.play(moves).ok()?;
        if board != *goal.board() {
            return None;
        }
        Some(match other {
            Mover::Gap => {
                msg!("These moves solve the position as the gap’s moves; add --gap-moves")
            }
            Mover::Tiles => {
                msg!("These moves solve the position as the tiles’ moves; leave out --gap-moves")
            }
        })
    }
}
