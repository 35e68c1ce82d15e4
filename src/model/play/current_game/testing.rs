//! A player for the tests of models that follow the current game.

use chrono::{NaiveDateTime, TimeDelta};
use engine::Direction::{self, Down, Left, Right, Up};
use engine::input::{Event, Options};
use engine::{Phase, Size};
use rand::SeedableRng;
use tempfile::TempDir;

use super::*;
use crate::model::support::testing::until;
use crate::model::{DailyLog, Help, Notice};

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
        Self {
            folder,
            preferences: Preferences::in_memory(),
            messages: Messages::default(),
            history,
            time: Rc::new(Cell::new(100_000)),
            registry: Registry::default(),
        }
    }

    pub fn launch(&self) -> CurrentGame {
        CurrentGame::new(Services {
            registry: self.registry.clone(),
            preferences: self.preferences.clone(),
            messages: self.messages.clone(),
            history: self.history.clone(),
            solver: Arc::new(Solver::new(None)),
            saves: Rc::new(Saves::open(self.folder.path(), &self.messages)),
            clock: self.clock(),
            rng: StdRng::seed_from_u64(self.time.get()).into(),
        })
    }

    pub fn quit(&self, current: CurrentGame) {
        current.finish();
        // A task may still hold the models, and with them the lock that a real exit would free.
        std::fs::remove_file(self.folder.path().join("game.lock")).unwrap();
    }

    pub fn relaunch(&self, current: CurrentGame) -> CurrentGame {
        self.quit(current);
        self.launch()
    }

    /// Its date starts at 1970-01-01.
    fn clock(&self) -> Clock {
        let time = self.time.clone();
        let now = move || time.get();
        let time = self.time.clone();
        let local_time =
            move || NaiveDateTime::default() + TimeDelta::milliseconds(time.get() as i64);
        Clock { now: Rc::new(now), local_time: Rc::new(local_time) }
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
        let daily = DailyLog::new(current, &self.history);
        Notice::new(current, &Help::new(current), &daily, &self.preferences)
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
