//! An unfinished game as JSON. Loading replays its moves, so a save cannot hold a wrong board.

use serde::{Deserialize, Serialize};

use super::LaterDeals;
use crate::clock::Clock;
use crate::{
    Device, Explain, Game, Goal, Marks, Message, Millis, Missing, Numbers, Phase, Push, Recording,
    Registry, Setup, TimedMove, UnknownId, msg,
};

/// Version 1 held all puzzles of a run from its start, and no devices. Version 2 had no display.
const VERSION: u32 = 3;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum SaveError {
    Syntax(#[from] serde_json::Error),
    Newer,
    Unknown(#[from] UnknownId),
    Inconsistent,
}

impl Explain for SaveError {
    fn message(&self) -> Message {
        match self {
            // The parser's own account is in English, and of no use to a player.
            Self::Syntax(error) if error.is_eof() => msg!("The file is cut short"),
            Self::Syntax(_) => msg!("The file is damaged"),
            Self::Newer => msg!("The file comes from a newer release of Quinze"),
            Self::Unknown(error) => error.message(),
            Self::Inconsistent => msg!("The file’s puzzles do not make up a game"),
        }
    }
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Save {
    version: u32,
    #[serde(rename = "type")]
    game_type: String,
    mode: String,
    display: Option<String>,
    random_missing: bool,
    picture: Option<String>,
    started: bool,
    elapsed_ms: Millis,
    marks: Marks,
    current: usize,
    puzzles: Vec<Recording>,
    #[serde(default)]
    later_deals: LaterDeals,
    #[serde(default)]
    pushes_by_device: [u32; Device::ALL.len()],
}

impl Game {
    pub fn to_json(&self, now: Millis) -> Result<String, SaveError> {
        Ok(serde_json::to_string(&self.to_save(now))?)
    }

    /// What [`Game::to_json`] writes, for a caller that adds fields of its own.
    pub fn to_save(&self, now: Millis) -> impl Serialize + use<> {
        Save {
            version: VERSION,
            game_type: self.setup.game_type.id().to_owned(),
            mode: self.setup.mode.id(),
            display: Some(self.setup.display.id().to_owned()),
            random_missing: self.setup.missing == Missing::Random,
            picture: self.setup.picture.clone(),
            started: self.phase != Phase::Ready,
            elapsed_ms: self.elapsed(now),
            marks: self.marks,
            current: self.current,
            puzzles: self.puzzles.clone(),
            later_deals: self.later_deals,
            pushes_by_device: self.pushes_by_device,
        }
    }

    /// A game that was under way comes back paused.
    pub fn from_json(json: &[u8], registry: &Registry) -> Result<Self, SaveError> {
        if serde_json::from_slice::<Header>(json)?.version > VERSION {
            return Err(SaveError::Newer);
        }
        let save: Save = serde_json::from_slice(json)?;
        let setup = Setup {
            game_type: registry.game_type(&save.game_type)?,
            mode: registry.mode(&save.mode)?,
            display: match &save.display {
                Some(id) => registry.display(id)?,
                None => &Numbers,
            },
            size: save.puzzles.first().ok_or(SaveError::Inconsistent)?.start().size(),
            missing: if save.random_missing { Missing::Random } else { Missing::Last },
            picture: save.picture.clone(),
        };
        if !save.is_consistent(&setup) {
            return Err(SaveError::Inconsistent);
        }
        let mut game = Self::at_puzzle(setup, save.puzzles, save.current);
        game.marks = save.marks;
        game.later_deals = save.later_deals;
        game.pushes_by_device = save.pushes_by_device;
        if save.started {
            game.undoable =
                undoable_pushes(game.puzzles[game.current].moves(), game.setup.mode.is_timed());
            game.clock = Clock::stopped_at(save.elapsed_ms);
            game.phase = Phase::Paused;
        }
        Ok(game)
    }
}

impl Save {
    fn is_consistent(&self, setup: &Setup) -> bool {
        let sizes = self.puzzles.iter().map(|puzzle| puzzle.start().size());
        let due_sizes = setup.mode.sizes(setup.size).into_iter().take(self.puzzles.len());
        self.current < self.puzzles.len()
            && sizes.eq(due_sizes)
            && (0..self.puzzles.len()).all(|index| self.puzzle_fits(index, setup))
    }

    /// The puzzles before the current one have to be solved, and those after it untouched.
    fn puzzle_fits(&self, index: usize, setup: &Setup) -> bool {
        let puzzle = &self.puzzles[index];
        let Ok(goal) = Goal::reachable_from(setup.game_type, puzzle.start()) else { return false };

        let was_reached = self.started && index <= self.current;
        if !was_reached && !puzzle.moves().is_empty() {
            return false;
        }
        if index < self.current && puzzle.end() != *goal.board() {
            return false;
        }
        puzzle.end_time() <= self.elapsed_ms
    }
}

/// Regroups a log into pushes. Where undo is logged, a push and its reversal cancel out.
fn undoable_pushes(moves: &[TimedMove], undo_is_logged: bool) -> Vec<Push> {
    let mut pushes: Vec<Push> = Vec::new();
    for run in moves.chunk_by(PartialEq::eq) {
        let push = Push { direction: run[0].direction, tiles: run.len() as u8 };
        if undo_is_logged && pushes.last() == Some(&push.reversed()) {
            pushes.pop();
        } else {
            pushes.push(push);
        }
    }
    pushes
}
