//! A category's ranking, as a list model that holds only the solves that are looked at.

mod ranking;
mod slot;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::LazyLock;

use engine::average::Measure;
use gtk::gio::subclass::prelude::*;
use gtk::gio::{self, prelude::*};
use gtk::glib::{self, clone, subclass::Signal};
pub use ranking::Record;
use ranking::{Query, Ranking};
pub use slot::RecordSlot;

use super::sources::Sources;
use super::updater::Updater;
use crate::model::preferences::{Showing, key};
use crate::model::support::signals::plain_signals;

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
        #[property(get, construct_only)]
        updater: OnceCell<Updater>,
        #[property(get, set, builder(Sort::default()))]
        sort: Cell<Sort>,
        /// The list has a column for TPS. It starts as the game's counter of TPS is set.
        #[property(get, set)]
        shows_tps: Cell<bool>,
        #[property(get, set)]
        has_solves: Cell<bool>,
        /// The solve that was played last is in the list.
        #[property(get, set)]
        has_latest: Cell<bool>,

        /// The current mode ranks by this.
        pub usual_sort: Cell<Sort>,
        pub ranking: RefCell<Option<Ranking>>,
        pub slots: RefCell<HashMap<u32, glib::WeakRef<RecordSlot>>>,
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
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("replaced").build()]);
            &*SIGNALS
        }
    }

    impl ListModelImpl for Records {
        fn item_type(&self) -> glib::Type {
            RecordSlot::static_type()
        }

        fn n_items(&self) -> u32 {
            match &*self.ranking.borrow() {
                Some(ranking) => ranking.len,
                None => 0,
            }
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            if position >= self.n_items() {
                return None;
            }
            Some(self.obj().slot(position).upcast())
        }
    }
}

glib::wrapper! {
    pub struct Records(ObjectSubclass<imp::Records>) @implements gio::ListModel;
}

impl Records {
    pub fn new(sources: &Sources) -> Self {
        let updater = Updater::new(sources);
        let records: Self = glib::Object::builder().property("updater", &updater).build();
        updater.run(&records, Self::load);

        records.connect_sort_notify(|records| records.updater().request());
        records.connect_shows_tps_notify(|records| {
            if !records.shows_tps() && records.sort() == Sort::Tps {
                records.set_sort(records.imp().usual_sort.get());
            }
        });
        sources.preferences.watch(key::SHOW_TPS, &records, |records, showing| {
            records.set_shows_tps(showing != Showing::Never);
        });
        sources.filter.connect_changed(clone!(
            #[weak]
            records,
            move |_| records.follow_mode()
        ));
        records.follow_mode();
        records
    }

    plain_signals! {
        /// The list now holds another category, or another order.
        connect_replaced => "replaced",
    }

    pub fn sources(&self) -> Sources {
        self.updater().sources()
    }

    pub async fn position_of_latest(&self) -> Option<u32> {
        let query = self.shown_query()?;
        let id = self.imp().ranking.borrow().as_ref()?.latest?;
        let find = move |store: &store::Store| store.position(query.selection, query.sort, id);
        self.sources().history.read(find).await.ok()?
    }

    /// The player's choice of sort lasts until a mode ranks by another figure.
    fn follow_mode(&self) {
        let is_timed = self.sources().filter.category().mode.is_timed();
        let usual = if is_timed { Sort::Time } else { Sort::Moves };
        if self.imp().usual_sort.replace(usual) != usual {
            self.set_sort(usual);
        }
    }

    fn shown_query(&self) -> Option<Query> {
        self.imp().ranking.borrow().as_ref().map(|ranking| ranking.query)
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

    /// A slot whose solve is not in memory stays empty until the next load has fetched it.
    fn fill(&self, position: u32, slot: &RecordSlot) {
        let record = match &*self.imp().ranking.borrow() {
            Some(ranking) if ranking.has_read(position) => ranking.record(position),
            _ => {
                self.updater().request();
                None
            }
        };
        if slot.record() != record {
            slot.set_record(record);
        }
    }

    /// Forgets the slots that no row holds any more, and returns the others.
    fn slots_in_use(&self) -> HashMap<u32, RecordSlot> {
        let mut slots = self.imp().slots.borrow_mut();
        slots.retain(|&position, slot| position < self.n_items() && slot.upgrade().is_some());
        slots.iter().filter_map(|(&position, slot)| Some((position, slot.upgrade()?))).collect()
    }

    async fn load(self) -> store::Result<()> {
        let sources = self.sources();
        let sort = match self.sort() {
            Sort::Time => Measure::Time,
            Sort::Moves => Measure::Moves,
            Sort::Tps => Measure::Tps,
        };
        let query = Query { selection: sources.filter.selection(), sort };
        let positions: Vec<u32> = self.slots_in_use().into_keys().collect();
        let format = sources.time_format();

        let ranking =
            sources.history.read(move |store| Ranking::read(store, query, &positions, format));
        self.set_ranking(ranking.await?);
        sources.filter.set_played(sources.history.read(store::Store::played_categories).await?);
        Ok(())
    }

    fn set_ranking(&self, ranking: Ranking) {
        let old_len = self.n_items();
        let new_len = ranking.len;
        let is_replaced = self.shown_query() != Some(ranking.query);
        self.set_has_latest(ranking.latest.is_some());
        self.imp().ranking.replace(Some(ranking));

        // Slots stand for positions, not for solves, so only the end of the list comes and goes.
        if old_len != new_len {
            let kept = old_len.min(new_len);
            self.items_changed(kept, old_len - kept, new_len - kept);
        }
        if is_replaced {
            self.emit_by_name::<()>("replaced", &[]);
        }
        for (position, slot) in self.slots_in_use() {
            self.fill(position, &slot);
        }
        self.set_has_solves(new_len > 0);
    }
}
