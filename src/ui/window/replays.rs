//! Opens replays over the main pages.

use gtk::prelude::*;
use gtk::{gio, glib};
use store::SolveId;

use super::Window;
use crate::model::AppModel;
use crate::model::replay::Timeline;
use crate::ui::pages::replay::{self, ReplayPage};

impl Window {
    /// Adds `win.show-replay`, which takes the id of a stored solve.
    pub(super) fn install_replays(&self) {
        let show_replay = gio::ActionEntry::builder("show-replay")
            .parameter_type(Some(glib::VariantTy::INT64))
            .activate(|window: &Self, _, id| {
                let id = SolveId(id.and_then(glib::Variant::get).unwrap_or_default());
                glib::spawn_future_local(window.clone().watch_stored(id));
            });
        self.add_action_entries([show_replay.build()]);
    }

    pub(super) fn replay_models(&self) -> replay::Models<'_> {
        let AppModel { current, preferences, messages, solver, pictures, .. } = self.model();
        replay::Models { current, preferences, messages, solver, library: &pictures.library }
    }

    /// The last game that ended, if there is one.
    pub(super) fn last_timeline(&self) -> Option<Timeline> {
        let solve = self.model().current.last_solve()?;
        Timeline::of_solve(&solve)
    }

    pub(super) fn watch_last(&self) {
        if let Some(timeline) = self.last_timeline() {
            self.watch(timeline);
        }
    }

    pub(super) fn watch(&self, timeline: Timeline) {
        for puzzle in timeline.puzzles() {
            self.model().current.mark_seen(puzzle.start());
        }
        self.open_replay(&ReplayPage::of_timeline(timeline, self.replay_models()));
    }

    /// Shows how the game on the board is solved.
    pub(super) fn watch_solution(&self) {
        self.open_replay(&ReplayPage::of_solution(self.replay_models()));
    }

    async fn watch_stored(self, id: SolveId) {
        let AppModel { history, messages, .. } = self.model();
        let found = history.read(move |store| store.solve(id)).await;
        if let Some(solve) = messages.or_report(found).flatten()
            && let Some(timeline) = Timeline::of_solve(&solve)
        {
            self.watch(timeline);
        }
    }

    fn open_replay(&self, page: &ReplayPage) {
        self.uncover();
        self.cover(page, page.header_bar());
        page.focus_first();
    }
}
