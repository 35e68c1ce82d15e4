//! The history of solves, kept off the main thread.

pub mod files;
mod standing;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod worker;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use chrono::{NaiveDate, NaiveDateTime};
use engine::average::Trim;
use engine::{Registry, Solve, msg};
use gtk::gio::{self, prelude::*};
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, clone};
pub use standing::Standing;
use store::export::{Content, Exported, Spelling};
use store::formats::ReadOptions;
use store::import::{Batch, ImportId, Input, Report, Undone};
use store::{Database, Delivery, Error, Outbox, Receipt, Result, SolveId, Store};
use worker::{Worker, on_a_thread};

use super::TaskSlot;
use crate::i18n::translate;
use crate::model::history::files::backup_failed;
use crate::model::support::signals::plain_signals;

/// No event tells that a disk has room again, so waiting solves are tried at this interval.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

/// This is enough for the history's own writes, but not for another program's import.
const SHORT_WAIT: Duration = Duration::from_secs(2);

/// A solve that is safe in a spare file goes without its standing after this long.
const STANDING_WAIT: Duration = Duration::from_secs(5);

/// This is enough to roll back a cancelled import of a million solves.
const LONG_WAIT: Duration = Duration::from_secs(30);

pub struct Folders {
    pub data: PathBuf,
    /// Solves wait here while the history cannot take them, so these should lie on other disks.
    pub spare: Vec<PathBuf>,
}

mod imp {
    use super::*;

    pub struct Parts {
        pub database: Database,
        pub outbox: Arc<Outbox>,
        /// The local date and time.
        pub now: Box<dyn Fn() -> NaiveDateTime>,
        /// There are two, so that pages can be read while a change waits for another program.
        pub reader: Worker,
        pub writer: Worker,
    }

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

        pub parts: OnceCell<Parts>,
        pub revision: Cell<Option<i64>>,
        pub monitor: OnceCell<gio::FileMonitor>,
        pub retry: TaskSlot,
        /// Solves that are to be deleted as soon as they are stored.
        pub withdrawn: RefCell<Vec<Receipt>>,
        pub backup_failed_on: Cell<Option<NaiveDate>>,
        /// The progress of the long job. Closing the channel cancels it.
        pub long_job: RefCell<Option<async_channel::Receiver<f64>>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for History {
        const NAME: &str = "QuinzeHistory";
        type Type = super::History;
    }

    #[glib::derived_properties]
    impl ObjectImpl for History {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 3]> = OnceLock::new();
            let with_text = |name| Signal::builder(name).param_types([glib::Type::STRING]).build();
            SIGNALS.get_or_init(|| {
                [Signal::builder("changed").build(), with_text("lost"), with_text("backup-failed")]
            })
        }
    }
}

glib::wrapper! {
    pub struct History(ObjectSubclass<imp::History>);
}

