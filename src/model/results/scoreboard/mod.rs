//! The averages of the current session with its attempts, or the best averages of all time.

mod scores;
#[cfg(test)]
mod tests;
mod words;

use std::cell::{OnceCell, RefCell};

use engine::Solve;
use engine::link::{self, Replay};
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, prelude::*};
pub use scores::{Average, Mark, Pick, Scores};
use store::{SolveId, Store};

use super::sources::Sources;
use super::updater::Updater;
use crate::model::preferences::key;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Scoreboard)]
    pub struct Scoreboard {
        #[property(get, construct_only)]
        updater: OnceCell<Updater>,
        #[property(get, set)]
        scores: RefCell<Scores>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Scoreboard {
        const NAME: &str = "QuinzeScoreboard";
        type Type = super::Scoreboard;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Scoreboard {}
}

glib::wrapper! {
    pub struct Scoreboard(ObjectSubclass<imp::Scoreboard>);
}

impl Scoreboard {
    /// It is active while the player wants to see the session.
    pub fn of_session(sources: &Sources) -> Self {
        let board = Self::new(sources);
        let updater = board.updater();
        updater.run(&board, Self::load_session);
        sources.preferences.watch(key::SHOW_SESSION, &updater, |updater, is_wanted| {
            updater.set_active(is_wanted);
        });
        board
    }

    pub fn of_all_time(sources: &Sources) -> Self {
        let board = Self::new(sources);
        board.updater().run(&board, Self::load_all_time);
        board
    }

    fn new(sources: &Sources) -> Self {
        glib::Object::builder().property("updater", Updater::new(sources)).build()
    }

    pub fn sources(&self) -> Sources {
        self.updater().sources()
    }

    /// If the solve has no replay, the player is told so.
    pub async fn has_replay(&self, id: SolveId) -> bool {
        let Sources { history, messages, .. } = self.sources();
        let result = history.read(move |store| store.entry(id)).await;
        let Some(Some(entry)) = messages.or_report(result) else { return false };
        if !entry.has_recording {
            messages.toast(&tr!("The moves of this solve were not recorded"));
        }
        entry.has_recording
    }

    /// The average as text for a forum or a chat.
    pub async fn text(&self, pick: Pick) -> Option<String> {
        self.write_out(pick, Scores::text).await
    }

    /// A replay link to all solves of the average. If there is none, the player is told why.
    pub async fn link(&self, pick: Pick) -> Option<String> {
        let write = |_: &Scores, _: &Average, solves: &[Solve]| {
            Some(link::write(&Replay::of_solves(solves)?))
        };
        let link = self.write_out(pick, write).await?;
        if link.is_none() {
            let reason = tr!("A link cannot hold a DNF or a solve without moves");
            self.sources().messages.toast(&reason);
        }
        link
    }

    /// Loads the solves of an average, and calls `write` on the history's thread.
    async fn write_out<T: Send + 'static>(
        &self,
        pick: Pick,
        write: fn(&Scores, &Average, &[Solve]) -> T,
    ) -> Option<T> {
        let scores = self.scores();
        let average = scores.average(pick)?.clone();
        let job = move |store: &Store| {
            let mut solves = Vec::new();
            for &id in &average.attempts.ids {
                let Some(solve) = store.solve(id)? else { return Ok(None) };
                solves.push(solve);
            }
            Ok(Some(write(&scores, &average, &solves)))
        };

        let Sources { history, messages, .. } = self.sources();
        messages.or_report(history.read(job).await)?
    }

    /// A session's averages run over all its attempts, whatever device they were made with.
    async fn load_session(self) -> store::Result<()> {
        let sources = self.sources();
        let category = sources.filter.category();
        let trim = sources.trim();
        let scores = sources.history.read(move |store| Scores::of_session(store, category, trim));
        self.set_scores(scores.await?);
        Ok(())
    }

    async fn load_all_time(self) -> store::Result<()> {
        let sources = self.sources();
        let selection = sources.filter.selection();
        let trim = sources.trim();
        let scores = sources.history.read(move |store| Scores::of_all_time(store, selection, trim));
        self.set_scores(scores.await?);
        Ok(())
    }
}
