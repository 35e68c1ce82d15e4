//! A game in progress.

mod save;
mod setup;

use std::iter;
use std::sync::Arc;

use chrono::NaiveDate;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
pub use save::SaveError;
pub use setup::{Missing, Setup};

use crate::clock::Clock;
use crate::{
    Act, Aid, Blank, Board, Device, DisplayRef, Ending, GameTypeRef, Goal, GoalError, Marks,
    Millis, Mode, Numbers, Push, Recording, Sight, Situation, Size, Solve, Tile, TimedMove,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Shuffled, and waiting for the first move.
    #[default]
    Ready,
    Running,
    /// The tiles are hidden. The clock stands, unless the game was only [covered](Game::cover).
    Paused,
    Solved,
    Lost,
}

impl Phase {
    /// Whether the tiles can be moved.
    pub fn takes_moves(self) -> bool {
        matches!(self, Self::Ready | Self::Running)
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Solved | Self::Lost)
    }
}

/// What came of a push or a Check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Refused,
    Moved(Push),
    /// One puzzle of a challenge is done, and the next is on the board.
    NextPuzzle,
    Solved,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    /// The sizes of all puzzles. They are shared, because each save copies the game.
    sizes: Arc<[Size]>,
    /// Those that have been dealt, and at least one. Those after `current` have no moves yet.
    puzzles: Vec<Recording>,
    later_deals: LaterDeals,
    current: usize,
    board: Board,
    goal: Goal,
    /// The tiles that have to be home, in a game that does not ask for all of them.
    wanted_tiles: Option<Vec<Tile>>,
    undoable: Vec<Push>,
    clock: Clock,
    phase: Phase,
    marks: Marks,
    peeking: bool,
    /// What the player is using now.
    device: Option<Device>,
    /// The pushes made with each of [`Device::ALL`].
    pushes_by_device: [u32; Device::ALL.len()],
}

/// What decides the puzzles of a run that are dealt only when they are reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct LaterDeals {
    seed: u64,
    day: i64,
}

impl Game {
    /// A shuffled game. `day` counts from 1970-01-01 and picks the daily puzzle.
    pub fn deal(setup: Setup, day: i64, rng: &mut impl Rng) -> Self {
        let first = setup.deal(setup.size, day, rng);
        Self::starting_with(setup, first, day, rng)
    }

    /// A practice game from a given position, whose size replaces the setup's.
    pub fn from_position(
        mut setup: Setup,
        position: Board,
        rng: &mut impl Rng,
    ) -> Result<Self, GoalError> {
        if *Goal::reachable_from(setup.game_type, &position)?.board() == position {
            return Err(GoalError::AlreadySolved);
        }
        setup.size = position.size();
        let mut game = Self::starting_with(setup, position, 0, rng);
        game.mark_practice();
        Ok(game)
    }

    /// A practice game without a clock, which is won as soon as `tiles` are home.
    pub fn for_tiles(
        game_type: GameTypeRef,
        position: Board,
        tiles: Vec<Tile>,
    ) -> Result<Self, GoalError> {
        Goal::reachable_from(game_type, &position)?;
        let setup =
            Setup { game_type, mode: Mode::PART, size: position.size(), ..Setup::default() };

        let mut game = Self::at_puzzle(setup, vec![Recording::unplayed(position)], 0);
        game.wanted_tiles = Some(tiles);
        game.mark_practice();
        if game.is_at_goal() {
            return Err(GoalError::AlreadySolved);
        }
        Ok(game)
    }

    /// The same shuffle from the start. It is practice once its clock has run.
    #[must_use]
    pub fn again(&self) -> Self {
        let starts = self.puzzles.iter().map(|puzzle| Recording::unplayed(puzzle.start().clone()));
        let mut game = Self::at_puzzle(self.setup.clone(), starts.collect(), 0);
        game.later_deals = self.later_deals;
        game.wanted_tiles = self.wanted_tiles.clone();
        game.marks.practice =
            self.marks.practice || self.phase != Phase::Ready || self.setup.mode.has_memo();
        game
    }

    fn starting_with(setup: Setup, first: Board, day: i64, rng: &mut impl Rng) -> Self {
        let mut game = Self::at_puzzle(setup, vec![Recording::unplayed(first)], 0);
        game.later_deals = LaterDeals { seed: rng.random(), day };
        game.marks.practice = game.setup.mode.is_practice();
        game
    }

