//! What to do with pasted text.

use engine::link::{self, Shared};
use engine::{
    Board, Direction, Explain, Game, GameTypeRef, Goal, GoalError, Message, RecordingError,
    Registry, Size, msg,
};

use super::Timeline;

#[derive(Debug, PartialEq, Eq)]
pub enum Pasted {
    Play(GameTypeRef, Board),
    Watch(Timeline),
}

/// The game on the board, which settles what the text leaves open.
pub struct Context {
    pub registry: Registry,
    pub game_type: GameTypeRef,
    pub size: Size,
    /// Positions that the player may have copied to have them solved elsewhere.
    pub positions: Vec<Board>,
}

impl Context {
    pub fn of(game: &Game, registry: &Registry) -> Self {
        let start = game.puzzles()[game.current_puzzle()].start();
        Self {
            registry: registry.clone(),
            game_type: game.setup().game_type,
            size: game.board().size(),
            positions: vec![start.clone(), game.board().clone()],
        }
    }

    pub fn interpret(&self, text: &str) -> Result<Pasted, Message> {
        match link::read_text(text, &self.registry).map_err(|error| error.message())? {
            Shared::Position(position) => self.play(position),
            Shared::Link(replay) => Ok(Pasted::Watch(Timeline::of_link(replay))),
            Shared::Solution(start, moves) => {
                self.watch(start, &moves).map_err(|error| error.message())
            }
            Shared::Moves(moves) => {
                let start = self.start_of(&moves).ok_or_else(|| {
                    msg!("These moves solve no board; copy their position with them")
                })?;
                self.watch(start, &moves).map_err(|error| error.message())
            }
        }
    }

    /// The current type if that can solve the position, or else the only type that can.
    fn play(&self, position: Board) -> Result<Pasted, Message> {
        let fits = |game_type: &GameTypeRef| Goal::reachable_from(*game_type, &position).is_ok();
        let fitting: Vec<_> = self.registry.game_types().iter().copied().filter(fits).collect();
        let game_type = match fitting[..] {
            [only] => only,
            [_, _, ..] if !fits(&self.game_type) => {
                return Err(msg!("This position belongs to another game type; choose that first"));
            }
            _ => self.game_type,
        };
        match Goal::reachable_from(game_type, &position) {
            Ok(goal) if *goal.board() == position => Err(GoalError::AlreadySolved.message()),
            Ok(_) => Ok(Pasted::Play(game_type, position)),
            Err(error) => Err(error.message()),
        }
    }

    fn watch(&self, start: Board, moves: &[Direction]) -> Result<Pasted, RecordingError> {
        let mut end = start.clone();
        end.play(moves.iter().copied()).map_err(RecordingError::ImpossibleMove)?;
        Timeline::steady(link::type_of(&end, &self.registry), start, moves).map(Pasted::Watch)
    }

    /// A known position that `moves` solve, or else what undoing them from a goal gives.
    fn start_of(&self, moves: &[Direction]) -> Option<Board> {
        let known = self.positions.iter().find(|&position| {
            link::start_of(&Goal::of(self.game_type, position), moves).as_ref() == Ok(position)
        });
        known.cloned().or_else(|| {
            let types = || [self.game_type].into_iter().chain(self.registry.game_types().to_vec());
            (extent(moves).into_iter().chain([self.size]))
                .flat_map(|size| types().map(move |game_type| Goal::new(game_type, size)))
                .find_map(|goal| link::start_of(&goal, moves).ok())
        })
    }
}

/// The size of the rectangle that the gap travels. Solving a shuffle takes it to every edge.
fn extent(moves: &[Direction]) -> Option<Size> {
    let span = |axis: fn((i32, i32)) -> i32| {
        let (mut at, mut low, mut high) = (0, 0, 0);
        for direction in moves {
            at += axis(direction.delta());
            (low, high) = (at.min(low), at.max(high));
        }
        high.abs_diff(low) as usize + 1
    };
    Size::new(span(|(_, columns)| columns), span(|(rows, _)| rows)).ok()
}
