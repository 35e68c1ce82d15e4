//! What the replay page shows: a solve or a solution, and for a while a shorter way through it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use engine::{Direction, Setup};
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::Solver;

use super::playback::Playback;
use super::timeline::Timeline;
use crate::i18n::{self, translate};
use crate::model::current_game::CurrentGame;
use crate::model::game::GameModel;
use crate::model::search;
use crate::model::signals::publish;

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
        /// How much of the solver's tables is built, while that holds the search up.
        #[property(get, set)]
        progress: Cell<f64>,
        /// Whether the board shows a shorter way rather than the subject.
        #[property(get)]
        pub on_branch: Cell<bool>,

        pub subject: RefCell<Option<Arc<Timeline>>>,
        pub branched_at: Cell<usize>,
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
        let size = i18n::size(timeline.puzzles()[0].start().size());
        let mut facts = vec![translate(&timeline.game_type.name()), size];
        facts.extend(
            timeline.series().or_else(|| timeline.mode.label()).map(|label| translate(&label)),
        );
        self.play(timeline, facts.join(" · "));
    }

    /// Solves the position on the board, and plays that. Dropping the future cancels the search.
    pub async fn watch_solution(&self, model: &GameModel, solver: Arc<Solver>) -> Option<()> {
        let game = model.game().clone();
        let (position, goal) = (game.board().clone(), game.goal().clone());
        let report = |fraction| self.set_progress(fraction);
        let found =
            search::solve(solver, position.clone(), goal, SOLUTION_TIME_LIMIT, report).await?;
        let timeline = Timeline::steady(game.setup().game_type, position, &found.moves).ok()?;
        // The mark comes only now, so that cancelling costs the player nothing.
        if model.game().puzzles() == game.puzzles() {
            model.mark_practice();
        }
        let subtitle = if found.optimal {
            ntr!("{n} move, optimal", "{n} moves, optimal", found.moves.len())
        } else {
            ntr!("{n} move, not proved optimal", "{n} moves, not proved optimal", found.moves.len())
        };
        self.play(Arc::new(timeline), subtitle);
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
        self.subject().into_iter().for_each(|subject| self.playback().load(subject, moment));
    }

    /// Plays other `moves` from the subject's position at `moment`.
    pub fn branch_off(&self, moment: usize, moves: &[Direction]) {
        let Some(subject) = self.subject() else { return };
        if let Ok(branch) = Timeline::steady(subject.game_type, subject.position_at(moment), moves)
        {
            self.imp().branched_at.set(moment);
            publish!(self, on_branch = true);
            self.playback().load(Arc::new(branch), 0);
            self.playback().play();
        }
    }

    /// Starts a practice game from the start of the puzzle that is being watched.
    pub fn try_again(&self, current: &CurrentGame) {
        let Some(subject) = self.subject() else { return };
        let setup = Setup { game_type: subject.game_type, mode: subject.mode, ..current.chosen() };
        current.deal_from(setup, Some(subject.puzzle_at(self.subject_moment()).0.start().clone()));
    }
}
