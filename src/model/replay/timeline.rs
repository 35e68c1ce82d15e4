//! The moves of all puzzles of a solve in one row. A moment is a number of moves made.

use std::ops::Range;

use engine::link::{self, Puzzle, Replay};
use engine::{
    Board, Direction, DisplayRef, GameTypeRef, Goal, Marks, Message, Millis, Mode, Numbers,
    Recording, RecordingError, Size, Solve, TimedMove, nmsg,
};

/// The time that a move without a time of its own is given, slow enough to follow.
const STEADY_PACE: Millis = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    pub mode: Mode,
    pub display: DisplayRef,
    pub marks: Marks,
    /// The name of the picture that was on the tiles.
    pub picture: Option<String>,
    /// The puzzles with their own times, as a link holds them.
    replay: Replay,
    /// If not, the moves are played at a steady pace, and no time is shown.
    is_timed: bool,
    /// The same puzzles, on the clock by which they are played.
    puzzles: Vec<Recording>,
    /// The moment at which each puzzle comes on the board.
    starts: Vec<usize>,
    moves: Vec<TimedMove>,
}

impl Timeline {
    /// `None` if the solve's moves were not kept.
    pub fn of_solve(solve: &Solve) -> Option<Self> {
        let category = solve.category;
        let replay = Replay::new(category.game_type, Puzzle::list(solve), 1)?;
        Some(Self {
            mode: category.mode,
            display: category.display,
            marks: solve.marks,
            picture: solve.picture_name.clone(),
            ..Self::new(replay, category.mode.is_timed())
        })
    }

    pub fn of_link(replay: Replay) -> Self {
        let mode = if replay.is_blindfold() { Mode::BLINDFOLD } else { Mode::EASY };
        let is_timed = replay.time() > 0;
        Self { mode, ..Self::new(replay, is_timed) }
    }

    /// Moves that have no times, such as a solution.
    pub fn steady(
        game_type: GameTypeRef,
        start: Board,
        moves: &[Direction],
    ) -> Result<Self, RecordingError> {
        let duration = moves.len().saturating_sub(1) as Millis * STEADY_PACE;
        let puzzle = Puzzle::new(Recording::evenly_timed(start, moves, duration)?, 0);
        Ok(Self::new(Replay::single(game_type, puzzle), false))
    }

    fn new(replay: Replay, is_timed: bool) -> Self {
        let puzzles = replay.on_one_clock();
        let mut starts = Vec::new();
        let mut moves: Vec<TimedMove> = Vec::new();
        for puzzle in &puzzles {
            starts.push(moves.len());
            moves.extend(puzzle.moves());
        }

        if !is_timed {
            for (index, step) in moves.iter_mut().enumerate() {
                step.at = index as Millis * STEADY_PACE;
            }
        }

        Self {
            mode: Mode::EASY,
            display: &Numbers,
            marks: Marks::default(),
            picture: None,
            replay,
            is_timed,
            puzzles,
            starts,
            moves,
        }
    }

    pub fn game_type(&self) -> GameTypeRef {
        self.replay.game_type()
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    /// There is at least one.
    pub fn puzzles(&self) -> &[Recording] {
        &self.puzzles
    }

    pub fn moves(&self) -> &[TimedMove] {
        &self.moves
    }

    /// The size that every puzzle fits into.
    pub fn frame(&self) -> Size {
        let sizes = self.puzzles.iter().map(|puzzle| puzzle.start().size());
        sizes.reduce(Size::max_sides).unwrap_or_default()
    }

    /// The last moment.
    pub fn end(&self) -> usize {
        self.moves.len()
    }

    /// The clock's reading when `moment` began.
    pub fn time_at(&self, moment: usize) -> Millis {
        self.moves[..moment.min(self.end())].last().map_or(0, |step| step.at)
    }

    pub fn moment_at(&self, time: Millis) -> usize {
        self.moves.partition_point(|step| step.at <= time)
    }

    /// The index of the puzzle on the board. As in the game, the move that solves one puzzle brings
    /// the next.
    pub fn index_at(&self, moment: usize) -> usize {
        self.starts.partition_point(|&start| start <= moment) - 1
    }

    /// The indices of the moves of the puzzle at `index`.
    pub fn moves_of(&self, index: usize) -> Range<usize> {
        let start = self.starts[index];
        start..start + self.puzzles[index].moves().len()
    }

    /// The puzzle on the board, and the indices of its moves.
    pub fn puzzle_at(&self, moment: usize) -> (&Recording, Range<usize>) {
        let index = self.index_at(moment);
        (&self.puzzles[index], self.moves_of(index))
    }

    pub fn position_at(&self, moment: usize) -> Board {
        let (puzzle, moves) = self.puzzle_at(moment);
        puzzle.position_after(moment - moves.start)
    }

    /// The shuffle of the puzzle on the board.
    pub fn start_at(&self, moment: usize) -> &Board {
        self.puzzles[self.index_at(moment)].start()
    }

    pub fn goal_at(&self, moment: usize) -> Goal {
        Goal::of(self.game_type(), self.start_at(moment))
    }

    pub fn is_solved(&self) -> bool {
        self.position_at(self.end()) == *self.goal_at(self.end()).board()
    }

    /// The position at `moment` or, at the end of a solve, the shuffle that it came from.
    pub fn position_to_copy(&self, moment: usize) -> String {
        if moment == self.end() && self.is_solved() {
            self.start_at(moment).to_string()
        } else {
            self.position_at(moment).to_string()
        }
    }

    pub fn solution_at(&self, moment: usize) -> String {
        self.puzzles[self.index_at(moment)].solution()
    }

    /// How many puzzles or solves there are, unless there is only one.
    pub fn series(&self) -> Option<Message> {
        let puzzles = self.puzzles.len();
        if self.replay.average().is_some() {
            let solves = self.replay.solves().len();
            Some(nmsg!("Average of {n} solve", "Average of {n} solves", solves))
        } else if puzzles > 1 {
            Some(nmsg!("{n} puzzle", "{n} puzzles", puzzles))
        } else {
            None
        }
    }

    /// A link to all the puzzles.
    pub fn link(&self) -> String {
        link::write(&self.replay)
    }

    /// A link to the puzzle that is on the board at `moment`.
    pub fn link_at(&self, moment: usize) -> String {
        let puzzle = self.replay.puzzles()[self.index_at(moment)].clone();
        link::write(&Replay::single(self.game_type(), puzzle))
    }
}
