//! The history of solves, kept off the main thread.
//!
//! [`History`] is all that other models see. Behind it, each part has one job:
//!
//! | part | job |
//! |---|---|
//! | `access` | runs queries and changes on threads, and tells when the history changed or was lost |
//! | `recorder` | brings each new solve into the history, however long that takes |
//! | `backups` | makes the automatic backup |
//! | `transfers` | runs imports and exports, with progress |

mod access;
mod backups;
pub mod files;
mod folders;
mod recorder;
mod standing;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod transfers;
mod worker;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use access::Access;
use backups::{Backups, Now};
use chrono::NaiveDateTime;
use engine::average::Trim;
use engine::{Registry, Solve};
pub use folders::Folders;
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, clone, prelude::*};
pub use recorder::Recorder;
pub use standing::Standing;
use store::{Database, Result, SolveId, Store};
pub use transfers::Transfers;

use crate::model::support::signals::plain_signals;

/// At exit, this is enough for the history's own writes, but not for another program's import.
const SHORT_WAIT: Duration = Duration::from_secs(2);

/// This is enough to roll back a cancelled import of a million solves.
const LONG_WAIT: Duration = Duration::from_secs(30);

mod imp {
    use super::*;

    pub struct Parts {
        pub access: Access,
        pub backups: Backups,
        pub recorder: Recorder,
        pub transfers: Transfers,
        pub now: Now,
    }

    #[derive(Default)]
    pub struct History {
        pub parts: OnceCell<Parts>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for History {
        const NAME: &str = "QuinzeHistory";
        type Type = super::History;
    }

    impl ObjectImpl for History {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| [Signal::builder("changed").build()])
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
        folders: Folders,
        now: impl Fn() -> NaiveDateTime + 'static,
    ) -> Self {
        let now: Now = Rc::new(now);
        let outbox = Arc::new(folders.outbox());
        let access = Access::new(Database::new(folders.data, registry));
        let backups = Backups::new(&access, now.clone());
        let recorder = Recorder::new(&access, &backups, outbox.clone());
        let transfers = Transfers::new(&access, &backups, outbox);

        let history: Self = glib::Object::new();
        access.connect_changed(clone!(
            #[weak]
            history,
            move |_| history.emit_by_name::<()>("changed", &[])
        ));
        history.imp().parts.get_or_init(|| imp::Parts {
            access: access.clone(),
            backups,
            recorder: recorder.clone(),
            transfers,
            now,
        });

        let context = glib::MainContext::ref_thread_default();
        context.spawn_local_with_priority(glib::Priority::LOW, async move {
            access.start().await;
            recorder.start(folders.old_spare).await;
        });
        history
    }

    plain_signals! {
        /// This process or another has changed the history.
        connect_changed => "changed",
    }

    /// The history was damaged or has vanished, and another has taken its place. The handler is
    /// given a sentence on what became of the old one, unless that happened before this start.
    pub fn connect_lost(&self, handler: impl Fn(Option<String>) + 'static) {
        self.parts().access.connect_lost(handler);
    }

    /// The handler is given a sentence for the player. The next attempt is on another day.
    pub fn connect_backup_failed(&self, handler: impl Fn(String) + 'static) {
        self.parts().backups.connect_failed(handler);
    }

    pub fn registry(&self) -> Registry {
        self.parts().access.database().registry().clone()
    }

    /// The solves that wait to be stored.
    pub fn recorder(&self) -> &Recorder {
        &self.parts().recorder
    }

    /// Imports and exports.
    pub fn transfers(&self) -> &Transfers {
        &self.parts().transfers
    }

    /// Queues queries at once. They run on one state of the history.
    pub fn read<T, F>(&self, queries: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Store) -> Result<T> + Send + 'static,
    {
        self.parts().access.read(queries)
    }

    /// Queues a change at once. The result need not be awaited.
    pub fn write<T, F>(&self, change: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Store) -> Result<T> + Send + 'static,
    {
        self.parts().access.write(change)
    }

    /// Dates and stores a solve, whether or not the result is awaited. That comes within seconds:
    /// `None` if the solve is only safe in a spare file so far, and an error if it is nowhere on
    /// the disk. Either way it is tried again until it is stored.
    ///
    /// `uid` is a random number that names the solve from now on. A second solve with it is dropped.
    pub fn record(
        &self,
        uid: i64,
        solve: Solve,
        trim: Trim,
    ) -> impl Future<Output = Result<Option<Standing>>> + use<> {
        self.recorder().record(uid, self.dated(solve), trim)
    }

    /// Like [`History::record`], for a solve whose standing is of no interest.
    pub fn add(&self, uid: i64, solve: Solve) {
        self.recorder().add(uid, self.dated(solve));
    }

    /// Takes a solve back, even one that is still on its way or was stored by an earlier run.
    pub fn withdraw(&self, uid: i64) {
        self.recorder().withdraw(uid);
    }

    /// Whether a solve is known to be stored or on its way.
    pub async fn has(&self, uid: i64) -> bool {
        self.recorder().has(uid).await
    }

    pub fn set_optimum(&self, id: SolveId, optimum: u32) {
        drop(self.write(move |store| store.set_optimum(id, optimum)));
    }

    /// Queues the automatic backup, if one is due. Recording a solve does this by itself.
    pub fn back_up_if_due(&self) {
        self.parts().backups.make_if_due();
    }

    /// How many solves neither the history nor a spare file could take.
    pub fn solves_at_risk(&self) -> usize {
        self.recorder().solves_at_risk()
    }

    /// Cancels an import or export and waits for pending writes, at exit. Solves that are safe in
    /// spare files can be left to the next start.
    pub fn finish(&self) {
        self.transfers().cancel();
        self.recorder().keep_all_safe();

        let must_wait = self.solves_at_risk() > 0 || self.transfers().is_busy();
        self.recorder().deliver_and_wait(if must_wait { LONG_WAIT } else { SHORT_WAIT });
    }

    fn dated(&self, solve: Solve) -> Solve {
        let now = (self.parts().now)();
        Solve { day: Some(now.date()), time_of_day: Some(now.time()), ..solve }
    }

    fn parts(&self) -> &imp::Parts {
        self.imp().parts.get().unwrap_or_else(|| unreachable!("History::new sets the parts"))
    }
}
