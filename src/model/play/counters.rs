//! Moves, time and TPS as the player wants to see them, and a line on what kind of game this is.

use std::cell::{Cell, OnceCell, RefCell};

use engine::average::Measure;
use engine::{Phase, TimeFormat};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::current_game::CurrentGame;
use super::game::GameModel;
use crate::i18n::figures;
use crate::i18n::{self, translate};
use crate::model::preferences::{Preferences, Showing, key};
use crate::model::support::signals::publish;

/// When each figure shows, and how. They are kept at hand because every move needs them.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    moves: Showing,
    time: Showing,
    tps: Showing,
    time_format: TimeFormat,
}

impl Choices {
    /// How often a figure that shows can change while no tile moves, in milliseconds.
    fn tick(self) -> u32 {
        let shows_time = self.time == Showing::Always;
        match self.time_format {
            TimeFormat::Milliseconds | TimeFormat::Seconds if shows_time => 33,
            TimeFormat::Tenths if shows_time => 100,
            _ if self.tps == Showing::Always => 250,
            _ => 1000,
        }
    }
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Counters)]
    pub struct Counters {
        /// Only the figure that the game ranks by shows.
        #[property(get, set)]
        minimal: Cell<bool>,
        /// A figure is empty while its counter is not to show.
        #[property(get)]
        pub moves: RefCell<String>,
        #[property(get)]
        pub time: RefCell<String>,
        #[property(get)]
        pub tps: RefCell<String>,
        #[property(get)]
        pub status: RefCell<String>,

        pub choices: Cell<Choices>,
        pub current: OnceCell<CurrentGame>,
        pub preferences: OnceCell<Preferences>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Counters {
        const NAME: &str = "QuinzeCounters";
        type Type = super::Counters;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Counters {}
}

glib::wrapper! {
    pub struct Counters(ObjectSubclass<imp::Counters>);
}

impl Counters {
    pub fn new(current: &CurrentGame, preferences: &Preferences) -> Self {
        let counters: Self = glib::Object::new();
        counters.imp().current.get_or_init(|| current.clone());
        counters.imp().preferences.get_or_init(|| preferences.clone());

        let game = current.game();
        let count = clone!(
            #[weak]
            counters,
            move |game: &GameModel| counters.count(game)
        );
        game.connect_moves_notify(count.clone());
        game.connect_elapsed_notify(count);
        game.connect_state_changed(clone!(
            #[weak]
            counters,
            move |_| counters.refresh()
        ));
        current.connect_result_changed(clone!(
            #[weak]
            counters,
            move |_| counters.refresh()
        ));
        counters.connect_minimal_notify(Self::refresh);
        preferences.watch_all(&counters, Self::refresh);
        counters.refresh();
        counters
    }

    /// Updates the figures. This runs for every move, so it does no more than that.
    fn count(&self, game: &GameModel) {
        let choices = self.imp().choices.get();
        let moves = game.moves();
        let elapsed = game.elapsed();
        let solving = elapsed.saturating_sub(game.game().memo_time().unwrap_or(0));
        let figure = |showing, text: &dyn Fn() -> String| match showing {
            Showing::Never => String::new(),
            // A counter that waits for the solve keeps its place, so the board never shifts.
            Showing::AfterSolve if !game.phase().is_over() => i18n::NO_VALUE.to_owned(),
            _ => text(),
        };
        publish!(
            self,
            moves = figure(choices.moves, &|| moves.to_string()),
            time = figure(choices.time, &|| i18n::time(elapsed, choices.time_format)),
            tps = figure(choices.tps, &|| i18n::tps(engine::tps(moves, solving))),
        );
    }

    fn refresh(&self) {
        let Some(current) = self.imp().current.get() else { return };
        let Some(preferences) = self.imp().preferences.get() else { return };
        let game = current.game();

        let choices = self.choose(&game, preferences);
        self.imp().choices.set(choices);
        game.set_tick(choices.tick());
        self.count(&game);

        // Averages are for the players who have asked to see their session.
        let mut parts = Vec::new();
        if preferences.get(key::SHOW_SESSION) {
            parts = averages(current, choices.time_format);
        }
        if parts.is_empty() {
            parts = kind_of_game(&game, choices.time_format);
        }
        publish!(self, status = parts.join(" · "));
    }

    fn choose(&self, game: &GameModel, preferences: &Preferences) -> Choices {
        let mut choices = Choices {
            moves: preferences.get(key::SHOW_MOVES),
            time: preferences.get(key::SHOW_TIME),
            tps: preferences.get(key::SHOW_TPS),
            time_format: preferences.get(key::TIME_FORMAT),
        };
        if !game.setup().mode.is_timed() {
            choices.time = Showing::Never;
            choices.tps = Showing::Never;
        } else if self.minimal() {
            choices.moves = Showing::Never;
            choices.tps = Showing::Never;
        }
        choices
    }
}

fn averages(current: &CurrentGame, format: TimeFormat) -> Vec<String> {
    let Some(standing) = current.result_in_view().and_then(|result| result.standing) else {
        return Vec::new();
    };
    let time = |score| figures::score(score, Measure::Time, format);

    let mut parts = Vec::new();
    if let Some(score) = standing.average_of_5 {
        // Translators: "ao5" and "ao12" are speed solvers' short forms of "average of 5" and "of 12".
        parts.push(tr!("ao5 {time}", time = time(score)));
    }
    if let Some(score) = standing.average_of_12 {
        parts.push(tr!("ao12 {time}", time = time(score)));
    }
    parts
}

fn kind_of_game(model: &GameModel, format: TimeFormat) -> Vec<String> {
    let game = model.game();
    let mut parts = Vec::new();
    parts.extend(game.setup().mode.label().map(|label| translate(&label)));
    parts.extend(game.setup().display.label().map(|label| translate(&label)));

    let total = game.puzzle_count();
    if total > 1 {
        let number = game.current_puzzle() + 1;
        parts.push(tr!("Puzzle {number} of {total}", number = number, total = total));
    }
    // Before the first move, the notice names the tile.
    if game.phase() == Phase::Running {
        parts.extend(model.missing_tile_in_words());
    }
    // Afterwards, the result has the memo time among its figures.
    if !game.phase().is_over() {
        parts.extend(game.memo_time().map(|time| figures::memo(time, format)));
    }
    // A mode that never ranks has no need to say so.
    if game.marks().practice && !game.setup().mode.is_practice() {
        parts.push(tr!("Practice"));
    }
    parts
}

#[cfg(test)]
mod tests {
    use engine::Direction::Left;

    use super::*;
    use crate::model::play::current_game::testing::{Player, stored};
    use crate::model::support::testing::run;

    #[test]
    fn counters_show_always_after_the_solve_or_never_and_the_average_only_on_request() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let counters = Counters::new(&current, &player.preferences);
            let shown = || [counters.moves(), counters.time(), counters.tps(), counters.status()];
            player.preferences.set(key::SHOW_TIME, Showing::AfterSolve);
            player.start(&current, "easy");
            player.play(&current, &[Left]);
            assert_eq!(shown(), ["1", "–", "", "Practice"]);
            player.play(&current, &[Left]);
            assert_eq!(shown(), ["2", "0:01.0", "", "Practice"]);
            for _ in 0..5 {
                current.deal(player.setup("easy", 2));
                player.solve_2x2(&current);
                stored(&current).await;
            }
            current.deal(player.setup("easy", 2));
            assert_eq!(counters.status(), "");
            player.preferences.set(key::SHOW_SESSION, true);
            assert!(counters.status().starts_with("ao5 "));
            current.deal(player.setup("relay", 3));
            assert_eq!(counters.status(), "Relay · Puzzle 1 of 2");
        });
    }
}
