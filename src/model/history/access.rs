//! Runs jobs on the database, and tells when it has changed or was lost.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gtk::gio::{self, prelude::*};
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, clone};
use store::{Database, Error, Result, Store};

use super::worker::{Worker, detached};
use crate::i18n::translate;
use crate::model::support::signals::plain_signals;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Access {
        pub database: OnceCell<Database>,
        /// There are two threads, so that pages can be read while a change waits for its turn.
        pub reader: Worker,
        pub writer: Worker,
        pub monitor: OnceCell<gio::FileMonitor>,
        /// What the database gave when it was last looked at.
        pub revision: Cell<Option<i64>>,
        pub rows_ever_added: Arc<AtomicI64>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Access {
        const NAME: &str = "QuinzeHistoryAccess";
        type Type = super::Access;
    }

    impl ObjectImpl for Access {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 2]> = OnceLock::new();
            SIGNALS.get_or_init(|| {
                [
                    Signal::builder("changed").build(),
                    Signal::builder("lost").param_types([glib::Type::STRING]).build(),
                ]
            })
        }
    }
}

glib::wrapper! {
    pub struct Access(ObjectSubclass<imp::Access>);
}

impl Access {
    pub fn new(database: Database) -> Self {
        let access: Self = glib::Object::new();
        access.imp().database.get_or_init(|| database);
        access
    }

    plain_signals! { connect_changed => "changed" }

    pub fn connect_lost(&self, handler: impl Fn(Option<String>) + 'static) {
        let closure = glib::closure_local!(move |_: &Self, fate: Option<String>| handler(fate));
        self.connect_closure("lost", false, closure);
    }

    pub fn database(&self) -> &Database {
        self.imp().database.get().unwrap_or_else(|| unreachable!("Access::new sets the database"))
    }

    /// Reports a loss that is still unanswered, and starts to watch for other programs' changes.
    pub async fn start(&self) {
        if let Ok(Some(backup)) = self.read(Store::offered_backup).await {
            log::info!("{} is on offer", backup.path.display());
            self.emit_lost(None);
        }
        // That read has made the folder. GIO would poll for one that did not exist.
        self.watch_file();
        self.look_for_changes().await;
    }

    pub fn read<T, F>(&self, queries: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Store) -> Result<T> + Send + 'static,
    {
        let database = self.database().clone();
        let result = self.imp().reader.run(move || database.with(|store| store.read(queries)));

        let access = self.clone();
        async move { result.await.inspect_err(|error| access.note_failure(error)) }
    }

    pub fn write<T, F>(&self, change: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Store) -> Result<T> + Send + 'static,
    {
        let result = self.on_writer(|database| database.with(change));

        let access = self.clone();
        detached(async move {
            let result = result.await.inspect_err(|error| access.note_failure(error))?;
            access.look_for_changes().await;
            Ok(result)
        })
    }

    /// Queues a job in line with the changes. The caller notes its failures and looks for changes.
    pub fn on_writer<T, F>(&self, job: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Database) -> Result<T> + Send + 'static,
    {
        let database = self.database().clone();
        self.imp().writer.run(move || job(&database))
    }

    /// Blocks until all queued changes are made. Returns false if that takes too long.
    pub fn wait_for_writer(&self, timeout: Duration) -> bool {
        self.imp().writer.wait(timeout)
    }

    pub async fn look_for_changes(&self) {
        // The reader compares the counts itself, since its answers may be awaited in any order.
        let last_count = self.imp().rows_ever_added.clone();
        let found = self.read(move |store| {
            let count = store.rows_ever_added()?;
            let has_shrunk = count < last_count.swap(count, Ordering::SeqCst);
            Ok((store.revision()?, has_shrunk))
        });
        let Ok((revision, has_shrunk)) = found.await else { return };

        if has_shrunk {
            self.emit_lost(Some(tr!(
                "The history, {file}, was removed or replaced while Quinze was running",
                file = self.database().file().display()
            )));
        }
        if self.imp().revision.replace(revision) != revision {
            self.emit_by_name::<()>("changed", &[]);
        }
    }

    pub fn note_failure(&self, error: &Error) {
        log::info!("The history failed: {error}");
        if let Error::SetAside(_) = error {
            // The empty history that follows is not a second loss.
            self.imp().rows_ever_added.store(0, Ordering::SeqCst);
            self.emit_lost(Some(translate(error)));
            self.emit_by_name::<()>("changed", &[]);
        }
    }

    fn emit_lost(&self, fate: Option<String>) {
        self.emit_by_name::<()>("lost", &[&fate]);
    }

    fn watch_file(&self) {
        let file = gio::File::for_path(self.database().file());
        let monitor = match file.monitor_file(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE) {
            Ok(monitor) => monitor,
            Err(error) => {
                log::info!("Changes by other programs will not show: {error}");
                return;
            }
        };

        monitor.set_rate_limit(100);
        monitor.connect_changed(clone!(
            #[weak(rename_to = access)]
            self,
            move |_, _, _, event| {
                // This hint comes whenever a job closes the file, even one that only read it.
                if event != gio::FileMonitorEvent::ChangesDoneHint {
                    glib::spawn_future_local(async move { access.look_for_changes().await });
                }
            }
        ));
        self.imp().monitor.get_or_init(|| monitor);
    }
}
