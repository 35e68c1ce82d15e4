//! What the replay page shows: a solve or a solution, and for a while a shorter way through it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use engine::{Board, Direction, GameTypeRef, Goal, Setup};
use gtk::gio;
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::{Cancel, Solution, Solver};

use super::playback::Playback;
use super::timeline::Timeline;
use crate::i18n::{self, translate};
use crate::model::picture::{Artwork, Library, Picture};
use crate::model::play::current_game::CurrentGame;
use crate::model::support::search;
use crate::model::support::signals::publish;
use crate::model::support::task::TaskSlot;

const SOLUTION_TIME_LIMIT: Duration = Duration::from_secs(3);

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Viewer)]
    pub struct Viewer {
        #[property(get)]
        playback: RefCell<Playback>,
        #[property(get, construct_only)]
        title: RefCell<String>,
        #[property(get)]
        pub subtitle: RefCell<String>,
        /// Whether there is something to watch yet.
        #[property(get)]
        pub ready: Cell<bool>,
        /// Whether the solver's tables are being built.
        #[property(get)]
        pub building: Cell<bool>,
        /// How much of them is built.
        #[property(get, set)]
        progress: Cell<f64>,
        /// Whether the board shows a shorter way rather than the subject.
        #[property(get)]
        pub on_branch: Cell<bool>,
        /// What that way achieves.
        #[property(get)]
        pub branch_title: RefCell<String>,

        pub subject: RefCell<Option<Arc<Timeline>>>,
        pub branched_at: Cell<usize>,
        pub stop_building: RefCell<Cancel>,
        pub picture_loading: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Viewer {
        const NAME: &str = "QuinzeReplayViewer";
        type Type = super::Viewer;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Viewer {}
}

glib::wrapper! {
    pub struct Viewer(ObjectSubclass<imp::Viewer>);
}

impl Viewer {
    pub fn new(title: &str) -> Self {
        glib::Object::builder().property("title", title).build()
    }

    /// Plays `timeline` from its start.
    pub fn watch(&self, timeline: Arc<Timeline>) {
        let size = i18n::size(timeline.start_at(0).size());
        let mut facts = vec![translate(&timeline.game_type().name()), size];
        facts.extend(timeline.mode.label().as_ref().map(translate));
        facts.extend(timeline.display.label().as_ref().map(translate));
        // The label of a marathon or a relay already tells that there are several puzzles.
        if timeline.mode.run().is_none() {
            facts.extend(timeline.series().as_ref().map(translate));
        }
        self.play(timeline, facts.join(" · "));
    }

    /// Puts the picture of this name on the tiles. If it is no longer kept, they show numbers.
    pub fn show_picture(&self, name: Option<String>, library: &Library) {
        let Some(name) = name else { return };
        let board = self.playback().board();
        let library = library.clone();
        board.set_artwork(Artwork::Loading);
        self.imp().picture_loading.start(async move {
            let load = gio::spawn_blocking(move || Some((library.load(&name)?, name)));
            board.set_artwork(match load.await {
                Ok(Some((pixels, name))) => Artwork::Picture(Picture::new(name, pixels)),
                _ => Artwork::Numbers,
            });
        });
    }

    /// Solves the position on the board, and plays that. Dropping the future cancels the search.
    ///
    /// The first solution never waits for tables, and `on_shown` is called as it starts. If tables
    /// are missing, they are built while it plays, and a shorter solution takes its place.
    pub async fn watch_solution(
        &self,
        current: &CurrentGame,
        solver: Arc<Solver>,
        on_shown: impl Fn(),
    ) -> Option<()> {
        let game = current.game().game().clone();
        let position = game.board();
        let goal = game.goal();
        let solve = || {
            search::solve_at_once(
                solver.clone(),
                position.clone(),
                goal.clone(),
                SOLUTION_TIME_LIMIT,
            )
        };
        let first = solve().await?;
        // The mark comes only now, so that cancelling costs the player nothing.
        current.mark_seen(position);
        self.play_solution(game.setup().game_type, position, &first)?;
        on_shown();

        if !first.optimal && self.build_tables(&solver, goal.clone()).await {
            let second = solve().await?;
            if second.moves.len() < first.moves.len() {
                self.play_solution(game.setup().game_type, position, &second)?;
            } else if second.optimal {
                publish!(self, subtitle = describe(&second));
            }
        }
        Some(())
    }

    /// Builds the tables for `goal`. Returns false if it has them already, or it was cancelled.
    async fn build_tables(&self, solver: &Arc<Solver>, goal: Goal) -> bool {
        if !search::lacks_tables(solver.clone(), goal.clone()).await {
            return false;
        }

        let stop = Cancel::default();
        self.imp().stop_building.replace(stop.clone());
        self.set_progress(0.0);
        publish!(self, building = true);
        let report = |fraction| self.set_progress(fraction);
        let has_built = search::build_tables(solver.clone(), goal, stop, report).await;
        publish!(self, building = false);
        has_built
    }

    pub fn cancel_building(&self) {
        self.imp().stop_building.borrow().cancel();
    }

    fn play_solution(&self, game_type: GameTypeRef, start: &Board, found: &Solution) -> Option<()> {
        let timeline = Timeline::steady(game_type, start.clone(), &found.moves).ok()?;
        self.play(Arc::new(timeline), describe(found));
        Some(())
    }

    fn play(&self, timeline: Arc<Timeline>, subtitle: String) {
        self.imp().subject.replace(Some(timeline.clone()));
        self.playback().load(timeline, 0);
        self.playback().play();
        publish!(self, subtitle = subtitle, ready = true);
    }

    fn subject(&self) -> Option<Arc<Timeline>> {
        self.imp().subject.borrow().clone()
    }

    /// The moment of the subject that is on the board, or from which a shorter way has left it.
    pub fn subject_moment(&self) -> usize {
        if self.on_branch() {
            self.imp().branched_at.get()
        } else {
            self.playback().moment() as usize
        }
    }

    /// Pauses the subject at `moment`.
    pub fn jump_to(&self, moment: usize) {
        publish!(self, on_branch = false);
        if let Some(subject) = self.subject() {
            self.playback().load(subject, moment);
        }
    }

    /// Plays other `moves` from the subject's position at `moment`.
    pub fn branch_off(&self, moment: usize, moves: &[Direction], title: String) {
        let Some(subject) = self.subject() else { return };
        let start = subject.position_at(moment);
        let Ok(branch) = Timeline::steady(subject.game_type(), start, moves) else { return };

        self.imp().branched_at.set(moment);
        publish!(self, on_branch = true, branch_title = title);
        self.playback().load(Arc::new(branch), 0);
        self.playback().play();
    }

    /// Starts a practice game from the start of the puzzle that is being watched.
    pub fn try_again(&self, current: &CurrentGame) {
        let Some(subject) = self.subject() else { return };
        let setup = Setup {
            game_type: subject.game_type(),
            mode: subject.mode,
            display: subject.display,
            ..current.chosen()
        };
        current.deal_from(setup, Some(subject.start_at(self.subject_moment()).clone()));
    }
}

fn describe(solution: &Solution) -> String {
    if solution.optimal {
        ntr!("{n} move, optimal", "{n} moves, optimal", solution.moves.len())
    } else {
        ntr!("{n} move, not proved optimal", "{n} moves, not proved optimal", solution.moves.len())
    }
}
