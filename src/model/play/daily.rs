//! The daily puzzles: what became of each day's, the streak, and a result to share.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::iter;
use std::sync::LazyLock;

use chrono::NaiveDate;
use engine::{Mode, Setup, TimeFormat};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use store::Entry;

use super::current_game::CurrentGame;
use crate::i18n::{self, figures};
use crate::model::history::History;
use crate::model::support::reloader::Reloader;
use crate::model::support::signals::{plain_signals, publish};

/// What became of one day's puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Day {
    /// The last solve of that day that counts.
    Solved(Box<Entry>),
    /// Today's puzzle has not been tried in the chosen type and size.
    Waiting,
    /// Today's try is under way.
    Unfinished,
    /// The day has passed, or its try was given up.
    Unsolved,
    Future,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::DailyLog)]
    pub struct DailyLog {
        #[property(get, construct_only)]
        current: OnceCell<CurrentGame>,
        #[property(get, construct_only)]
        history: OnceCell<History>,
        /// The days in a row that are solved, up to today or yesterday.
        #[property(get)]
        pub streak: Cell<u32>,
        /// Today's puzzle can still be won, and is not on the board.
        #[property(get)]
        pub is_waiting: Cell<bool>,

        pub solves: RefCell<BTreeMap<NaiveDate, Entry>>,
        pub reloader: Reloader,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for DailyLog {
        const NAME: &str = "QuinzeDailyLog";
        type Type = super::DailyLog;
    }

    #[glib::derived_properties]
    impl ObjectImpl for DailyLog {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("changed").build()]);
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct DailyLog(ObjectSubclass<imp::DailyLog>);
}

impl DailyLog {
    pub fn new(current: &CurrentGame, history: &History) -> Self {
        let log: Self = glib::Object::builder()
            .property("current", current)
            .property("history", history)
            .build();
        history.connect_changed(clone!(
            #[weak]
            log,
            move |_| log.imp().reloader.request(&log, Self::load)
        ));
        current.game().connect_started(clone!(
            #[weak]
            log,
            move |_| log.check_date()
        ));
        log.check_date();
        log
    }

    plain_signals! {
        /// The solves have been read from the history.
        connect_changed => "changed",
    }

    pub fn today(&self) -> NaiveDate {
        self.current().today()
    }

    /// Brings the properties up to date. No timer waits for midnight, so call this whenever the
    /// player comes back.
    pub fn check_date(&self) {
        let today = self.today();
        let is_on_board = self.current().game().game().daily() == Some(today);
        let can_be_won = matches!(self.day(today), Day::Waiting | Day::Unfinished);
        publish!(self, streak = self.count_streak(today), is_waiting = can_be_won && !is_on_board);
    }

    pub fn day(&self, day: NaiveDate) -> Day {
        if let Some(entry) = self.imp().solves.borrow().get(&day) {
            return Day::Solved(Box::new(entry.clone()));
        }

        let today = self.today();
        if day > today {
            Day::Future
        } else if day < today {
            Day::Unsolved
        } else if self.current().unfinished_daily().is_some() {
            Day::Unfinished
        } else if self.current().has_tried_the_daily() {
            Day::Unsolved
        } else {
            Day::Waiting
        }
    }

    /// Goes on with today's try, or deals that day's puzzle. A puzzle that was solved comes in the
    /// type and size that it had, and any other in those that the player has chosen.
    pub fn play(&self, day: NaiveDate) {
        let current = self.current();
        let mut setup = Setup { mode: Mode::DAILY, ..current.chosen() };
        if let Day::Solved(entry) = self.day(day) {
            setup.game_type = entry.category.game_type;
            setup.size = entry.category.size;
        }

        if day == self.today() {
            current.deal(current.unfinished_daily().unwrap_or(setup));
        } else {
            current.deal_daily_of(day, setup);
        }
    }

    pub fn streak_in_words(&self) -> Option<String> {
        match self.streak() {
            0 => None,
            days => Some(ntr!("{n} day in a row", "{n} days in a row", days)),
        }
    }

    /// The latest result, without the position or any move.
    pub fn result_to_copy(&self) -> Option<String> {
        let solves = self.imp().solves.borrow();
        let (&day, entry) = solves.last_key_value()?;

        let mut facts = vec![
            figures::board_name(&board_of(entry)),
            i18n::time(entry.time, TimeFormat::Tenths),
            moves_in_words(entry),
        ];
        if entry.marks.paused {
            facts.push(ptr!("solve", "Paused"));
        }

        let mut lines = vec![format!("Quinze · {}", title(day)), facts.join(" · ")];
        lines.extend(self.streak_in_words());
        Some(lines.join("\n"))
    }

