//! One puzzle as it was played: a start position plus timed moves.

use serde::{Deserialize, Serialize};

use crate::notation::{MAX_MOVES, MovesError, PositionError, format_moves, parse_moves_up_to};
use crate::{Board, Direction, Explain, Message, Millis, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    pub direction: Direction,
    /// The game clock's reading, which runs on through all puzzles of a challenge.
    pub at: Millis,
}

/// Its moves are all possible, and their times never decrease.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Recording {
    start: Board,
    pub(crate) moves: Vec<TimedMove>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum RecordingError {
    Position(#[from] PositionError),
    Moves(#[from] MovesError),
    /// The move at this index, counted from 0, has no tile to slide.
    ImpossibleMove(usize),
    TimeCount {
        moves: usize,
        times: usize,
    },
    /// The move at this index, counted from 0, is timed before the one that precedes it.
    TimeRunsBack(usize),
}

impl Explain for RecordingError {
    fn message(&self) -> Message {
        match self {
            Self::Position(error) => error.message(),
            Self::Moves(error) => error.message(),
            Self::ImpossibleMove(index) => {
                msg!("Move {index} is impossible: no tile can slide that way", index = index + 1)
            }
            Self::TimeCount { moves, times } => msg!(
                "Moves and times do not match (moves: {moves}, times: {times})",
                moves = moves,
                times = times
            ),
            Self::TimeRunsBack(index) => {
                msg!("Move {index} is timed earlier than the move before it", index = index + 1)
            }
        }
    }
}

impl Recording {
    pub fn new(
        start: Board,
        moves: &[Direction],
        times: &[Millis],
    ) -> Result<Self, RecordingError> {
        if moves.len() != times.len() {
            return Err(RecordingError::TimeCount { moves: moves.len(), times: times.len() });
        }
        if let Some(index) = times.windows(2).position(|pair| pair[1] < pair[0]) {
            return Err(RecordingError::TimeRunsBack(index + 1));
        }
        start.clone().play(moves.iter().copied()).map_err(RecordingError::ImpossibleMove)?;
        let moves = moves.iter().zip(times).map(|(&direction, &at)| TimedMove { direction, at });
        Ok(Self { start, moves: moves.collect() })
    }

    /// A position on which nothing has been played.
    pub fn unplayed(start: Board) -> Self {
        Self { start, moves: Vec::new() }
    }

    /// Moves whose single times are unknown, spread evenly over `duration`.
    pub fn evenly_timed(
        start: Board,
        moves: &[Direction],
        duration: Millis,
    ) -> Result<Self, RecordingError> {
        let intervals = moves.len().saturating_sub(1).max(1) as u128;
        let times: Vec<Millis> = (0..moves.len() as u128)
            .map(|index| (u128::from(duration) * index / intervals) as Millis)
            .collect();
        Self::new(start, moves, &times)
    }

    pub fn start(&self) -> &Board {
        &self.start
    }

    pub fn moves(&self) -> &[TimedMove] {
        &self.moves
    }

    pub fn directions(&self) -> Vec<Direction> {
        self.moves.iter().map(|step| step.direction).collect()
    }

    pub fn times(&self) -> Vec<Millis> {
        self.moves.iter().map(|step| step.at).collect()
    }

    /// The moves in notation.
    pub fn solution(&self) -> String {
        format_moves(&self.directions())
    }

    /// The time of the last move.
    pub fn end_time(&self) -> Millis {
        self.moves.last().map_or(0, |step| step.at)
    }

    /// The position after the first `count` moves.
    pub fn position_after(&self, count: usize) -> Board {
        let mut board = self.start.clone();
        for step in self.moves.iter().take(count) {
            board.slide(step.direction);
        }
        board
    }

    /// The position after all moves.
    pub fn end(&self) -> Board {
        self.position_after(self.moves.len())
    }
}

/// The form in saves and backups.
#[derive(Serialize, Deserialize)]
struct Written {
    position: String,
    solution: String,
    move_times_ms: Vec<Millis>,
}

impl From<Recording> for Written {
    fn from(recording: Recording) -> Self {
        Self {
            position: recording.start.to_string(),
            solution: recording.solution(),
            move_times_ms: recording.times(),
        }
    }
}

impl TryFrom<Written> for Recording {
    type Error = RecordingError;

    fn try_from(written: Written) -> Result<Self, RecordingError> {
        // A game can be longer than a list that is typed or pasted. Each of its moves has a time, so
        // a short file still cannot ask for much memory.
        let most = MAX_MOVES.max(written.move_times_ms.len());
        let moves = parse_moves_up_to(&written.solution, most)?;
        Self::new(written.position.parse()?, &moves, &written.move_times_ms)
    }
}
