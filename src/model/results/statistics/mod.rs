//! The statistics of a category, for a session or for all time.

pub mod plot;

mod report;
mod scopes;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};

use chrono::NaiveDate;
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, clone, prelude::*};
pub use report::{Headline, Report, Trend};
pub use scopes::Scopes;
use store::{Counts, Scope, Selection, Store};

use super::sessions;
use super::sources::Sources;
use super::updater::Updater;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "QuinzeStatisticsState")]
pub enum State {
    #[default]
    Empty,
    /// All solves of the category are practice.
    OnlyPractice,
    /// The category has solves, but none in the chosen session.
    EmptySession,
    Figures,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Statistics)]
    pub struct Statistics {
        #[property(get, construct_only)]
        updater: OnceCell<Updater>,
        #[property(get, set, builder(State::default()))]
        state: Cell<State>,
        #[property(get, set)]
        report: RefCell<Report>,
        #[property(get, set)]
        scopes: RefCell<Scopes>,

        /// This is `None` until the player chooses a scope.
        pub chosen: Cell<Option<Scope>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Statistics {
        const NAME: &str = "QuinzeStatistics";
        type Type = super::Statistics;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Statistics {}
}

glib::wrapper! {
    pub struct Statistics(ObjectSubclass<imp::Statistics>);
}

impl Statistics {
    pub fn new(sources: &Sources) -> Self {
        let updater = Updater::new(sources);
        let statistics: Self = glib::Object::builder().property("updater", &updater).build();
        updater.run(&statistics, Self::load);

        // A session that was chosen for one category may hold nothing of the next.
        sources.filter.connect_changed(clone!(
            #[weak]
            statistics,
            move |_| {
                if statistics.imp().chosen.get() != Some(Scope::AllTime) {
                    statistics.imp().chosen.set(None);
                }
            }
        ));
        statistics
    }

    pub fn sources(&self) -> Sources {
        self.updater().sources()
    }

    /// The scope that the figures cover.
    pub fn scope(&self) -> Scope {
        self.scopes().scope()
    }

    pub fn choose_scope(&self, scope: Scope) {
        self.imp().chosen.set(Some(scope));
        self.updater().request();
    }

    pub async fn start_session(self, today: NaiveDate) {
        if sessions::start(&self.sources(), today).await {
            self.choose_scope(Scope::CurrentSession);
        }
    }

    /// Makes new solves join the session that is shown.
    pub async fn resume_session(self) {
        if let Scope::Session(id) = self.scope() {
            sessions::resume(&self.sources(), id).await;
        }
    }

    async fn load(self) -> store::Result<()> {
        let sources = self.sources();
        let selection = sources.filter.selection();
        let chosen = self.imp().chosen.get();
        let trim = sources.trim();
        let format = sources.time_format();
        let shows_levels = sources.shows_levels();

        let read = sources.history.read(move |store| {
            let sessions = store.series_by_session(selection)?;
            let scopes = Scopes::read(store, &sessions, chosen)?;
            let mut report =
                Report::read(store, selection, &sessions, scopes.scope(), trim, format)?;
            if !shows_levels {
                report.level = None;
            }
            let state = state_of(store, selection, &report)?;
            Ok(Loaded { played: store.played_categories()?, scopes, report, state })
        });
        let Loaded { played, scopes, report, state } = read.await?;

        sources.filter.set_played(played);
        self.set_scopes(scopes);
        self.set_report(report);
        self.set_state(state);
        Ok(())
    }
}

/// All that one reading of the history gives.
struct Loaded {
    played: Vec<engine::Category>,
    scopes: Scopes,
    report: Report,
    state: State,
}

fn state_of(store: &Store, selection: Selection, report: &Report) -> store::Result<State> {
    if report.count + report.dnfs > 0 {
        return Ok(State::Figures);
    }
    Ok(match store.counts(selection)? {
        Counts { ranked: 1.., .. } => State::EmptySession,
        Counts { practice: 1.., .. } => State::OnlyPractice,
        _ => State::Empty,
    })
}
