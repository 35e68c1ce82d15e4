//! What a link holds: one solve, or the solves of an average, of one puzzle or several each.

use crate::{Board, Classic, Direction, GameTypeRef, Goal, Millis, Recording, Registry, Solve};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its moves are timed from this puzzle's start. They are possible, but need not solve it.
    pub recording: Recording,
    /// Later than the last move if the solve was blind.
    pub time: Millis,
}

impl Puzzle {
    /// A puzzle that came on the board when the clock of `recording` read `begun`.
    pub fn new(mut recording: Recording, begun: Millis) -> Self {
        for step in &mut recording.moves {
            step.at = step.at.saturating_sub(begun);
        }
        Self { time: recording.end_time(), recording }
    }

    /// The puzzles of a solve that took `time` in all.
    pub fn list(recordings: &[Recording], time: Millis) -> Vec<Self> {
        let mut begun = 0;
        let mut puzzles = Vec::new();
        for recording in recordings {
            puzzles.push(Self::new(recording.clone(), begun));
            begun = begun.max(recording.end_time());
        }
        if let Some(last) = puzzles.last_mut() {
            last.time += time.saturating_sub(begun);
        }
        puzzles
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    game_type: GameTypeRef,
    /// Never empty.
    puzzles: Vec<Puzzle>,
    /// It divides the number of puzzles.
    solves: usize,
}

impl Replay {
    /// `None` unless each of the `solves` gets the same number of `puzzles`, and at least one.
    pub fn new(game_type: GameTypeRef, puzzles: Vec<Puzzle>, solves: usize) -> Option<Self> {
        let is_even = !puzzles.is_empty() && puzzles.len().checked_rem(solves) == Some(0);
        is_even.then_some(Self { game_type, puzzles, solves })
    }

    pub fn single(game_type: GameTypeRef, puzzle: Puzzle) -> Self {
        Self { game_type, puzzles: vec![puzzle], solves: 1 }
    }

    /// One solve, or those of an average in the order of play. `None` if they are not of one
    /// category, or one of them is a DNF, which a link cannot tell, or has no moves kept.
    pub fn of_solves(solves: &[Solve]) -> Option<Self> {
        let first = solves.first()?;
        let fits = |solve: &Solve| {
            solve.category == first.category
                && solve.puzzles.len() == first.puzzles.len()
                && !solve.dnf
        };
        let puzzles = solves.iter().flat_map(|solve| Puzzle::list(&solve.puzzles, solve.time));
        Self::new(first.category.game_type, puzzles.collect(), solves.len())
            .filter(|_| solves.iter().all(fits))
    }

    pub fn game_type(&self) -> GameTypeRef {
        self.game_type
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn first(&self) -> &Puzzle {
        &self.puzzles[0]
    }

    /// The puzzles of each solve. There are several solves in an average.
    pub fn solves(&self) -> impl ExactSizeIterator<Item = &[Puzzle]> {
        self.puzzles.chunks(self.puzzles.len() / self.solves)
    }

    /// The total of all puzzles.
    pub fn time(&self) -> Millis {
        self.puzzles.iter().map(|puzzle| puzzle.time).sum()
    }

    /// The total of all puzzles.
    pub fn moves(&self) -> usize {
        self.puzzles.iter().map(|puzzle| puzzle.recording.moves().len()).sum()
    }

    /// The puzzles as a game records them: each begins with the last move of the one before.
    pub fn on_one_clock(&self) -> Vec<Recording> {
        let mut begun = 0;
        let shifted = self.puzzles.iter().map(|puzzle| {
            let mut recording = puzzle.recording.clone();
            recording.moves.iter_mut().for_each(|step| step.at += begun);
            begun += puzzle.recording.end_time();
            recording
        });
        shifted.collect()
    }

    /// Where the moves of the first puzzle that they do not solve lead.
    pub fn unsolved_end(&self) -> Option<Board> {
        let mut ends = self.puzzles.iter().map(|puzzle| puzzle.recording.end());
        ends.find(|end| Goal::of(self.game_type, end).board() != end)
    }
}

/// The type whose goal is `end`; failing that, the one within reach that has most tiles in place.
pub fn type_of(end: &Board, registry: &Registry) -> GameTypeRef {
    let closeness = |game_type: &GameTypeRef| {
        let goal = Goal::of(*game_type, end);
        let in_place = end.tiles().filter(|&(cell, tile)| goal.home(tile) == cell).count();
        (goal.is_reachable_from(end), in_place)
    };
    // Reversed, because the last of equals wins.
    registry.game_types().iter().copied().rev().max_by_key(closeness).unwrap_or(&Classic)
}

/// The position from which `moves` lead to `goal`. The error is the index of an impossible move.
pub fn start_of(goal: &Goal, moves: &[Direction]) -> Result<Board, usize> {
    let mut board = goal.board().clone();
    match board.play(moves.iter().rev().map(|direction| direction.opposite())) {
        Ok(()) => Ok(board),
        Err(undone) => Err(moves.len() - 1 - undone),
    }
}