    fn at_puzzle(setup: Setup, puzzles: Vec<Recording>, current: usize) -> Self {
        let board = puzzles[current].end();
        let random_missing = puzzles.iter().any(has_random_missing);
        Self {
            goal: Goal::of(setup.game_type, &board),
            sizes: setup.mode.sizes(setup.size).into(),
            setup,
            puzzles,
            later_deals: LaterDeals::default(),
            current,
            board,
            wanted_tiles: None,
            undoable: Vec::new(),
            clock: Clock::default(),
            phase: Phase::Ready,
            marks: Marks { random_missing, ..Marks::default() },
            peeking: false,
            device: None,
            pushes_by_device: Default::default(),
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// Whether the first move has been made, and the game has not ended.
    pub fn is_under_way(&self) -> bool {
        match self.phase {
            Phase::Running => true,
            // A game can be paused while it is being memorised, before its first move.
            Phase::Paused => !self.setup.mode.has_memo() || self.memo_time().is_some(),
            Phase::Ready | Phase::Solved | Phase::Lost => false,
        }
    }

    /// Whether the board has held `position` at any moment of the game.
    pub fn has_passed_through(&self, position: &Board) -> bool {
        self.puzzles.iter().any(|puzzle| passes_through(puzzle, position))
    }

    /// The day whose daily puzzle this is. Saves of version 1 do not tell.
    pub fn daily(&self) -> Option<NaiveDate> {
        if !self.setup.mode.is_dated() || self.later_deals == LaterDeals::default() {
            return None;
        }
        NaiveDate::from_epoch_days(self.later_deals.day.try_into().ok()?)
    }

    /// The number of puzzles in the whole run.
    pub fn puzzle_count(&self) -> usize {
        self.sizes.len()
    }

    /// The puzzles that have been dealt so far.
    pub fn puzzles(&self) -> &[Recording] {
        &self.puzzles
    }

    /// The index in [`Game::puzzles`] of the one on the board.
    pub fn current_puzzle(&self) -> usize {
        self.current
    }

    pub fn moves(&self) -> u32 {
        self.puzzles.iter().map(|puzzle| puzzle.moves().len() as u32).sum()
    }

    pub fn elapsed(&self, now: Millis) -> Millis {
        self.clock.elapsed(now)
    }

    pub fn is_clock_running(&self) -> bool {
        self.clock.is_running()
    }

    /// Whether the game comes from [`Game::for_tiles`], as a lesson's or a puzzle's does.
    pub fn is_exercise(&self) -> bool {
        self.wanted_tiles.is_some()
    }

    /// The clock's reading at the first move, in a mode that times the memorising.
    pub fn memo_time(&self) -> Option<Millis> {
        if !self.setup.mode.has_memo() {
            return None;
        }
        Some(self.puzzles[0].moves().first()?.at)
    }

    /// What the tiles show at this moment.
    pub fn display(&self) -> DisplayRef {
        let is_from_memory = self.setup.mode.rules().sight == Sight::UntilFirstMove;
        match self.phase {
            Phase::Paused => &Blank,
            Phase::Running if is_from_memory && !self.peeking => &Blank,
            Phase::Ready | Phase::Running => self.setup.display,
            Phase::Solved | Phase::Lost => &Numbers,
        }
    }

    /// Whether the tiles show anything at all.
    pub fn shows_tiles(&self) -> bool {
        !self.display().is_blank()
    }

    /// Whether the position may be given away, as by copying it. A peek does not allow that.
    pub fn tells_position(&self) -> bool {
        let is_peeking = self.peeking && self.phase == Phase::Running;
        self.display().is_usual() && !is_peeking
    }

    pub fn has(&self, aid: Aid) -> bool {
        self.setup.mode.rules().aids.contains(&aid)
    }

    /// Whether all the tiles that the game asks for are home.
    pub fn is_at_goal(&self) -> bool {
        match &self.wanted_tiles {
            Some(tiles) => {
                tiles.iter().all(|&tile| self.board.tile(self.goal.home(tile)) == Some(tile))
            }
            None => self.board == *self.goal.board(),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.phase == Phase::Running && !self.undoable.is_empty()
    }

    /// The result, once the game is over.
    pub fn solve(&self) -> Option<Solve> {
        if self.phase.is_over() { Some(self.result(0)) } else { None }
    }

    /// The DNF that giving the game up at `now` makes, if it is under way, timed and no practice.
    pub fn given_up(&self, now: Millis) -> Option<Solve> {
        if self.is_under_way() && self.ranks_by_time() { Some(self.result(now)) } else { None }
    }

    /// Whether the game is timed, and no practice.
    pub fn ranks_by_time(&self) -> bool {
        self.setup.mode.is_timed() && !self.marks.practice
    }

    fn most_used_device(&self) -> Option<Device> {
        let pushes = |device: &Device| self.pushes_by_device[*device as usize];
        Device::ALL.into_iter().filter(|device| pushes(device) > 0).max_by_key(pushes)
    }

    fn result(&self, now: Millis) -> Solve {
        Solve {
            category: self.setup.category(),
            time: self.clock.elapsed(now),
            moves: Some(self.moves()),
            memo_time: self.memo_time(),
            device: self.most_used_device(),
            picture_name: self.setup.picture.clone(),
            daily: self.daily(),
            dnf: self.phase != Phase::Solved,
            marks: self.marks,
            puzzles: self.puzzles[..=self.current].to_vec(),
            ..Solve::default()
        }
    }

    /// The shuffle is before the player's eyes from `now` on.
    pub fn reveal(&mut self, now: Millis) {
        if self.phase == Phase::Ready && self.setup.mode.has_memo() {
            self.clock.run(now);
        }
    }

    /// The next pushes come from `device`. The result names the one that made most of them.
    pub fn use_device(&mut self, device: Device) {
        self.device = Some(device);
    }

    pub fn push(&mut self, push: Push, now: Millis) -> Outcome {
        if !self.phase.takes_moves() || !self.board.push(push) {
            return Outcome::Refused;
        }
        self.phase = Phase::Running;
        self.marks.peeked |= self.peeking;
        if let Some(device) = self.device {
            let pushes = &mut self.pushes_by_device[device as usize];
            *pushes = pushes.saturating_add(1);
        }
        self.undoable.push(push);
        self.record(push, now);
        self.judge(Act::Move, now).unwrap_or(Outcome::Moved(push))
    }

    /// Takes back the last push. On the clock, that counts as moves like any other push.
    pub fn undo(&mut self, now: Millis) -> Outcome {
        if self.phase != Phase::Running {
            return Outcome::Refused;
        }
        let Some(last) = self.undoable.pop() else { return Outcome::Refused };

        let back = last.reversed();
        self.board.push(back);
        if self.setup.mode.is_timed() {
            self.record(back, now);
        } else {
            let moves = &mut self.puzzles[self.current].moves;
            moves.truncate(moves.len().saturating_sub(last.tiles.into()));
        }
        Outcome::Moved(back)
    }

    /// The player claims that the puzzle is solved.
    pub fn check(&mut self, now: Millis) -> Outcome {
        if self.phase != Phase::Running {
            return Outcome::Refused;
        }
        self.judge(Act::Check, now).unwrap_or(Outcome::Refused)
    }

    /// Hides the tiles, and lets the clock run on.
    pub fn cover(&mut self) {
        if self.clock.is_running() {
            self.phase = Phase::Paused;
            self.peeking = false;
        }
    }

    /// Hides the tiles, and stops the clock.
    pub fn pause(&mut self, now: Millis) {
        self.cover();
        self.clock.stop(now);
    }

    /// A game is marked as paused only here, so one that ends in its pause has no mark.
    pub fn resume(&mut self, now: Millis) {
        if self.phase != Phase::Paused {
            return;
        }
        let was_seen = self.is_under_way() || self.clock.elapsed(now) > 0;
        if was_seen && !self.clock.is_running() {
            self.marks.paused = true;
        }
        self.phase = if self.is_under_way() { Phase::Running } else { Phase::Ready };
        self.clock.run(now);
    }

    pub fn set_peeking(&mut self, peeking: bool) {
        self.peeking = peeking && self.has(Aid::Peek) && self.phase != Phase::Paused;
        self.marks.peeked |= self.peeking && self.phase == Phase::Running;
    }

    pub fn mark_practice(&mut self) {
        self.marks.practice = true;
    }

    fn record(&mut self, push: Push, now: Millis) {
        let step = TimedMove { direction: push.direction, at: self.clock.run(now) };
        self.puzzles[self.current].moves.extend(iter::repeat_n(step, push.tiles.into()));
    }

    /// Asks the mode, and ends the puzzle on the board if it says so.
    fn judge(&mut self, act: Act, now: Millis) -> Option<Outcome> {
        let ending = (self.setup.mode.rules().judge)(&Situation {
            act,
            board: &self.board,
            goal: &self.goal,
            moves: self.puzzles[self.current].moves().len(),
            is_at_goal: self.is_at_goal(),
        })?;

        self.undoable.clear();
        if ending == Ending::Won && self.current + 1 < self.puzzle_count() {
            self.go_to_next_puzzle();
            return Some(Outcome::NextPuzzle);
        }
        self.clock.stop(now);
        match ending {
            Ending::Won => {
                self.phase = Phase::Solved;
                Some(Outcome::Solved)
            }
            Ending::Lost => {
                self.phase = Phase::Lost;
                Some(Outcome::Lost)
            }
        }
    }

    fn go_to_next_puzzle(&mut self) {
        self.current += 1;
        if self.current == self.puzzles.len() {
            let LaterDeals { seed, day } = self.later_deals;
            let mut rng = StdRng::seed_from_u64(seed.wrapping_add(self.current as u64));
            let start = self.setup.deal(self.sizes[self.current], day, &mut rng);
            self.puzzles.push(Recording::unplayed(start));
        }
        let next = &self.puzzles[self.current];
        self.marks.random_missing |= has_random_missing(next);
        self.board = next.start().clone();
        self.goal = Goal::of(self.setup.game_type, &self.board);
    }
}

fn passes_through(puzzle: &Recording, position: &Board) -> bool {
    if puzzle.start().size() != position.size() {
        return false;
    }
    let mut board = puzzle.start().clone();
    for step in puzzle.moves() {
        if board == *position {
            return true;
        }
        board.slide(step.direction);
    }
    board == *position
}

fn has_random_missing(puzzle: &Recording) -> bool {
    usize::from(puzzle.start().missing_number()) != puzzle.start().size().area()
}
