//! Moves, time and TPS, over a line that says what kind of game this is.

use std::cell::{Cell, OnceCell};

use engine::{Millis, TimeFormat};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::i18n::{self, translate};
use crate::model::{GameModel, Phase, Preferences, Showing};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "counters.ui")]
    #[properties(wrapper_type = super::Counters)]
    pub struct Counters {
        #[property(get, set)]
        clock_only: Cell<bool>,

        #[template_child]
        pub moves_counter: TemplateChild<gtk::Box>,
        #[template_child]
        pub time_counter: TemplateChild<gtk::Box>,
        #[template_child]
        pub tps_counter: TemplateChild<gtk::Box>,
        #[template_child]
        pub moves: TemplateChild<gtk::Label>,
        #[template_child]
        pub time: TemplateChild<gtk::Label>,
        #[template_child]
        pub tps: TemplateChild<gtk::Label>,
        #[template_child]
        pub status: TemplateChild<gtk::Label>,

        pub sources: OnceCell<(GameModel, Preferences)>,
        /// The averages of 5 and of 12, from a solve until the next game's first move.
        pub averages: Cell<Option<(Millis, Option<Millis>)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Counters {
        const NAME: &str = "QuinzeCounters";
        type Type = super::Counters;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Counters {}
    impl WidgetImpl for Counters {}
    impl BoxImpl for Counters {}
}

glib::wrapper! {
    pub struct Counters(ObjectSubclass<imp::Counters>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Counters {
    pub fn bind(&self, game: &GameModel, preferences: &Preferences) {
        self.imp().sources.get_or_init(|| (game.clone(), preferences.clone()));
        let count = clone!(
            #[weak(rename_to = counters)]
            self,
            move |_: &GameModel| counters.count()
        );
        game.connect_moves_notify(count.clone());
        game.connect_elapsed_notify(count);
        let refresh = clone!(
            #[weak(rename_to = counters)]
            self,
            move |_: &GameModel| counters.refresh()
        );
        game.connect_started(refresh.clone());
        game.connect_next_puzzle(refresh.clone());
        game.connect_practice_notify(refresh.clone());
        game.connect_phase_notify(refresh);
        self.connect_clock_only_notify(Self::refresh);
        let keys = &["show-moves", "show-time", "show-tps", "time-format", "statistics"];
        preferences.watch_keys(keys, self, |counters, _| counters.refresh());
    }

    pub fn set_averages(&self, averages: Option<(Millis, Option<Millis>)>) {
        self.imp().averages.set(averages);
        self.refresh();
    }

    /// Updates the figures. This runs for every move, so it does no more than that.
    fn count(&self) {
        let imp = self.imp();
        let Some((game, preferences)) = imp.sources.get() else { return };
        let (moves, elapsed) = (game.moves(), game.elapsed());
        let figure = |label: &gtk::Label, text: &dyn Fn() -> String| {
            if label.parent().is_some_and(|counter| counter.get_visible()) {
                label.set_label(&if label.is_sensitive() {
                    text()
                } else {
                    i18n::NO_VALUE.to_owned()
                });
            }
        };
        figure(&imp.moves, &|| moves.to_string());
        figure(&imp.time, &|| i18n::time(elapsed, preferences.time_format()));
        figure(&imp.tps, &|| i18n::tps(engine::tps(moves, elapsed)));
    }

    fn refresh(&self) {
        let imp = self.imp();
        let Some((game, preferences)) = imp.sources.get() else { return };
        let (timed, clock_only) = (game.setup().mode.is_timed(), self.clock_only());
        for (counter, figure, key, applies) in [
            (&imp.moves_counter, &imp.moves, "show-moves", !clock_only || !timed),
            (&imp.time_counter, &imp.time, "show-time", timed),
            (&imp.tps_counter, &imp.tps, "show-tps", timed && !clock_only),
        ] {
            let showing = preferences.showing(key);
            counter.set_visible(applies && showing != Showing::Never);
            // A counter that waits for the solve keeps its place, so the board never shifts.
            figure.set_sensitive(showing == Showing::Always || game.phase() == Phase::Solved);
        }
        let shows = |figure: &gtk::Label| {
            figure.is_sensitive() && figure.parent().is_some_and(|counter| counter.get_visible())
        };
        game.set_tick(match preferences.time_format() {
            TimeFormat::Milliseconds | TimeFormat::Seconds if shows(&imp.time) => 33,
            TimeFormat::Tenths if shows(&imp.time) => 100,
            _ if shows(&imp.tps) => 250,
            _ => 1000,
        });
        imp.status.set_label(&self.status(game, preferences).join(" · "));
        self.count();
    }

    fn status(&self, game: &GameModel, preferences: &Preferences) -> Vec<String> {
        let format = |time| i18n::time(time, preferences.time_format());
        let mut parts = Vec::new();
        if let Some((of_5, of_12)) =
            self.imp().averages.get().filter(|_| preferences.boolean("statistics"))
        {
            // Translators: "ao5" and "ao12" are speed solvers' short forms of "average of 5" and "of 12".
            parts.push(tr!("ao5 {time}", time = format(of_5)));
            parts.extend(of_12.map(|time| tr!("ao12 {time}", time = format(time))));
            return parts;
        }
        let (mode, game) = (game.setup().mode, game.game());
        if !mode.is_plain() {
            parts.push(translate(&mode.name()));
        }
        if game.puzzles().len() > 1 {
            parts.push(tr!(
                "Puzzle {number} of {total}",
                number = game.current_puzzle() + 1,
                total = game.puzzles().len()
            ));
        }
        if game.marks().practice {
            parts.push(tr!("Practice"));
        }
        parts
    }
}
