//! The games that were left unfinished for another, and can be continued.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;

use chrono::NaiveDate;
use engine::{Board, Game, Millis, Registry};

use super::attempt::Attempt;
use super::saves::Saves;

/// A game is kept once it has run this long.
const WORTH_KEEPING: Millis = 10_000;

/// The games that were left last are kept.
const NEWEST_KEPT: usize = 5;

/// Of the older games, those with the most moves are kept, so that a few quick ones cannot push out
/// the work of an afternoon. Their times would mislead, because a strict clock runs on in a left game.
const LONGEST_KEPT: usize = 5;

pub struct LeftGames {
    saves: Rc<Saves>,
    /// The newest comes first.
    attempts: Vec<Attempt>,
    ids_on_disk: HashSet<i64>,
}

impl LeftGames {
    pub fn load(saves: &Rc<Saves>, registry: &Registry) -> Self {
        let mut attempts = saves.load_left(registry);
        attempts.sort_by_key(|attempt| Reverse(attempt.notes.left_at));
        let ids_on_disk = attempts.iter().map(|attempt| attempt.notes.id).collect();
        Self { saves: saves.clone(), attempts, ids_on_disk }
    }

    pub fn all(&self) -> &[Attempt] {
        &self.attempts
    }

    /// Keeps `attempt` if it is worth that, and returns whether it was.
    pub fn keep(&mut self, attempt: Attempt, today: NaiveDate, now: Millis) -> bool {
        let game = &attempt.game;
        let is_long = game.elapsed(now) >= WORTH_KEEPING;
        if !game.is_under_way() || !(is_long || is_daily_try(game)) {
            return false;
        }

        self.ids_on_disk.insert(attempt.notes.id);
        self.saves.write_left(attempt.clone(), now);
        self.attempts.insert(0, attempt);
        self.drop_surplus(today);
        true
    }

    /// Takes a game off the list. Its file stays until [`LeftGames::remove_unlisted_files`], which
    /// the caller runs once the game is saved elsewhere.
    pub fn take(&mut self, id: i64) -> Option<Attempt> {
        let index = self.attempts.iter().position(|attempt| attempt.notes.id == id)?;
        Some(self.attempts.remove(index))
    }

    pub fn remove_unlisted_files(&mut self) {
        let listed: HashSet<i64> = self.attempts.iter().map(|attempt| attempt.notes.id).collect();
        for &id in self.ids_on_disk.difference(&listed) {
            self.saves.remove_left(id);
        }
        self.ids_on_disk = listed;
    }

    /// Makes practice of every game that has had `position` on its board.
    pub fn mark_seen(&mut self, position: &Board, now: Millis) {
        for attempt in &mut self.attempts {
            if !attempt.game.marks().practice && attempt.game.has_passed_through(position) {
                attempt.game.mark_practice();
                self.saves.write_left(attempt.clone(), now);
            }
        }
    }

    pub fn stop_clocks(&mut self, now: Millis) {
        for attempt in &mut self.attempts {
            attempt.game.pause(now);
        }
    }

    /// A try at today's daily puzzle always stays, since there is no second one.
    fn drop_surplus(&mut self, today: NaiveDate) {
        let is_todays_try = |game: &Game| is_daily_try(game) && game.daily() == Some(today);
        let mut older: Vec<&Attempt> = self.attempts.iter().skip(NEWEST_KEPT).collect();
        older.retain(|attempt| !is_todays_try(&attempt.game));
        older.sort_by_key(|attempt| Reverse(attempt.game.moves()));

        let surplus: Vec<i64> =
            older.iter().skip(LONGEST_KEPT).map(|attempt| attempt.notes.id).collect();
        self.attempts.retain(|attempt| !surplus.contains(&attempt.notes.id));
    }
}

/// Whether `game` is the one try at a daily puzzle that counts, and has not ended.
pub fn is_daily_try(game: &Game) -> bool {
    game.setup().mode.is_dated() && !game.marks().practice && !game.phase().is_over()
}
