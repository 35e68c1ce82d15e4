//! Imports and exports. They can take long, so they show their progress and can be cancelled.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;

use engine::msg;
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, prelude::*};
use store::export::{Content, Exported, Spelling};
use store::formats::ReadOptions;
use store::import::{Batch, ImportId, Input, Report, Undone};
use store::{Cleared, Group, Outbox, Result};

use super::access::Access;
use super::backups::Backups;
use super::worker::on_a_thread;
use crate::model::support::signals::publish;
use crate::model::support::task::TaskSlot;

/// Tells the main thread how much of a job is done, and returns false once it is cancelled.
type Reporter = Box<dyn FnMut(f64) -> bool + Send>;

mod imp {
    use super::*;

    pub struct Parts {
        pub access: Access,
        pub backups: Backups,
        pub outbox: Arc<Outbox>,
    }

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Transfers)]
    pub struct Transfers {
        /// What is under way, in the player's language; empty if nothing is.
        #[property(get)]
        pub activity: RefCell<String>,
        #[property(get)]
        pub progress: Cell<f64>,

        pub parts: OnceCell<Parts>,
        /// The running job reports through this channel. Closing it cancels the job.
        pub reports: RefCell<Option<async_channel::Receiver<f64>>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Transfers {
        const NAME: &str = "QuinzeTransfers";
        type Type = super::Transfers;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Transfers {}
}

glib::wrapper! {
    pub struct Transfers(ObjectSubclass<imp::Transfers>);
}

impl Transfers {
    pub(super) fn new(access: &Access, backups: &Backups, outbox: Arc<Outbox>) -> Self {
        let transfers: Self = glib::Object::new();
        let parts = imp::Parts { access: access.clone(), backups: backups.clone(), outbox };
        transfers.imp().parts.get_or_init(|| parts);
        transfers
    }

    pub fn is_busy(&self) -> bool {
        self.imp().reports.borrow().is_some()
    }

    /// Cancels the job that is under way.
    pub fn cancel(&self) {
        if let Some(reports) = &*self.imp().reports.borrow() {
            reports.close();
        }
    }

    pub async fn load_file(&self, path: PathBuf) -> Result<Arc<Input>> {
        let database = self.parts().access.database().clone();
        let load = move || {
            database.refuse_own(&path)?;
            Ok(Arc::new(Input::load(&path)?))
        };
        self.run(tr!("Reading…"), |_| on_a_thread(load)).await
    }

    pub async fn read_file(&self, input: Arc<Input>, options: ReadOptions) -> Result<Batch> {
        let registry = self.parts().access.database().registry().clone();
        let read = |mut progress: Reporter| {
            on_a_thread(move || Batch::read(&input, &options, &registry, &mut progress))
        };
        self.run(tr!("Reading…"), read).await
    }

    pub async fn import(&self, batch: Batch) -> Result<Report> {
        let import = |mut progress: Reporter| {
            self.parts().access.write(move |store| store.import(batch, &mut progress))
        };
        let report = self.run(tr!("Importing…"), import).await?;

        log::info!("Imported: {report:?}");
        self.parts().backups.make_if_due();
        Ok(report)
    }

    pub async fn undo_import(&self, id: ImportId) -> Result<Option<Undone>> {
        let undo = |mut progress: Reporter| {
            self.parts().access.write(move |store| store.undo_import(Some(id), &mut progress))
        };
        let undone = self.run(tr!("Undoing…"), undo).await?;

        log::info!("Undone: {undone:?}");
        Ok(undone)
    }

    /// Clearing exports the solves first, so that they can be brought back.
    pub async fn clear(&self, group: Group) -> Result<Cleared> {
        let clear = |mut progress: Reporter| {
            self.parts().access.write(move |store| store.clear(group, &mut progress))
        };
        self.run(tr!("Clearing…"), clear).await
    }

    pub async fn export(
        &self,
        content: Content,
        spelling: Spelling,
        path: PathBuf,
    ) -> Result<Exported> {
        let database = self.parts().access.database().clone();
        let outbox = self.parts().outbox.clone();
        let export = |mut progress: Reporter| {
            on_a_thread(move || {
                let database = database.including(outbox.entries(&database));
                database.export_to(&path, content, &spelling, &mut progress)
            })
        };
        let result = self.run(tr!("Exporting…"), export).await;

        match &result {
            Ok(exported) => log::info!("{exported:?}"),
            Err(error) => self.parts().access.note_failure(error),
        }
        result
    }

    /// Starts a job and shows its progress until it ends. One runs at a time.
    async fn run<T, Job: Future<Output = Result<T>>>(
        &self,
        activity: String,
        start: impl FnOnce(Reporter) -> Job,
    ) -> Result<T> {
        if self.is_busy() {
            return Err(msg!("Another import or export is still running").into());
        }
        let (sender, reports) = async_channel::bounded(1);
        self.imp().reports.replace(Some(reports.clone()));
        publish!(self, progress = 0.0, activity = activity);

        let transfers = self.clone();
        let follower = TaskSlot::default();
        follower.start(async move {
            while let Ok(done) = reports.recv().await {
                publish!(&transfers, progress = done);
            }
        });
        let result = start(Box::new(move |done| sender.force_send(done).is_ok())).await;

        self.imp().reports.take();
        publish!(self, activity = String::new());
        result
    }

    fn parts(&self) -> &imp::Parts {
        self.imp().parts.get().unwrap_or_else(|| unreachable!("Transfers::new sets the parts"))
    }
}
