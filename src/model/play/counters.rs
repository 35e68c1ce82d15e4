//! Moves, time and TPS as the player wants to see them, and a line on what kind of game this is.

use std::cell::{Cell, OnceCell, RefCell};

use engine::TimeFormat;
use engine::average::Measure;
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::current_game::CurrentGame;
use super::game::GameModel;
use crate::i18n::figures;
use crate::i18n::{self, translate};
use crate::model::preferences::{Preferences, Showing, key};
use crate::model::support::signals::publish;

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

        /// When each of the three figures shows, and the format of the time.
        pub choices: Cell<([Showing; 3], TimeFormat)>,
        pub sources: OnceCell<(CurrentGame, Preferences)>,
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
        let (counters, game): (Self, _) = (glib::Object::new(), current.game());
        counters.imp().sources.get_or_init(|| (current.clone(), preferences.clone()));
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
        let ([show_moves, show_time, show_tps], format) = self.imp().choices.get();
        let (moves, elapsed) = (game.moves(), game.elapsed());
        let solving = elapsed.saturating_sub(game.game().memo_time().unwrap_or(0));
        let figure = |showing, text: &dyn Fn() -> String| match showing {
            Showing::Never => String::new(),
            // A counter that waits for the solve keeps its place, so the board never shifts.
            Showing::AfterSolve if !game.phase().is_over() => i18n::NO_VALUE.to_owned(),
            _ => text(),
        };
        publish!(
            self,
            moves = figure(show_moves, &|| moves.to_string()),
            time = figure(show_time, &|| i18n::time(elapsed, format)),
            tps = figure(show_tps, &|| i18n::tps(engine::tps(moves, solving))),
        );
    }

    fn refresh(&self) {
        let Some((current, preferences)) = self.imp().sources.get() else { return };
        let (game, format) = (current.game(), preferences.get(key::TIME_FORMAT));
        let (timed, minimal) = (game.setup().mode.is_timed(), self.minimal());
        let showing = [
            (key::SHOW_MOVES, !minimal || !timed),
            (key::SHOW_TIME, timed),
            (key::SHOW_TPS, timed && !minimal),
        ]
        .map(|(key, applies)| if applies { preferences.get(key) } else { Showing::Never });
        self.imp().choices.set((showing, format));
        game.set_tick(match (showing, format) {
            ([_, Showing::Always, _], TimeFormat::Milliseconds | TimeFormat::Seconds) => 33,
            ([_, Showing::Always, _], TimeFormat::Tenths) => 100,
            ([_, _, Showing::Always], _) => 250,
            _ => 1000,
        });
        let averages = averages(current, format).filter(|_| preferences.get(key::STATISTICS));
        publish!(
            self,
            status = averages.unwrap_or_else(|| kind_of_game(&game, format)).join(" · ")
        );
        self.count(&game);
    }
}

fn averages(current: &CurrentGame, format: TimeFormat) -> Option<Vec<String>> {
    let standing = current.result_in_view()?.standing?;
    let time = |score| figures::score(score, Measure::Time, format);
    // Translators: "ao5" and "ao12" are speed solvers' short forms of "average of 5" and "of 12".
    let of_5 = tr!("ao5 {time}", time = time(standing.average_of_5?));
    let of_12 = standing.average_of_12.map(|score| tr!("ao12 {time}", time = time(score)));
    Some([of_5].into_iter().chain(of_12).collect())
}

fn kind_of_game(model: &GameModel, format: TimeFormat) -> Vec<String> {
    let game = model.game();
    let (number, total) = (game.current_puzzle() + 1, game.puzzle_count());
    let parts = [
        game.setup().mode.label().map(|label| translate(&label)),
        game.setup().display.label().map(|label| translate(&label)),
        (total > 1).then(|| tr!("Puzzle {number} of {total}", number = number, total = total)),
        game.memo_time().map(|time| figures::memo(time, format)),
        game.marks().practice.then(|| tr!("Practice")),
    ];
    parts.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use engine::Direction::Left;

    use super::*;
    use crate::model::play::current_game::testing::{Player, stored};
    use crate::model::support::testing::run;

    #[test]
    fn counters_show_always_after_the_solve_or_never_and_then_the_average() {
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
            assert!(counters.status().starts_with("ao5 "));
            current.deal(player.setup("relay", 3));
            assert_eq!(counters.status(), "Relay · Puzzle 1 of 2");
        });
    }
}
