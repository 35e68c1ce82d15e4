//! What a link holds: one solve, or the solves of an average, of one puzzle or several each.

use crate::average::{self, Figures, Sample, Trim};
use crate::{Board, Classic, Direction, GameTypeRef, Goal, Millis, Recording, Registry, Solve};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its moves are timed from this puzzle's start. They are possible, but need not solve it.
    pub recording: Recording,
    /// In a blindfold solve, this runs on after the last move, until the player checks the board.
    pub time: Millis,
    /// The part of `time` that went on memorising, if the solve was blindfold.
    pub memo: Option<Millis>,
}

impl Puzzle {
    /// A puzzle that came on the board when the clock of `recording` read `begun`.
    pub fn new(recording: Recording, begun: Millis) -> Self {
        let recording = timed_from(recording, begun);
        Self { time: recording.end_time(), recording, memo: None }
    }

    /// The puzzles of `solve`, whose times add up to its time.
    pub fn list(solve: &Solve) -> Vec<Self> {
        let mut begun = 0;
        let mut puzzles = Vec::new();
        for recording in &solve.puzzles {
            puzzles.push(Self::new(recording.clone(), begun));
            begun = begun.max(recording.end_time());
        }

        if let Some(first) = puzzles.first_mut() {
            first.memo = solve.memo_time;
        }
        if let Some(last) = puzzles.last_mut() {
            last.time += solve.time.saturating_sub(begun);
        }
        puzzles
    }

    pub fn sample(&self) -> Sample {
        total(std::slice::from_ref(self))
    }

    /// The recording on a clock that starts when memorising ends.
    pub fn without_memo(&self) -> Recording {
        timed_from(self.recording.clone(), self.memo.unwrap_or(0))
    }
}

fn timed_from(mut recording: Recording, begun: Millis) -> Recording {
    for step in &mut recording.moves {
        step.at = step.at.saturating_sub(begun);
    }
    recording
}

fn total(puzzles: &[Puzzle]) -> Sample {
    let moves: usize = puzzles.iter().map(|puzzle| puzzle.recording.moves().len()).sum();
    Sample {
        time: puzzles.iter().map(|puzzle| puzzle.time).sum(),
        memo: puzzles.iter().filter_map(|puzzle| puzzle.memo).sum(),
        moves: Some(moves as u32),
        ..Sample::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    game_type: GameTypeRef,
    /// Never empty.
    puzzles: Vec<Puzzle>,
    /// The number of solves, which divides the number of puzzles.
    solves: usize,
}

impl Replay {
    /// `None` unless each of the `solves` gets the same number of `puzzles`, and at least one.
    pub fn new(game_type: GameTypeRef, puzzles: Vec<Puzzle>, solves: usize) -> Option<Self> {
        if puzzles.is_empty() || !puzzles.len().is_multiple_of(solves) {
            return None;
        }
        Some(Self { game_type, puzzles, solves })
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
        if !solves.iter().all(fits) {
            return None;
        }

        let puzzles = solves.iter().flat_map(Puzzle::list).collect();
        Self::new(first.category.game_type, puzzles, solves.len())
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

    pub fn is_blindfold(&self) -> bool {
        self.first().memo.is_some()
    }

    /// The time, memo time and moves of all puzzles together.
    pub fn total(&self) -> Sample {
        total(&self.puzzles)
    }

    /// The time of all puzzles together.
    pub fn time(&self) -> Millis {
        self.total().time
    }

    /// The average of the solves without the best and the worst, as slidysim counts it for any
    /// number of them. `None` with fewer than three.
    pub fn average(&self) -> Option<Figures> {
        let samples: Vec<Sample> = self.solves().map(total).collect();
        average::average(&samples, Trim::One)?.figures()
    }

    /// The puzzles as a game records them: each begins with the last move of the one before.
    pub fn on_one_clock(&self) -> Vec<Recording> {
        let mut begun = 0;
        let mut recordings = Vec::new();
        for puzzle in &self.puzzles {
            let mut recording = puzzle.recording.clone();
            for step in &mut recording.moves {
                step.at += begun;
            }
            recordings.push(recording);
            begun += puzzle.recording.end_time();
        }
        recordings
    }

    /// If the moves leave a puzzle unsolved, the position in which they leave the first such.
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
    // `max_by_key` takes the last of equals, and the first type should win a tie.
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
