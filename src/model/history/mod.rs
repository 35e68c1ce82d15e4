//! The history of solves, kept off the main thread.

mod long_jobs;
mod saving;
#[cfg(test)]
mod testing;
mod worker;

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::{LazyLock, OnceLock};

use engine::Registry;
use gtk::gio::{self, prelude::*};
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, clone};
pub use saving::Standing;
use store::{Error, Keeper, SolveId, Store};
use worker::Worker;

use super::signals::plain_signals;
use super::{Preferences, Reloader, TaskSlot};
use crate::config;
use crate::i18n::translate;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::History)]
    pub struct History {
        /// How many solves the history has failed to take so far.
        #[property(get, set)]
        unsaved: Cell<u32>,
        /// Why, in the player's language.
        #[property(get, set)]
        trouble: RefCell<String>,
        /// What long job is under way, in the player's language; empty if none is.
        #[property(get, set)]
        activity: RefCell<String>,
        #[property(get, set)]
        progress: Cell<f64>,

        pub revision: Cell<u64>,
        pub registry: OnceCell<Registry>,
        pub preferences: OnceCell<Preferences>,
        /// Two connections, so that the pages need not wait for an import.
        pub reader: LazyLock<Worker>,
        pub writer: LazyLock<Worker>,
        /// A third, because checking and copying a large history takes seconds. In a pool, each
        /// thread that had once done it would hold on to the memory.
        pub copier: LazyLock<Worker>,
        pub outbox: saving::SharedOutbox,
        pub retry: TaskSlot,
        pub backups: Reloader,
        pub long_job: RefCell<Option<async_channel::Receiver<f64>>>,
        pub monitor: OnceCell<gio::FileMonitor>,
        pub outside_version: Cell<Option<(Option<u64>, i64)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for History {
        const NAME: &str = "QuinzeHistory";
        type Type = super::History;
    }

    #[glib::derived_properties]
    impl ObjectImpl for History {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 2]> = OnceLock::new();
            SIGNALS.get_or_init(|| {
                let lost = Signal::builder("lost").param_types([Option::<String>::static_type()]);
                [Signal::builder("changed").build(), lost.build()]
            })
        }
    }
}

glib::wrapper! {
    pub struct History(ObjectSubclass<imp::History>);
}

impl History {
    /// Touches no file until the main loop is idle.
    pub fn new(registry: &Registry, preferences: &Preferences) -> Self {
        let history: Self = glib::Object::new();
        history.imp().registry.get_or_init(|| registry.clone());
        history.imp().preferences.get_or_init(|| preferences.clone());
        glib::MainContext::default()
            .spawn_local_with_priority(glib::Priority::LOW, history.clone().start());
        history
    }

    plain_signals! {
        /// This process or another has changed the history.
        connect_changed => "changed",
    }

    /// The history was damaged or has vanished, and an empty one has taken its place. The handler
    /// is told what became of the old one, if this process found it.
    pub fn connect_lost(&self, handler: impl Fn(Option<String>) + 'static) {
        let closure = glib::closure_local!(move |_: &Self, fate: Option<String>| handler(fate));
        self.connect_closure("lost", false, closure);
    }

    /// A number that grows with every change.
    pub fn revision(&self) -> u64 {
        self.imp().revision.get()
    }

    fn note_change(&self) {
        self.imp().revision.set(self.revision() + 1);
        self.emit_by_name::<()>("changed", &[]);
    }

    pub fn registry(&self) -> Registry {
        self.imp().registry.get().cloned().unwrap_or_default()
    }

    /// Queues queries at once. They run on one state of the history.
    pub fn read<T, F>(&self, queries: F) -> impl Future<Output = store::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Store) -> store::Result<T> + Send + 'static,
    {
        let result = self.imp().reader.run(|keeper| keeper.with(|store| store.read(queries)));
        let history = self.clone();
        async move { history.noticing_damage(result.await) }
    }

    /// Queues a change at once; the result need not be awaited.
    pub fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Store) -> store::Result<T> + Send + 'static,
    ) -> impl Future<Output = store::Result<T>> + 'static {
        self.write_with_keeper(|keeper| keeper.with(change))
    }

    fn write_with_keeper<T, F>(&self, job: F) -> impl Future<Output = store::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Keeper) -> store::Result<T> + Send + 'static,
    {
        let (history, result) = (self.clone(), self.imp().writer.run(job));
        let task = glib::spawn_future_local(async move {
            let result = history.noticing_damage(result.await);
            if result.is_ok() {
                history.note_change();
            }
            result
        });
        async { task.await.map_err(|cause| Error::Other(cause.to_string()))? }
    }

    pub fn set_optimum(&self, id: i64, optimum: u32) {
        drop(self.write(move |store| store.set_optimum(SolveId(id), optimum)));
    }

    fn noticing_damage<T>(&self, result: store::Result<T>) -> store::Result<T> {
        if let Err(error @ Error::SetAside(_)) = &result {
            self.emit_by_name::<()>("lost", &[&Some(translate(error))]);
            self.note_change();
        }
        result
    }

    async fn start(self) {
        let offer = self.imp().writer.run(|keeper| keeper.with(|store| store.offered_backup()));
        if let Ok(Some(_)) = self.noticing_damage(offer.await) {
            self.emit_by_name::<()>("lost", &[&None::<String>]);
        }
        // The folder exists by now; one that did not would be polled for.
        let marker = gio::File::for_path(Store::change_marker(&config::data_dir()));
        if let Ok(monitor) =
            marker.monitor_file(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE)
        {
            monitor.connect_changed(clone!(
                #[weak(rename_to = history)]
                self,
                move |_, _, _, _| {
                    glib::spawn_future_local(history.look_for_changes());
                }
            ));
            self.imp().monitor.get_or_init(|| monitor);
        }
        self.clone().look_for_changes().await;
        self.save_waiting();
    }

    /// The writer is asked, because to it this process's own changes do not count.
    async fn look_for_changes(self) {
        let version = self.imp().writer.run(|keeper| keeper.with(|store| store.outside_version()));
        let version = self.noticing_damage(version.await).ok();
        if self.imp().outside_version.replace(version) != version {
            self.note_change();
        }
    }
}
