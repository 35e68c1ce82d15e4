//! The attempts of the current session or of all time, with their current and best averages.

mod scores;
#[cfg(test)]
mod tests;
mod words;

use std::cell::{Cell, OnceCell, RefCell};

use engine::link::{self, Replay};
use engine::{Solve, TimeFormat};
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, clone, prelude::*};
pub use scores::{Average, Mark, Pick, Scores};
use store::{Scope, SolveId, Store};

use crate::model::history::History;
use crate::model::support::reloader::Reloader;
use crate::model::{Filter, Messages, Preferences, key};

pub struct Sources {
    history: History,
    filter: Filter,
    preferences: Preferences,
    messages: Messages,
    scope: Scope,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Scoreboard)]
    pub struct Scoreboard {
        /// The history is read only while this is set.
        #[property(get, set)]
        active: Cell<bool>,
        #[property(get, set)]
        scores: RefCell<Scores>,

        pub sources: OnceCell<Sources>,
        /// The scores are those of the history just before its latest change.
        pub has_followed: Cell<bool>,
        pub reloader: Reloader,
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
    /// It is active while the player wants to see the session, and announces new best averages.
    pub fn of_session(
        history: &History,
        filter: &Filter,
        preferences: &Preferences,
        messages: &Messages,
    ) -> Self {
        let session = Self::new(history, filter, preferences, messages, Scope::CurrentSession);
        preferences.watch(key::SHOW_SESSION, &session, |session, shows| session.set_active(shows));
        session
    }

    pub fn new(
        history: &History,
        filter: &Filter,
        preferences: &Preferences,
        messages: &Messages,
        scope: Scope,
    ) -> Self {
        let board: Self = glib::Object::new();
        board.imp().sources.get_or_init(|| Sources {
            history: history.clone(),
            filter: filter.clone(),
            preferences: preferences.clone(),
            messages: messages.clone(),
            scope,
        });
        board.connect_active_notify(|board| {
            board.imp().has_followed.set(false);
            board.reload();
        });
        history.connect_changed(clone!(
            #[weak]
            board,
            move |_| board.reload()
        ));
        filter.connect_changed(clone!(
            #[weak]
            board,
            move |_| board.reload()
        ));
        preferences.watch(key::AVERAGE_TRIM, &board, |board, _| board.reload());
        preferences.watch(key::TIME_FORMAT, &board, |board, _| board.notify_scores());
        board
    }

    pub fn is_of_session(&self) -> bool {
        self.sources().scope != Scope::AllTime
    }

    pub fn time_format(&self) -> TimeFormat {
        self.sources().preferences.get(key::TIME_FORMAT)
    }

    /// If the solve has no replay, the player is told so.
    pub async fn has_replay(&self, id: SolveId) -> bool {
        let Sources { history, messages, .. } = self.sources();
        let entry = messages.or_report(history.read(move |store| store.entry(id)).await).flatten();
        let has_replay = entry.is_some_and(|entry| entry.has_recording);
        if !has_replay {
            messages.toast(&tr!("The moves of this solve were not recorded"));
        }
        has_replay
    }

    /// The average as text for a forum or a chat.
    pub async fn text(&self, pick: Pick) -> Option<String> {
        self.write_out(pick, |scores, average, solves| scores.text(average, solves)).await
    }

    /// A replay link to all solves of the average. If there is none, the player is told why.
    pub async fn link(&self, pick: Pick) -> Option<String> {
        let write = |_: &Scores, _: &Average, solves: &[Solve]| {
            Some(link::write(&Replay::of_solves(solves)?))
        };
        let link = self.write_out(pick, write).await?;
        if link.is_none() {
            self.sources()
                .messages
                .toast(&tr!("A link cannot hold a DNF or a solve without moves"));
        }
        link
    }

    pub fn confirm_copy(&self) {
        self.sources().messages.toast(&tr!("Copied"));
    }

    /// Loads the solves of an average, and calls `write` on the history's thread.
    async fn write_out<T: Send + 'static>(
        &self,
        pick: Pick,
        write: fn(&Scores, &Average, &[Solve]) -> T,
    ) -> Option<T> {
        let (Sources { history, messages, .. }, scores) = (self.sources(), self.scores());
        let average = scores.average(pick)?.clone();
        let job = move |store: &Store| {
            let solves =
                scores.series.ids[average.attempts.clone()].iter().map(|&id| store.solve(id));
            let solves: Option<Vec<Solve>> = solves.collect::<store::Result<_>>()?;
            Ok(solves.map(|solves| write(&scores, &average, &solves)))
        };
        messages.or_report(history.read(job).await).flatten()
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn sources(&self) -> &Sources {
        self.imp().sources.get().expect("a scoreboard has its sources")
    }

    fn reload(&self) {
        if self.active() {
            self.imp().reloader.request(self, Self::load);
        }
    }

    /// The old scores stay if the history fails, which the window reports by itself.
    async fn load(self) {
        let Sources { history, filter, preferences, messages, scope } = self.sources();
        // A session's averages run over all its attempts, whatever they were made with.
        let selection =
            if self.is_of_session() { filter.category().into() } else { filter.selection() };
        let (scope, trim) = (*scope, preferences.get(key::AVERAGE_TRIM));
        let read = history.read(move |store| Scores::read(store, selection, scope, trim));
        let Ok(scores) = read.await else { return };
        let records: Vec<String> = (scores.new_records(&self.scores()).iter())
            .map(|it| format!("{} {}", it.pick.short_name(), it.figure(self.time_format())))
            .collect();
        if self.imp().has_followed.replace(true) && !records.is_empty() {
            messages.toast(&tr!("New best average: {averages}", averages = records.join(" · ")));
        }
        self.set_scores(scores);
    }
}
