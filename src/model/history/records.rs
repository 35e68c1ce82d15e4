//! A category's ranking as a list model that loads only what is looked at.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::sync::OnceLock;
use std::time::Duration;

use engine::Category;
use engine::average::Measure;
use gtk::gio::subclass::prelude::*;
use gtk::gio::{self, prelude::*};
use gtk::glib::{self, subclass::Signal};
use store::{Counts, Entry, SolveId, Store};

use super::{History, Reloader};
use crate::i18n::translate;
use crate::model::signals::plain_signals;

const PAGE: u32 = 256;
/// A list view builds and fills some 200 rows at once, wherever they are. Given a screenful at a
/// time, it can draw the first while the others are still to come.
const SCREENFUL: u32 = 20;
/// The first screenful may have to wait this long for its frame, which more rows would make late.
const FRAME: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Counted from 1. A practice game has none.
    pub place: Option<u32>,
    pub entry: Entry,
    pub is_latest: bool,
    pub is_timed: bool,
}

/// The part of a ranking that is in memory.
#[derive(Default)]
struct Loaded {
    counts: Counts,
    latest: Option<SolveId>,
    is_timed: bool,
    pages: HashMap<u32, Vec<Entry>>,
}

impl Loaded {
    fn record(&self, position: u32) -> Option<Record> {
        let entry = *self.pages.get(&(position / PAGE))?.get((position % PAGE) as usize)?;
        let place = (!entry.marks.practice).then_some(position + 1);
        Some(Record {
            place,
            entry,
            is_latest: self.latest == Some(entry.id),
            is_timed: self.is_timed,
        })
    }

    fn len(&self) -> u32 {
        self.counts.ranked + self.counts.practice
    }
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct RecordSlot(pub Cell<Option<Record>>);

    #[glib::object_subclass]
    impl ObjectSubclass for RecordSlot {
        const NAME: &str = "QuinzeRecordSlot";
        type Type = super::RecordSlot;
    }

    impl ObjectImpl for RecordSlot {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| [Signal::builder("changed").build()])
        }
    }

    #[derive(Default)]
    pub struct RecordList {
        pub history: OnceCell<History>,
        pub query: Cell<Option<(Category, Measure)>>,
        /// The history's, when `query` was last asked for.
        pub revision: Cell<u64>,
        pub is_stale: Cell<bool>,
        pub is_in_view: Cell<bool>,
        pub announced: Cell<u32>,
        pub(super) loaded: RefCell<Loaded>,
        pub error: RefCell<Option<String>>,
        pub slots: RefCell<HashMap<u32, glib::WeakRef<super::RecordSlot>>>,
        pub reloader: Reloader,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RecordList {
        const NAME: &str = "QuinzeRecordList";
        type Type = super::RecordList;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for RecordList {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| [Signal::builder("reloaded").build()])
        }
    }

    impl ListModelImpl for RecordList {
        fn item_type(&self) -> glib::Type {
            super::RecordSlot::static_type()
        }

        fn n_items(&self) -> u32 {
            self.announced.get()
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            (position < self.n_items()).then(|| self.obj().slot(position).upcast())
        }
    }
}

glib::wrapper! {
    /// A position in the ranking. It stays while solves come and go, and so do its row, the
    /// scrolling and the focus.
    pub struct RecordSlot(ObjectSubclass<imp::RecordSlot>);
}

impl RecordSlot {
    plain_signals! { connect_changed => "changed" }

    /// `None` until it is loaded.
    pub fn record(&self) -> Option<Record> {
        self.imp().0.get()
    }

    fn fill(&self, record: Option<Record>) {
        if self.imp().0.replace(record) != record {
            self.emit_by_name::<()>("changed", &[]);
        }
    }
}

glib::wrapper! {
    pub struct RecordList(ObjectSubclass<imp::RecordList>) @implements gio::ListModel;
}

impl RecordList {
    pub fn new(history: &History) -> Self {
        let list: Self = glib::Object::new();
        list.imp().history.get_or_init(|| history.clone());
        list
    }

    plain_signals! {
        /// What [`RecordList::reload`] asked for has arrived, or has failed.
        connect_reloaded => "reloaded",
    }

    /// Why the list is empty, if the history could not be read.
    pub fn error(&self) -> Option<String> {
        self.imp().error.borrow().clone()
    }

    /// Whether the latest solve is among the records.
    pub fn holds_latest(&self) -> bool {
        self.imp().loaded.borrow().latest.is_some()
    }

