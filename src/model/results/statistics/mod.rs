//! The statistics of a category, for a session or for all time.

pub mod plot;

mod report;
mod sessions;
mod splits;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};

use chrono::NaiveDate;
use engine::TimeFormat;
use engine::average::Trim;
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, clone, prelude::*};
pub use report::Report;
use sessions::ScopeChoice;
pub use splits::Splits;
use store::{Counts, Scope, Session, Store};

use crate::i18n::translate;
use crate::model::history::History;
use crate::model::support::reloader::Reloader;
use crate::model::{Filter, Messages, Preferences, key};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "QuinzeStatisticsState")]
pub enum State {
    #[default]
    Loading,
    Figures,
    Empty,
    /// All solves of the category are practice.
    OnlyPractice,
    /// The category has solves, but none in the chosen session.
    EmptySession,
    Failed,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Statistics)]
    pub struct Statistics {
        /// The history is read only while this is set.
        #[property(get, set)]
        active: Cell<bool>,
        #[property(get, set, builder(State::default()))]
        state: Cell<State>,
        #[property(get, set)]
        error: RefCell<String>,
        #[property(get, set, nullable)]
        report: RefCell<Option<Report>>,
        #[property(get, set)]
        splits: RefCell<Splits>,
        #[property(get, set)]
        scope_labels: RefCell<Vec<String>>,
        #[property(get, set)]
        can_rename: Cell<bool>,
        #[property(get, set)]
        can_resume: Cell<bool>,
        /// This is the place of the chosen scope among the labels.
        #[property(get, set = Self::set_scope_position)]
        scope_position: Cell<u32>,
        #[property(get, construct_only)]
        history: OnceCell<History>,
        #[property(get, construct_only)]
        filter: OnceCell<Filter>,

        pub messages: RefCell<Messages>,
        pub choices: RefCell<Vec<ScopeChoice>>,
        pub scope: Cell<Scope>,
        pub trim: Cell<Trim>,
        pub time_format: Cell<TimeFormat>,
        pub reloader: Reloader,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Statistics {
        const NAME: &str = "QuinzeStatistics";
        type Type = super::Statistics;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Statistics {}

    impl Statistics {
        fn set_scope_position(&self, position: u32) {
            let Some(choice) = self.choices.borrow().get(position as usize).cloned() else {
                return;
            };
            self.scope_position.set(position);
            self.obj().set_can_rename(choice.session.is_some());
            self.obj().set_can_resume(matches!(choice.scope, Scope::Session(_)));
            if self.scope.replace(choice.scope) != choice.scope {
                self.obj().reload();
            }
        }
    }
}

glib::wrapper! {
    pub struct Statistics(ObjectSubclass<imp::Statistics>);
}

impl Statistics {
    pub fn new(
        history: &History,
        filter: &Filter,
        preferences: &Preferences,
        messages: &Messages,
    ) -> Self {
        let statistics: Self =
            glib::Object::builder().property("history", history).property("filter", filter).build();
        statistics.imp().messages.replace(messages.clone());
        statistics.set_choices(sessions::choices(None, Vec::new()));
        statistics.connect_active_notify(Self::reload);
        history.connect_changed(clone!(
            #[weak]
            statistics,
            move |_| statistics.reload()
        ));
        filter.connect_changed(clone!(
            #[weak]
            statistics,
            move |_| statistics.reload()
        ));
        preferences.watch(key::AVERAGE_TRIM, &statistics, |statistics, trim| {
            statistics.imp().trim.set(trim);
            statistics.reload();
        });
        preferences.watch(key::TIME_FORMAT, &statistics, |statistics, format| {
            statistics.imp().time_format.set(format);
            statistics.reload();
        });
        statistics
    }

    pub fn time_format(&self) -> TimeFormat {
        self.imp().time_format.get()
    }

    pub fn scope(&self) -> Scope {
        self.imp().scope.get()
    }

    /// A session that is not among the choices gives way to the current one.
    pub fn set_scope(&self, scope: Scope) {
        let position = self.imp().choices.borrow().iter().position(|choice| choice.scope == scope);
        self.set_scope_position(position.unwrap_or(0) as u32);
    }

    /// Returns the session that the scope stands for.
    pub fn session(&self) -> Option<Session> {
        self.imp().choices.borrow().get(self.scope_position() as usize)?.session.clone()
    }

    pub async fn start_session(self, today: NaiveDate) {
        if self.change(move |store| store.start_session(today).map(drop)).await {
            self.set_scope(Scope::CurrentSession);
            self.imp().messages.borrow().toast(&tr!("New session started"));
        }
    }

    /// Makes new solves join the chosen session.
    pub async fn resume_session(self) {
        if let Some(session) = self.session() {
            self.change(move |store| store.resume_session(session.id)).await;
        }
    }

    pub async fn rename_session(&self, session: Session, name: String) {
        self.change(move |store| store.rename_session(session.id, &name)).await;
    }

    /// Returns whether the change was made. If not, the player has been told why.
    async fn change(
        &self,
        change: impl FnOnce(&mut Store) -> store::Result<()> + Send + 'static,
    ) -> bool {
        let result = self.history().write(change).await;
        self.imp().messages.borrow().or_report(result).is_some()
    }

    fn set_choices(&self, choices: Vec<ScopeChoice>) {
        // Observers hear of the labels and the position only once the two agree.
        let _frozen = self.freeze_notify();
        let labels: Vec<String> = choices.iter().map(|choice| choice.label.clone()).collect();
        self.imp().choices.replace(choices);
        if labels != self.scope_labels() {
            self.set_scope_labels(labels);
        }
        self.set_scope(self.scope());
    }

    /// The old figures stay until the new ones arrive.
    fn reload(&self) {
        if self.active() {
            self.imp().reloader.request(self, async |statistics| {
                if let Err(error) = statistics.load().await {
                    statistics.set_error(translate(&error));
                    statistics.set_state(State::Failed);
                }
            });
        }
    }

    async fn load(&self) -> store::Result<()> {
        let (history, selection) = (self.history(), self.filter().selection());
        self.set_choices(history.read(sessions::read_choices).await?);
        let (scope, trim) = (self.scope(), self.imp().trim.get());
        let report = history.read(move |store| Report::read(store, selection, scope, trim)).await?;
        let state = match report.count + report.dnfs {
            0 => match history.read(move |store| store.counts(selection)).await? {
                Counts { ranked: 1.., .. } => State::EmptySession,
                Counts { practice: 1.., .. } => State::OnlyPractice,
                _ => State::Empty,
            },
            _ => State::Figures,
        };
        self.set_report(Some(report));
        self.set_state(state);
        // The splits come last, because replaying large boards takes longer than all the rest.
        let splits = history.read(move |store| Splits::read(store, selection, scope)).await;
        self.set_splits(splits.unwrap_or_default());
        Ok(())
    }
}
