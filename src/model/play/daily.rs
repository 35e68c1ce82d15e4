//! The daily puzzles that the player has solved: the days, the streak, and a result to share.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::iter;

use chrono::NaiveDate;
use engine::{Mode, Setup, Solve, TimeFormat};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::current_game::CurrentGame;
use crate::i18n;
use crate::i18n::figures;
use crate::model::history::History;
use crate::model::support::reloader::Reloader;
use crate::model::support::signals::publish;

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::DailyLog)]
    pub struct DailyLog {
        /// The days in a row that are solved, up to today or yesterday.
        #[property(get)]
        pub streak: Cell<u32>,
        #[property(get)]
        pub days_solved: Cell<u32>,
        #[property(get)]
        pub solved_today: Cell<bool>,

        /// Each day's last solve that counts.
        pub solves: RefCell<BTreeMap<NaiveDate, Solve>>,
        pub sources: OnceCell<(CurrentGame, History)>,
        pub reloader: Reloader,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for DailyLog {
        const NAME: &str = "QuinzeDailyLog";
        type Type = super::DailyLog;
    }

    #[glib::derived_properties]
    impl ObjectImpl for DailyLog {}
}

glib::wrapper! {
    pub struct DailyLog(ObjectSubclass<imp::DailyLog>);
}

impl DailyLog {
    /// It reads the history only after a daily puzzle, and when it is asked to.
    pub fn new(current: &CurrentGame, history: &History) -> Self {
        let log: Self = glib::Object::new();
        log.imp().sources.get_or_init(|| (current.clone(), history.clone()));
        current.connect_result_changed(clone!(
            #[weak]
            log,
            move |current| {
                if current.last_solve().is_some_and(|solve| solve.daily.is_some()) {
                    log.reload();
                }
            }
        ));
        log
    }

    pub fn reload(&self) {
        self.imp().reloader.request(self, Self::load);
    }

    pub fn today(&self) -> NaiveDate {
        self.imp().sources.get().map(|(current, _)| current.today()).unwrap_or_default()
    }

    pub fn is_solved(&self, day: NaiveDate) -> bool {
        self.imp().solves.borrow().contains_key(&day)
    }

    /// Deals today's puzzle, in the type and size that the player has chosen.
    pub fn play(&self) {
        if let Some((current, _)) = self.imp().sources.get() {
            current.deal(Setup { mode: Mode::DAILY, ..current.chosen() });
        }
    }

    pub fn streak_in_words(&self) -> Option<String> {
        (self.streak() > 0).then(|| ntr!("{n} day in a row", "{n} days in a row", self.streak()))
    }

    /// The latest result, without the position or any move.
    pub fn result_to_copy(&self) -> Option<String> {
        let solves = self.imp().solves.borrow();
        let (&day, solve) = solves.last_key_value()?;
        let (game_type, size) = (solve.category.game_type, solve.category.size);
        let board = figures::board_name(&Setup { game_type, size, ..Setup::default() });
        let moves = ntr!("{n} move", "{n} moves", solve.moves.unwrap_or(0));
        let lines = [
            format!("Quinze · {}", title(day)),
            format!("{board} · {} · {moves}", i18n::time(solve.time, TimeFormat::Tenths)),
        ];
        Some(lines.into_iter().chain(self.streak_in_words()).collect::<Vec<_>>().join("\n"))
    }

    async fn load(self) {
        let Some((_, history)) = self.imp().sources.get() else { return };
        let Ok(found) = history.read(|store| store.daily_solves()).await else { return };
        // Solves from before the puzzle's day was stored go by the day on which they ended.
        let dated = found.into_iter().filter_map(|solve| Some((solve.daily.or(solve.day)?, solve)));
        self.imp().solves.replace(dated.collect());
        let (today, days) = (self.today(), self.imp().solves.borrow().len() as u32);
        // The streak stands until a whole day has gone by unsolved.
        let last = if self.is_solved(today) { Some(today) } else { today.pred_opt() };
        let streak = iter::successors(last, NaiveDate::pred_opt);
        let streak = streak.take_while(|&day| self.is_solved(day)).count() as u32;
        publish!(&self, streak = streak, days_solved = days, solved_today = self.is_solved(today));
    }
}

/// The name of that day's puzzle.
pub fn title(day: NaiveDate) -> String {
    tr!("Daily Puzzle, {date}", date = i18n::date(day))
}

#[cfg(test)]
mod tests {
    use engine::Direction::{Down, Left, Right, Up};

    use super::*;
    use crate::model::play::current_game::testing::{Player, stored};
    use crate::model::support::testing::{run, until};

    const DAY: u64 = 24 * 60 * 60 * 1000;

    #[test]
    fn a_streak_counts_first_tries_and_ends_with_a_day_left_out() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let log = DailyLog::new(&current, &player.history);
            for streak in 1..=2 {
                current.deal(player.setup("daily", 2));
                let shuffle = current.game().position_to_copy();
                player.solve_2x2(&current);
                until(|| log.streak() == streak).await;
                let shared = log.result_to_copy().unwrap();
                assert!(shared.contains("in a row") && !shared.contains(&shuffle), "{shared}");
                player.wait(DAY);
            }
            log.reload();
            until(|| !log.solved_today()).await;
            assert_eq!(log.streak(), 2);

            log.play();
            current.game().hint();
            player.solve_2x2(&current);
            stored(&current).await;
            player.wait(DAY);
            log.reload();
            until(|| log.streak() == 0).await;
            assert_eq!(log.days_solved(), 2);
        });
    }

    #[test]
    fn a_puzzle_keeps_its_day_past_midnight_and_a_fresh_one_follows_it() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let dealt_on = current.today();
            current.deal(player.setup("daily", 3));
            let position = current.game().game().board().clone();
            let solution = solver::quick(&position, current.game().game().goal()).unwrap().moves;
            player.play(&current, &solution[..1]);
            current.finish();
            drop(current);

            player.wait(DAY);
            let current = player.launch();
            current.game().toggle_pause();
            player.play(&current, &solution[1..]);
            assert_eq!(current.last_solve().unwrap().daily, Some(dealt_on));
            current.new_game();
            player.play(&current, &[Left, Up, Right, Down]);
            assert_eq!(current.game().setup().mode.id(), "easy");
        });
    }
}