    /// The old contents stay until the new ones arrive. Does nothing if they would be the same.
    pub fn reload(&self, category: Category, sort: Measure) {
        let imp = self.imp();
        let revision = imp.history.get().map_or(0, History::revision);
        let is_same = imp.query.replace(Some((category, sort))) == Some((category, sort));
        if imp.revision.replace(revision) == revision && is_same && self.error().is_none() {
            return;
        }
        imp.is_stale.set(true);
        imp.reloader.request(self, Self::load);
    }

    /// Out of view, the list grows no further than a screenful.
    pub fn set_in_view(&self, is_in_view: bool) {
        self.imp().is_in_view.set(is_in_view);
        if is_in_view && self.n_items() < self.imp().loaded.borrow().len() {
            self.imp().reloader.request(self, Self::load);
        }
    }

    fn slot(&self, position: u32) -> RecordSlot {
        let imp = self.imp();
        if let Some(slot) = imp.slots.borrow().get(&position).and_then(glib::WeakRef::upgrade) {
            return slot;
        }
        let slot: RecordSlot = glib::Object::new();
        slot.imp().0.set(imp.loaded.borrow().record(position));
        imp.slots.borrow_mut().insert(position, slot.downgrade());
        if slot.record().is_none() {
            imp.reloader.request(self, Self::load);
        }
        slot
    }

    fn live_slots(&self) -> Vec<(u32, RecordSlot)> {
        let mut slots = self.imp().slots.borrow_mut();
        slots.retain(|_, slot| slot.upgrade().is_some());
        slots.iter().filter_map(|(&position, slot)| Some((position, slot.upgrade()?))).collect()
    }

    /// Loads the first page and those that someone holds a slot of, and forgets the others.
    async fn load(self) {
        let imp = self.imp();
        let (Some(history), Some((category, sort))) = (imp.history.get(), imp.query.get()) else {
            return;
        };
        let held = self.live_slots().into_iter().map(|(position, _)| position / PAGE);
        let mut wanted: BTreeSet<u32> = held.chain([0]).collect();
        let is_stale = imp.is_stale.take();
        if !is_stale {
            let pages = &mut imp.loaded.borrow_mut().pages;
            pages.retain(|page, _| wanted.remove(page));
        }
        let result =
            history.read(move |store| query(store, category, sort, wanted, is_stale)).await;

        let failed = result.is_err();
        imp.error.replace(result.as_ref().err().map(translate));
        match result {
            Ok(more) if !is_stale => imp.loaded.borrow_mut().pages.extend(more.pages),
            result => _ = imp.loaded.replace(result.unwrap_or_default()),
        }
        let len = imp.loaded.borrow().len();
        self.announce(len.min(self.n_items().max(SCREENFUL)));
        if is_stale || failed {
            self.emit_by_name::<()>("reloaded", &[]);
        }
        self.spread(len).await;
    }

    /// Refills the slots from the top, and then grows to `len`. A new reload takes over from it.
    async fn spread(&self, len: u32) {
        let imp = self.imp();
        let mut wait = FRAME;
        let mut pause =
            || glib::timeout_future_with_priority(glib::Priority::LOW, mem::take(&mut wait));
        let mut slots = self.live_slots();
        slots.sort_by_key(|&(position, _)| position);
        for screenful in slots.chunks(SCREENFUL as usize) {
            for (position, slot) in screenful {
                let record = imp.loaded.borrow().record(*position);
                slot.fill(record);
            }
            pause().await;
        }
        while self.n_items() < len && imp.is_in_view.get() && !imp.is_stale.get() {
            let next = self.n_items() + SCREENFUL;
            self.announce(if next < PAGE { next.min(len) } else { len });
            pause().await;
        }
    }

    fn announce(&self, len: u32) {
        let old_len = self.imp().announced.replace(len);
        if len != old_len {
            let kept = len.min(old_len);
            self.imp().slots.borrow_mut().retain(|&position, _| position < kept);
            self.items_changed(kept, old_len - kept, len - kept);
        }
    }
}

fn query(
    store: &Store,
    category: Category,
    sort: Measure,
    pages: BTreeSet<u32>,
    with_counts: bool,
) -> store::Result<Loaded> {
    let page = |page| Ok((page, store.records(category, sort, page * PAGE..(page + 1) * PAGE)?));
    Ok(Loaded {
        counts: if with_counts { store.counts(category)? } else { Counts::default() },
        latest: store.latest_solve(category)?,
        is_timed: category.mode.is_timed(),
        pages: pages.into_iter().map(page).collect::<store::Result<_>>()?,
    })
}
