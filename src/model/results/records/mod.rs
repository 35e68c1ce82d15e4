//! A category's ranking, as a list model that holds only the solves that are looked at.

mod deletions;
mod ranking;
mod slot;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::OnceLock;

pub use deletions::Deletions;
use engine::average::Measure;
use engine::{Category, TimeFormat};
use gtk::gio::subclass::prelude::*;
use gtk::gio::{self, prelude::*};
use gtk::glib::{self, clone, subclass::Signal};
pub use ranking::Record;
use ranking::{Query, Ranking};
pub use slot::RecordSlot;

use crate::i18n::translate;
use crate::model::history::History;
use crate::model::support::reloader::Reloader;
use crate::model::support::signals::plain_signals;
use crate::model::{Filter, Preferences, key};

const MOST_OTHER_CATEGORIES: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "QuinzeRecordsState")]
pub enum State {
    #[default]
    Loading,
    Ranking,
    Empty,
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "QuinzeRecordsSort")]
pub enum Sort {
    #[default]
    Time,
    Moves,
    Tps,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Records)]
    pub struct Records {
        /// The history is read only while this is set.
        #[property(get, set)]
        active: Cell<bool>,
        #[property(get, set, builder(Sort::default()))]
        sort: Cell<Sort>,
        #[property(get, set, builder(State::default()))]
        state: Cell<State>,
        #[property(get, set)]
        error: RefCell<String>,
        #[property(get, set)]
        has_latest: Cell<bool>,
        #[property(get, construct_only)]
        history: OnceCell<History>,
        #[property(get, construct_only)]
        filter: OnceCell<Filter>,

        /// The current mode ranks by this.
        pub usual_sort: Cell<Sort>,
        pub time_format: Cell<TimeFormat>,
        pub ranking: RefCell<Option<Ranking>>,
        pub other_categories: RefCell<Vec<(Category, u32)>>,
        pub slots: RefCell<HashMap<u32, glib::WeakRef<RecordSlot>>>,
        pub reloader: Reloader,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Records {
        const NAME: &str = "QuinzeRecords";
        type Type = super::Records;
        type Interfaces = (gio::ListModel,);
    }

    #[glib::derived_properties]
    impl ObjectImpl for Records {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| [Signal::builder("replaced").build()])
        }
    }

    impl ListModelImpl for Records {
        fn item_type(&self) -> glib::Type {
            RecordSlot::static_type()
        }

        fn n_items(&self) -> u32 {
            self.ranking.borrow().as_ref().map_or(0, |ranking| ranking.len)
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            (position < self.n_items()).then(|| self.obj().slot(position).upcast())
        }
    }
}

glib::wrapper! {
    pub struct Records(ObjectSubclass<imp::Records>) @implements gio::ListModel;
}

impl Records {
    pub fn new(history: &History, filter: &Filter, preferences: &Preferences) -> Self {
        let records: Self =
            glib::Object::builder().property("history", history).property("filter", filter).build();
        records.connect_active_notify(Self::reload);
        records.connect_sort_notify(Self::reload);
        history.connect_changed(clone!(
            #[weak]
            records,
            move |_| records.reload()
        ));
        filter.connect_changed(clone!(
            #[weak]
            records,
            move |_| records.follow_filter()
        ));
        preferences.watch(key::TIME_FORMAT, &records, |records, format| {
            records.imp().time_format.set(format);
            records.reload();
        });
        records.follow_filter();
        records
    }

    plain_signals! {
        /// The list now holds another category, or another order.
        connect_replaced => "replaced",
    }

    /// While the list is empty, these are the fullest categories, with the solves in each.
    pub fn other_categories(&self) -> Vec<(Category, u32)> {
        self.imp().other_categories.borrow().clone()
    }

    pub async fn position_of_latest(&self) -> Option<u32> {
        let (query, id) = self
            .imp()
            .ranking
            .borrow()
            .as_ref()
            .and_then(|shown| Some((shown.query, shown.latest?)))?;
        let find = move |store: &store::Store| store.position(query.selection, query.sort, id);
        self.history().read(find).await.ok()?
    }

    /// The player's choice of sort lasts until a mode ranks by another figure.
    fn follow_filter(&self) {
        let usual = if self.filter().category().mode.is_timed() { Sort::Time } else { Sort::Moves };
        if self.imp().usual_sort.replace(usual) != usual {
            self.set_sort(usual);
        }
        self.reload();
    }

    fn slot(&self, position: u32) -> RecordSlot {
        let slots = &self.imp().slots;
        if let Some(slot) = slots.borrow().get(&position).and_then(glib::WeakRef::upgrade) {
            return slot;
        }
        let slot: RecordSlot = glib::Object::new();
        slots.borrow_mut().insert(position, slot.downgrade());
        self.fill(position, &slot);
        slot
    }

    fn fill(&self, position: u32, slot: &RecordSlot) {
        let record = match &*self.imp().ranking.borrow() {
            Some(ranking) if ranking.has_read(position) => {
                ranking.record(position, self.imp().time_format.get())
            }
            _ => {
                self.reload();
                None
            }
        };
        if slot.record() != record {
            slot.set_record(record);
        }
    }

    fn slots_in_use(&self) -> HashMap<u32, RecordSlot> {
        let mut slots = self.imp().slots.borrow_mut();
        slots.retain(|&position, slot| position < self.n_items() && slot.upgrade().is_some());
        slots.iter().filter_map(|(&position, slot)| Some((position, slot.upgrade()?))).collect()
    }

    /// The old contents stay until the new ones arrive.
    fn reload(&self) {
        if self.active() {
            self.imp().reloader.request(self, Self::load);
        }
    }

    async fn load(self) {
        let sort = match self.sort() {
            Sort::Time => Measure::Time,
            Sort::Moves => Measure::Moves,
            Sort::Tps => Measure::Tps,
        };
        let query = Query { selection: self.filter().selection(), sort };
        let positions: Vec<u32> = self.slots_in_use().into_keys().collect();
        let found = self.history().read(move |store| {
            let ranking = Ranking::read(store, query, &positions)?;
            let others = if ranking.len == 0 { store.categories()? } else { Vec::new() };
            Ok((ranking, others))
        });
        match found.await {
            Ok((ranking, mut others)) => {
                others.retain(|&(other, _)| other != query.selection.category);
                others.truncate(MOST_OTHER_CATEGORIES);
                self.imp().other_categories.replace(others);
                self.set_ranking(Some(ranking));
                self.set_state(if self.n_items() > 0 { State::Ranking } else { State::Empty });
            }
            Err(error) => {
                self.set_error(translate(&error));
                self.set_ranking(None);
                self.set_state(State::Failed);
            }
        }
    }

    fn set_ranking(&self, ranking: Option<Ranking>) {
        self.set_has_latest(ranking.as_ref().is_some_and(|ranking| ranking.latest.is_some()));
        let (query, old_len) = (ranking.as_ref().map(|ranking| ranking.query), self.n_items());
        let old_query = self.imp().ranking.replace(ranking).map(|old| old.query);
        let kept = old_len.min(self.n_items());
        if old_len != self.n_items() {
            self.items_changed(kept, old_len - kept, self.n_items() - kept);
        }
        if query != old_query {
            self.emit_by_name::<()>("replaced", &[]);
        }
        for (position, slot) in self.slots_in_use() {
            self.fill(position, &slot);
        }
    }
}
