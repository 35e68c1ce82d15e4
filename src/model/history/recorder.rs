//! Brings each new solve into the history: first into a spare file, and then into the database,
//! which is tried again until it takes the solve.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use engine::Solve;
use engine::average::Trim;
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, clone, prelude::*};
use store::{Delivery, Error, Outbox, Receipt, Result, SolveId};

use super::access::Access;
use super::backups::Backups;
use super::standing::Standing;
use super::worker::{detached, on_a_thread};
use crate::i18n::translate;
use crate::model::support::signals::publish;
use crate::model::support::task::TaskSlot;

/// No event tells that a disk has room again, so waiting solves are tried at this interval.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

/// A solve that is safe in a spare file goes without its standing after this long.
const STANDING_WAIT: Duration = Duration::from_secs(5);

mod imp {
    use super::*;

    pub struct Parts {
        pub access: Access,
        pub backups: Backups,
        pub outbox: Arc<Outbox>,
    }

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Recorder)]
    pub struct Recorder {
        /// How many solves the history has failed to take so far.
        #[property(get)]
        pub unsaved: Cell<u32>,
        /// Why, in the player's language.
        #[property(get)]
        pub trouble: RefCell<String>,

        pub parts: OnceCell<Parts>,
        pub retry: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Recorder {
        const NAME: &str = "QuinzeRecorder";
        type Type = super::Recorder;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Recorder {}
}

glib::wrapper! {
    pub struct Recorder(ObjectSubclass<imp::Recorder>);
}

impl Recorder {
    pub(super) fn new(access: &Access, backups: &Backups, outbox: Arc<Outbox>) -> Self {
        let recorder: Self = glib::Object::new();
        let parts = imp::Parts { access: access.clone(), backups: backups.clone(), outbox };
        recorder.imp().parts.get_or_init(|| parts);
        recorder
    }

    /// Stores the solves that earlier runs left waiting, also in the folders of earlier releases.
    pub(super) async fn start(&self, old_folders: Vec<PathBuf>) {
        let outbox = self.parts().outbox.clone();
        let take_over = self.parts().access.on_writer(move |database| {
            outbox.take_over(old_folders, database);
            Ok(())
        });
        _ = take_over.await;
        self.save_waiting();
    }

    pub(super) fn record(
        &self,
        uid: i64,
        solve: Solve,
        trim: Trim,
    ) -> impl Future<Output = Result<Option<Standing>>> + use<> {
        let receipt = self.parts().outbox.push_as(uid, solve);
        let kept = self.keep_safe(receipt.clone());

        let recorder = self.clone();
        detached(async move {
            let kept = kept.await;
            _ = glib::future_with_timeout(STANDING_WAIT, recorder.deliver()).await;
            match receipt.id() {
                Some(id) => Ok(Some(recorder.standing(id, trim).await)),
                None => kept.map(|()| None),
            }
        })
    }

    pub(super) fn add(&self, uid: i64, solve: Solve) {
        let kept = self.keep_safe(self.parts().outbox.push_as(uid, solve));

        let recorder = self.clone();
        glib::spawn_future_local(async move {
            _ = kept.await;
            recorder.save_waiting();
        });
    }

    pub(super) fn withdraw(&self, uid: i64) {
        let outbox = self.parts().outbox.clone();
        let access = self.parts().access.clone();
        let withdrawn = access.on_writer(move |database| outbox.withdraw(uid, database));

        let recorder = self.clone();
        glib::spawn_future_local(async move {
            match withdrawn.await {
                Ok(()) => access.look_for_changes().await,
                Err(error) => {
                    // Otherwise a game that was continued would count both as a DNF and as a solve.
                    access.note_failure(&error);
                    glib::timeout_future(RETRY_INTERVAL).await;
                    recorder.withdraw(uid);
                }
            }
        });
    }

    pub(super) async fn has(&self, uid: i64) -> bool {
        let outbox = self.parts().outbox.clone();
        let database = self.parts().access.database().clone();
        let found = on_a_thread(move || outbox.has(uid, &database)).await;
        found.inspect_err(|error| self.parts().access.note_failure(error)).unwrap_or(false)
    }

    pub(super) fn solves_at_risk(&self) -> usize {
        self.parts().outbox.receipts().iter().filter(|receipt| receipt.is_at_risk()).count()
    }

    /// Tries the waiting solves again now.
    pub fn save_waiting(&self) {
        drop(self.deliver());
    }

    /// Blocks until each waiting solve has a spare file or has failed to get one.
    pub(super) fn keep_all_safe(&self) {
        let outbox = &self.parts().outbox;
        for receipt in outbox.receipts() {
            _ = outbox.keep_safe(&receipt);
        }
    }

    /// Blocks until the waiting solves have been tried once more, or `timeout` has passed.
    pub(super) fn deliver_and_wait(&self, timeout: Duration) {
        drop(self.queue_delivery());
        if !self.parts().access.wait_for_writer(timeout) {
            log::info!("The history is still locked at exit");
        }
    }

    /// The spare file is written on a thread of its own, since the writer may be waiting for a lock.
    fn keep_safe(&self, receipt: Receipt) -> impl Future<Output = Result<()>> + use<> {
        let outbox = self.parts().outbox.clone();
        on_a_thread(move || {
            let kept = outbox.keep_safe(&receipt);
            if let Err(error) = &kept {
                log::info!("No spare file was written: {error}");
            }
            kept
        })
    }

    async fn standing(&self, id: SolveId, trim: Trim) -> Standing {
        let standing = self.parts().access.read(move |store| Standing::of(store, id, trim));
        match glib::future_with_timeout(STANDING_WAIT, standing).await {
            Ok(Ok(standing)) => standing,
            _ => Standing { id, ..Standing::default() },
        }
    }

    fn queue_delivery(&self) -> impl Future<Output = Result<Delivery>> + use<> {
        let outbox = self.parts().outbox.clone();
        self.parts().access.on_writer(move |database| Ok(outbox.deliver(database)))
    }

    fn deliver(&self) -> impl Future<Output = Result<()>> + use<> {
        let delivery = self.queue_delivery();
        let recorder = self.clone();
        detached(async move {
            recorder.follow_up(delivery.await?).await;
            Ok(())
        })
    }

    async fn follow_up(&self, delivery: Delivery) {
        let imp::Parts { access, backups, .. } = self.parts();
        log::debug!("Solves stored: {}, waiting: {}", delivery.stored, delivery.waiting);
        self.imp().retry.stop();

        if let Some(error) = &delivery.failure {
            access.note_failure(error);
            if let Error::SetAside(_) = error {
                // An empty history has replaced the damaged one, and can take the solves at once.
                self.save_waiting();
                return;
            }
            self.retry_later();
        }

        let trouble = delivery.failure.as_ref().map(translate).unwrap_or_default();
        publish!(self, trouble = trouble, unsaved = delivery.waiting as u32);

        if delivery.stored > 0 {
            backups.make_if_due();
            access.look_for_changes().await;
        }
    }

    fn retry_later(&self) {
        self.imp().retry.start(clone!(
            #[weak(rename_to = recorder)]
            self,
            async move {
                glib::timeout_future(RETRY_INTERVAL).await;
                recorder.save_waiting();
            }
        ));
    }

    fn parts(&self) -> &imp::Parts {
        self.imp().parts.get().unwrap_or_else(|| unreachable!("Recorder::new sets the parts"))
    }
}
