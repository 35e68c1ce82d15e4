//! The daily puzzles whose first try has been used.
//!
//! They are kept with the saved games. In the settings, a reset would give another first try.

use std::rc::Rc;

use chrono::NaiveDate;
use engine::Board;
use serde::{Deserialize, Serialize};

use super::saves::Saves;
use crate::model::preferences::{Preferences, key};

const FILE: &str = "daily-tries.json";

/// Only today's tries matter, but the date can go back, as on a flight to the west.
const DAYS_KEPT: i64 = 2;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Try {
    day: NaiveDate,
    position: String,
}

pub struct DailyTries {
    saves: Rc<Saves>,
    tries: Vec<Try>,
}

impl DailyTries {
    pub fn load(saves: &Rc<Saves>, preferences: &Preferences) -> Self {
        let mut tries = Self { saves: saves.clone(), tries: saves.load_list(FILE) };
        tries.take_over_from(preferences);
        tries
    }

    pub fn has(&self, day: NaiveDate, position: &Board) -> bool {
        self.tries.contains(&Try { day, position: position.to_string() })
    }

    pub fn add(&mut self, day: NaiveDate, position: &Board) {
        if self.has(day, position) {
            return;
        }
        self.tries.retain(|tried| (day - tried.day).num_days() <= DAYS_KEPT);
        self.tries.push(Try { day, position: position.to_string() });
        self.saves.write_list(FILE, self.tries.clone());
    }

    /// Releases before 1.0 kept the tries in the settings, the newest first.
    fn take_over_from(&mut self, preferences: &Preferences) {
        for entry in preferences.get(key::DAILY_PUZZLES_TRIED).iter().rev() {
            if let Some((day, position)) = read_setting(entry) {
                self.add(day, &position);
            }
        }
        preferences.set(key::DAILY_PUZZLES_TRIED, Vec::new());
    }
}

/// Reads "20818 classic 1 2/0 3": the days since 1970, the game type and the position.
fn read_setting(entry: &str) -> Option<(NaiveDate, Board)> {
    let (days, rest) = entry.split_once(' ')?;
    let (_game_type, position) = rest.split_once(' ')?;
    let day = NaiveDate::from_epoch_days(days.parse().ok()?)?;
    Some((day, position.parse().ok()?))
}