    /// The streak stands until a whole day has gone by unsolved.
    fn count_streak(&self, today: NaiveDate) -> u32 {
        let solves = self.imp().solves.borrow();
        let last_day = if solves.contains_key(&today) { Some(today) } else { today.pred_opt() };
        let days_back = iter::successors(last_day, NaiveDate::pred_opt);
        days_back.take_while(|day| solves.contains_key(day)).count() as u32
    }

    async fn load(self) {
        let Ok(entries) = self.history().read(|store| store.daily_solves()).await else { return };

        let mut solves = BTreeMap::new();
        for entry in entries {
            // Solves from before the puzzle's day was stored go by the day on which they ended.
            let Some(day) = entry.daily.or(entry.day) else { continue };
            if entry.daily == Some(self.today()) {
                self.current().mark_daily_solved(board_of(&entry));
            }
            solves.insert(day, entry);
        }

        self.imp().solves.replace(solves);
        self.check_date();
        self.emit_by_name::<()>("changed", &[]);
    }
}

/// The name of that day's puzzle.
pub fn title(day: NaiveDate) -> String {
    tr!("Daily Puzzle, {date}", date = i18n::date(day))
}

/// The type and size that `entry` was played in.
pub fn board_of(entry: &Entry) -> Setup {
    Setup { game_type: entry.category.game_type, size: entry.category.size, ..Setup::default() }
}

/// The moves of `entry`, beside the optimum where that is proved.
pub fn moves_in_words(entry: &Entry) -> String {
    let moves = entry.moves.unwrap_or(0);
    match entry.optimum {
        Some(optimum) => figures::against_proved_optimum(moves, optimum as usize),
        None => ntr!("{n} move", "{n} moves", moves),
    }
}

#[cfg(test)]
mod tests {
    use engine::Direction::{Down, Left, Right, Up};
    use engine::Solve;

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
            log.check_date();
            assert!(log.is_waiting());
            assert_eq!(log.streak(), 2);

            log.play(log.today());
            current.game().mark_practice();
            player.solve_2x2(&current);
            stored(&current).await;
            assert_eq!(log.day(log.today()), Day::Unsolved);
            current.deal(player.setup("easy", 3));
            assert_eq!(log.day(log.today()), Day::Waiting);

            player.wait(DAY);
            log.check_date();
            assert_eq!(log.streak(), 0);
        });
    }

    #[test]
    fn todays_try_waits_and_goes_on_in_its_own_size() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let log = DailyLog::new(&current, &player.history);
            assert!(log.is_waiting());

            log.play(log.today());
            player.play(&current, &[Left, Right]);
            let position = current.game().position_to_copy();
            assert!(!log.is_waiting());

            current.deal(player.setup("easy", 5));
            assert!(log.is_waiting());
            assert_eq!(log.day(log.today()), Day::Unfinished);

            log.play(log.today());
            current.game().toggle_pause();
            assert_eq!(current.game().position_to_copy(), position);
        });
    }

    #[test]
    fn a_past_day_deals_its_own_puzzle_as_practice() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let log = DailyLog::new(&current, &player.history);
            let first_day = log.today();
            log.play(first_day);
            let position = current.game().position_to_copy();

            player.wait(DAY);
            log.play(first_day);
            assert_eq!(current.game().position_to_copy(), position);
            assert!(current.game().game().marks().practice && log.is_waiting());
        });
    }

    #[test]
    fn a_solve_from_another_computer_uses_the_try() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let log = DailyLog::new(&current, &player.history);
            let category = player.setup("daily", 4).category();
            let solve = Solve { category, daily: Some(log.today()), ..Solve::default() };
            player.history.add_solves([solve]).await;
            until(|| !log.is_waiting()).await;

            log.play(log.today());
            assert!(current.game().game().marks().practice);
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

            player.wait(DAY);
            let current = player.relaunch(current);
            current.game().toggle_pause();
            player.play(&current, &solution[1..]);
            assert_eq!(current.last_solve().unwrap().daily, Some(dealt_on));

            current.new_game();
            player.play(&current, &[Left, Up, Right, Down]);
            assert_eq!(current.game().setup().mode, Mode::EASY);
        });
    }
}
