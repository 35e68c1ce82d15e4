//! The moves of all puzzles of a solve in one row. A moment is a number of moves made.

use std::ops::Range;

use engine::link::{self, Puzzle, Replay};
use engine::{
    Board, Direction, GameTypeRef, Goal, Message, Millis, Mode, Recording, RecordingError, Size,
    Solve, TimedMove, nmsg,
};

/// The time that a move without a time of its own is given, slow enough to follow.
const STEADY_PACE: Millis = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    pub game_type: GameTypeRef,
    pub mode: Mode,
    pub display: engine::DisplayRef,
    /// What the solve took; `None` if the moves are played at a steady pace.
    pub time: Option<Millis>,
    /// The name of the picture that was on the tiles.
    pub picture: Option<String>,
    /// Never empty.
    puzzles: Vec<Recording>,
    moves: Vec<TimedMove>,
    /// What a pasted link held, which also knows the solves of an average and their times.
    shared: Option<Replay>,
}

impl Timeline {
    /// `None` if the solve's moves were not kept.
    pub fn of_solve(solve: &Solve) -> Option<Self> {
        let (game_type, mode) = (solve.category.game_type, solve.category.mode);
        let first = solve.puzzles.first()?;
        let timeline = if mode.is_timed() {
            Self::new(game_type, mode, Some(solve.time), solve.puzzles.clone())
        } else {
            Self::steady(game_type, first.start().clone(), &first.directions()).ok()?
        };
        Some(Self {
            mode,
            display: solve.category.display,
            picture: solve.picture_name.clone(),
            ..timeline
        })
    }

    pub fn of_link(replay: Replay) -> Self {
        let (game_type, time, first) =
            (replay.game_type(), replay.time(), &replay.first().recording);
        let untimed = (time == 0 && replay.puzzles().len() == 1)
            .then(|| Self::steady(game_type, first.start().clone(), &first.directions()));
        let timeline = (untimed.and_then(Result::ok))
            .unwrap_or_else(|| Self::new(game_type, Mode::EASY, Some(time), replay.on_one_clock()));
        Self { shared: Some(replay), ..timeline }
    }

    pub fn steady(
        game_type: GameTypeRef,
        start: Board,
        moves: &[Direction],
    ) -> Result<Self, RecordingError> {
        let duration = moves.len().saturating_sub(1) as Millis * STEADY_PACE;
        Ok(Self::new(
            game_type,
            Mode::EASY,
            None,
            vec![Recording::evenly_timed(start, moves, duration)?],
        ))
    }

    fn new(
        game_type: GameTypeRef,
        mode: Mode,
        time: Option<Millis>,
        puzzles: Vec<Recording>,
    ) -> Self {
        let moves = puzzles.iter().flat_map(Recording::moves).copied().collect();
        Self {
            game_type,
            mode,
            display: &engine::Numbers,
            time,
            picture: None,
            puzzles,
            moves,
            shared: None,
        }
    }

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

    /// The puzzle on the board, and the indices of its moves. As in the game, the move that solves
    /// one puzzle brings the next.
    pub fn puzzle_at(&self, moment: usize) -> (&Recording, Range<usize>) {
        let mut found = (&self.puzzles[0], 0..0);
        for puzzle in &self.puzzles {
            found = (puzzle, found.1.end..found.1.end + puzzle.moves().len());
            if moment < found.1.end {
                break;
            }
        }
        found
    }

    pub fn position_at(&self, moment: usize) -> Board {
        let (puzzle, moves) = self.puzzle_at(moment);
        puzzle.position_after(moment - moves.start)
    }

    pub fn goal_at(&self, moment: usize) -> Goal {
        Goal::of(self.game_type, self.puzzle_at(moment).0.start())
    }

    pub fn is_solved(&self) -> bool {
        self.position_at(self.end()) == *self.goal_at(self.end()).board()
    }

    /// The position at `moment` or, at the end of a solve, the shuffle that it came from.
    pub fn position_to_copy(&self, moment: usize) -> String {
        if moment == self.end() && self.is_solved() {
            self.puzzle_at(moment).0.start().to_string()
        } else {
            self.position_at(moment).to_string()
        }
    }

    pub fn solution_at(&self, moment: usize) -> String {
        self.puzzle_at(moment).0.solution()
    }

    /// What kind of series a link holds. A game's mode says that of its own puzzles.
    pub fn series(&self) -> Option<Message> {
        let shared = self.shared.as_ref()?;
        match (shared.solves().len(), shared.puzzles().len()) {
            (_, 1) => None,
            (1, puzzles) => Some(nmsg!("{n} puzzle", "{n} puzzles", puzzles)),
            (solves, _) => Some(nmsg!("Average of {n} solve", "Average of {n} solves", solves)),
        }
    }

    /// A link to all the puzzles.
    pub fn link(&self) -> String {
        let own = || Replay::new(self.game_type, Puzzle::list(&self.puzzles, self.time?), 1);
        self.shared.clone().or_else(own).map_or_else(|| self.link_at(0), |all| link::write(&all))
    }

    /// A link to the puzzle that is on the board at `moment`.
    pub fn link_at(&self, moment: usize) -> String {
        let (puzzle, moves) = self.puzzle_at(moment);
        let puzzle = Puzzle::new(puzzle.clone(), self.time_at(moves.start));
        link::write(&Replay::single(self.game_type, puzzle))
    }
}