impl History {
    /// Touches no file until the main loop is idle. `now` gives the local date and time.
    pub fn new(
        registry: &Registry,
        Folders { data, spare }: Folders,
        now: impl Fn() -> NaiveDateTime + 'static,
    ) -> Self {
        // The spare files are named after the data folder, which is the one history they belong to.
        let folder = data.as_os_str().as_encoded_bytes();
        let digest = glib::compute_checksum_for_data(glib::ChecksumType::Sha1, folder);
        let prefix = format!("unsaved-{:.12}", digest.unwrap_or_default().as_str());
        let history: Self = glib::Object::new();
        history.imp().parts.get_or_init(|| imp::Parts {
            database: Database::new(data, registry),
            outbox: Arc::new(Outbox::new(spare, prefix)),
            now: Box::new(now),
            reader: Worker::default(),
            writer: Worker::default(),
        });
        let context = glib::MainContext::ref_thread_default();
        context.spawn_local_with_priority(glib::Priority::LOW, history.clone().start());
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

    /// The handler is given a sentence for the player. The next attempt is on another day.
    pub fn connect_backup_failed(&self, handler: impl Fn(String) + 'static) {
        let closure = glib::closure_local!(move |_: &Self, sentence: String| handler(sentence));
        self.connect_closure("backup-failed", false, closure);
    }

    pub fn registry(&self) -> Registry {
        self.parts().database.registry().clone()
    }

    /// Queues queries at once. They run on one state of the history.
    pub fn read<T, F>(&self, queries: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Store) -> Result<T> + Send + 'static,
    {
        let (history, database) = (self.clone(), self.parts().database.clone());
        let result = self.parts().reader.run(move || database.with(|store| store.read(queries)));
        async move { result.await.inspect_err(|error| history.note_failure(error)) }
    }

    /// Queues a change at once. The result need not be awaited.
    pub fn write<T, F>(&self, change: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Store) -> Result<T> + Send + 'static,
    {
        let (history, database) = (self.clone(), self.parts().database.clone());
        let result = self.parts().writer.run(move || database.with(change));
        detached(async move {
            let result = result.await.inspect_err(|error| history.note_failure(error))?;
            history.look_for_changes().await;
            Ok(result)
        })
    }

    /// Dates and stores a solve, whether or not the result is awaited. That comes within seconds:
    /// `None` if the solve is only safe in a spare file so far, and an error if it is nowhere on
    /// the disk. Either way it is tried again until it is stored.
    pub fn record(
        &self,
        solve: Solve,
        trim: Trim,
    ) -> impl Future<Output = Result<Option<Standing>>> + use<> {
        let (history, (receipt, kept)) = (self.clone(), self.queue(solve));
        detached(async move {
            let kept = kept.await;
            _ = glib::future_with_timeout(STANDING_WAIT, history.deliver()).await;
            let Some(id) = receipt.id() else { return kept.map(|()| None) };
            let standing = history.read(move |store| Standing::of(store, id, trim));
            let standing = glib::future_with_timeout(STANDING_WAIT, standing).await;
            Ok(Some(
                standing
                    .ok()
                    .and_then(Result::ok)
                    .unwrap_or(Standing { id, ..Standing::default() }),
            ))
        })
    }

    /// Dates and stores a solve whose standing is of no interest.
    pub fn add(&self, solve: Solve) -> Receipt {
        let (history, (receipt, kept)) = (self.clone(), self.queue(solve));
        glib::spawn_future_local(async move {
            _ = kept.await;
            history.save_waiting();
        });
        receipt
    }

    /// Takes back a solve that was [added](Self::add), even if it is still on its way.
    pub fn withdraw(&self, receipt: Receipt) {
        self.imp().withdrawn.borrow_mut().push(receipt);
        self.delete_withdrawn();
    }

    fn delete_withdrawn(&self) {
        for receipt in self.imp().withdrawn.take() {
            match receipt.id() {
                Some(id) => drop(self.write(move |store| store.delete(id))),
                None => self.imp().withdrawn.borrow_mut().push(receipt),
            }
        }
    }

    /// Puts a solve in the outbox. The future tells whether it has reached a spare file.
    fn queue(&self, solve: Solve) -> (Receipt, impl Future<Output = Result<()>> + use<>) {
        let (outbox, now) = (self.parts().outbox.clone(), (self.parts().now)());
        log::debug!("Recording a solve of {} ms in {:?}", solve.time, solve.category);
        let receipt =
            outbox.push(Solve { day: Some(now.date()), time_of_day: Some(now.time()), ..solve });
        let kept = on_a_thread(clone!(
            #[strong]
            receipt,
            move || outbox.keep_safe(&receipt)
        ));
        let warn = |error: &Error| log::warn!("No spare file was written: {error}");
        (receipt, async move { kept.await.inspect_err(warn) })
    }

    pub fn set_optimum(&self, id: SolveId, optimum: u32) {
        drop(self.write(move |store| store.set_optimum(id, optimum)));
    }

    /// How many solves neither the history nor a spare file could take.
    pub fn solves_at_risk(&self) -> usize {
        self.parts().outbox.receipts().iter().filter(|receipt| receipt.is_at_risk()).count()
    }

    /// Tries the waiting solves again now.
    pub fn save_waiting(&self) {
        drop(self.deliver());
    }

    /// Cancels a long job and waits for pending writes, at exit. Solves that are safe in spare
    /// files can be left to the next start.
    pub fn finish(&self) {
        self.cancel();
        let (database, outbox) = (self.parts().database.clone(), self.parts().outbox.clone());
        let unsafe_solves =
            outbox.receipts().iter().filter(|each| outbox.keep_safe(each).is_err()).count();
        let wait = if unsafe_solves > 0 || self.is_busy() { LONG_WAIT } else { SHORT_WAIT };
        if !self.parts().writer.run_and_wait(wait, move || drop(outbox.deliver(&database))) {
            log::info!("The history is still locked at exit");
        }
    }

    pub fn is_busy(&self) -> bool {
        self.imp().long_job.borrow().is_some()
    }

    /// Cancels the import or export that is under way.
    pub fn cancel(&self) {
        self.imp().long_job.borrow().iter().for_each(|job| _ = job.close());
    }

    pub async fn load_file(&self, path: PathBuf) -> Result<Arc<Input>> {
        let database = self.parts().database.clone();
        let load = move || database.refuse_own(&path).and_then(|()| Input::load(&path));
        self.long_job(tr!("Reading…"), |_| on_a_thread(load)).await.map(Arc::new)
    }

    pub async fn read_file(&self, input: Arc<Input>, options: ReadOptions) -> Result<Batch> {
        let registry = self.registry();
        let read = |mut progress: Reporter| {
            on_a_thread(move || Batch::read(&input, &options, &registry, &mut progress))
        };
        self.long_job(tr!("Reading…"), read).await
    }

    pub async fn import(&self, batch: Batch) -> Result<Report> {
        let import =
            |mut progress: Reporter| self.write(move |store| store.import(batch, &mut progress));
        let report = self.long_job(tr!("Importing…"), import).await?;
        log::info!("Imported: {report:?}");
        self.back_up_if_due();
        Ok(report)
    }

    pub async fn undo_import(&self, id: ImportId) -> Result<Option<Undone>> {
        let undo = |mut progress: Reporter| {
            self.write(move |store| store.undo_import(Some(id), &mut progress))
        };
        self.long_job(tr!("Undoing…"), undo)
            .await
            .inspect(|undone| log::info!("Undone: {undone:?}"))
    }

    pub async fn export(
        &self,
        content: Content,
        spelling: Spelling,
        path: PathBuf,
    ) -> Result<Exported> {
        let database = self.parts().database.clone();
        let export = |mut progress: Reporter| {
            on_a_thread(move || database.export_to(&path, content, &spelling, &mut progress))
        };
        let result = self.long_job(tr!("Exporting…"), export).await;
        result.inspect(|done| log::info!("{done:?}")).inspect_err(|error| self.note_failure(error))
    }

    fn parts(&self) -> &imp::Parts {
        self.imp().parts.get().unwrap_or_else(|| unreachable!("History::new sets the parts"))
    }

    async fn start(self) {
        if let Ok(Some(backup)) = self.read(Store::offered_backup).await {
            log::info!("{} is on offer", backup.path.display());
            self.emit_by_name::<()>("lost", &[&None::<String>]);
        }
        // The folder exists by now. One that did not would be polled for.
        let file = gio::File::for_path(self.parts().database.file());
        match file.monitor_file(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE) {
            Ok(monitor) => {
                let history = self.downgrade();
                monitor.set_rate_limit(100);
                monitor.connect_changed(move |_, _, _, event| {
                    // Every job closes the file, which is no change.
                    if event != gio::FileMonitorEvent::ChangesDoneHint {
                        history
                            .upgrade()
                            .map(|history| glib::spawn_future_local(history.look_for_changes()));
                    }
                });
                self.imp().monitor.get_or_init(|| monitor);
            }
            Err(error) => log::info!("Changes by other programs will not show: {error}"),
        }
        self.save_waiting();
        self.look_for_changes().await;
    }

    async fn look_for_changes(self) {
        let revision = self.read(Store::revision).await.ok().flatten();
        if self.imp().revision.replace(revision) != revision {
            self.emit_by_name::<()>("changed", &[]);
        }
    }

    fn note_failure(&self, error: &Error) {
        log::info!("The history failed: {error}");
        if let Error::SetAside(_) = error {
            self.emit_by_name::<()>("lost", &[&translate(error)]);
            self.emit_by_name::<()>("changed", &[]);
        }
    }

    fn deliver(&self) -> impl Future<Output = Result<()>> + use<> {
        let (database, outbox) = (self.parts().database.clone(), self.parts().outbox.clone());
        let delivery = self.parts().writer.run(move || Ok(outbox.deliver(&database)));
        let history = self.clone();
        detached(async move {
            let Delivery { stored, waiting, failure } = delivery.await?;
            log::debug!("Solves stored: {stored}, waiting: {waiting}");
            history.imp().retry.stop();
            history.delete_withdrawn();
            failure.iter().for_each(|error| history.note_failure(error));
            match failure {
                Some(Error::SetAside(_)) => {
                    history.save_waiting();
                    return Ok(());
                }
                // Waiting does not make this release any newer.
                None | Some(Error::Newer) => {}
                Some(_) => history.imp().retry.start(clone!(
                    #[weak]
                    history,
                    async move {
                        glib::timeout_future(RETRY_INTERVAL).await;
                        history.save_waiting();
                    }
                )),
            }
            let trouble = failure.as_ref().map(translate).unwrap_or_default();
            if (waiting as u32, &trouble) != (history.unsaved(), &history.trouble()) {
                history.set_trouble(trouble);
                history.set_unsaved(waiting as u32);
            }
            if stored > 0 {
                history.back_up_if_due();
                history.look_for_changes().await;
            }
            Ok(())
        })
    }

    fn back_up_if_due(&self) {
        let (history, today) = (self.clone(), (self.parts().now)().date());
        if self.imp().backup_failed_on.get() == Some(today) {
            return;
        }
        let done = self.write(move |store| store.back_up_if_due(today));
        glib::spawn_future_local(async move {
            if let Err(error) = done.await
                && !matches!(error, Error::SetAside(_))
                && history.imp().backup_failed_on.replace(Some(today)) != Some(today)
            {
                history.emit_by_name::<()>("backup-failed", &[&translate(&backup_failed(&error))]);
            }
        });
    }

    /// Shows the progress of an import or export. One runs at a time.
    async fn long_job<T, Job: Future<Output = Result<T>>>(
        &self,
        activity: String,
        start: impl FnOnce(Reporter) -> Job,
    ) -> Result<T> {
        if self.is_busy() {
            return Err(msg!("Another import or export is still running").into());
        }
        let (sender, progress) = async_channel::bounded(1);
        self.imp().long_job.replace(Some(progress.clone()));
        self.set_progress(0.0);
        self.set_activity(activity);
        let (history, follower) = (self.clone(), TaskSlot::default());
        follower.start(async move {
            while let Ok(done) = progress.recv().await {
                history.set_progress(done);
            }
        });
        let result = start(Box::new(move |done| sender.force_send(done).is_ok())).await;
        self.imp().long_job.take();
        self.set_activity("");
        result
    }
}

/// Tells the main thread how much of a long job is done, and returns false once it is cancelled.
type Reporter = Box<dyn FnMut(f64) -> bool + Send>;

/// Runs `task` on the main loop, whether or not its result is awaited.
fn detached<T: 'static>(
    task: impl Future<Output = Result<T>> + 'static,
) -> impl Future<Output = Result<T>> {
    let handle = glib::spawn_future_local(task);
    async { handle.await.map_err(|cause| Error::Other(cause.to_string()))? }
}
