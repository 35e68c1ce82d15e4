//! A player for the tests of models that follow the current game.

use chrono::{NaiveDateTime, TimeDelta};
use engine::Direction::{self, Down, Left, Right, Up};
use engine::Size;
use engine::input::{Event, Options};
use rand::SeedableRng;
use tempfile::TempDir;

use super::*;
use crate::model::support::testing::until;
use crate::model::{DailyLog, Guide, Notice};

/// Two moves to the left solve it.
pub const NEARLY_SOLVED: &str = "1 2 3/4 5 6/0 7 8";

/// A player's folders, preferences and clock, which outlast any number of launches.
pub struct Player {
    pub folder: TempDir,
    pub preferences: Preferences,
    pub messages: Messages,
    pub history: History,
    pub time: Rc<Cell<Millis>>,
    pub registry: Registry,
}

impl Player {
    pub fn new() -> Self {
        let (history, folder) = History::temporary();
        let (preferences, registry) = (Preferences::in_memory(), Registry::default());
        let (messages, time) = (Messages::default(), Rc::new(Cell::new(100_000)));
        Self { folder, preferences, messages, history, time, registry }
    }

    pub fn launch(&self) -> CurrentGame {
        let (now, local) = (self.time.clone(), self.time.clone());
        let local_time =
            move || NaiveDateTime::default() + TimeDelta::milliseconds(local.get() as i64);
        CurrentGame::new(Services {
            registry: self.registry.clone(),
            preferences: self.preferences.clone(),
            messages: self.messages.clone(),
            history: self.history.clone(),
            solver: Arc::new(Solver::new(None)),
            saved: SavedGame::open(self.folder.path(), &self.messages),
            clock: Clock { now: Rc::new(move || now.get()), local_time: Rc::new(local_time) },
            rng: StdRng::seed_from_u64(self.time.get()).into(),
        })
    }

    pub fn wait(&self, time: Millis) {
        self.time.set(self.time.get() + time);
    }

    /// Makes one move a second.
    pub fn play(&self, current: &CurrentGame, moves: &[Direction]) {
        for &direction in moves {
            self.wait(1000);
            let key = Event::Key { direction, whole_line: false };
            current.game().input(key, self.time.get(), Options::default());
        }
    }

    /// Any 2×2 comes right by circling.
    pub fn solve_2x2(&self, current: &CurrentGame) {
        self.play(current, &[Left, Up, Right, Down].repeat(4));
        assert_eq!(current.game().phase(), Phase::Solved);
    }

    pub fn setup(&self, mode: &str, side: u8) -> Setup {
        let mode = self.registry.mode(mode).unwrap();
        Setup { mode, size: Size::clamped(side, side), ..Setup::default() }
    }

    pub fn start(&self, current: &CurrentGame, mode: &str) {
        current.deal_from(self.setup(mode, 3), NEARLY_SOLVED.parse().ok());
    }

    pub fn notice(&self, current: &CurrentGame) -> Notice {
        let (guide, daily) = (Guide::new(&current.game()), DailyLog::new(current, &self.history));
        Notice::new(current, &guide, &daily, &self.preferences)
    }

    pub fn save_file(&self) -> std::path::PathBuf {
        self.folder.path().join("game.json")
    }
}

pub async fn stored(current: &CurrentGame) -> Standing {
    let standing = || current.imp().result.borrow().as_ref()?.standing;
    until(|| standing().is_some()).await;
    standing().unwrap()
}
