//! Stores solves, and tries again for as long as that fails.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use engine::average::{self, Measure, Trim};
use engine::{Category, Millis, Registry, Solve};
use gtk::glib::subclass::prelude::*;
use gtk::{gio, glib};
use store::{Error, Keeper, Outbox, SolveId, Store};

use super::History;
use crate::i18n::translate;
use crate::{config, history_files};

/// No event tells that a disk has room again.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

/// A solve that is not stored by then goes to the spare files, before the game announces it.
const SLOW_WRITE: Duration = Duration::from_millis(500);

/// Enough for this process's own writes, but not for another's import.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(2);

/// How a solve compares, once it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub id: i64,
    pub best_time: bool,
    pub best_moves: bool,
    pub average_of_5: Option<Millis>,
    pub average_of_12: Option<Millis>,
}

pub type SharedOutbox = OnceCell<Arc<Outbox>>;

/// What an attempt to store the waiting solves came to.
enum Delivery {
    Stored { any: bool },
    Failed { waiting: usize, cause: Error },
}

impl History {
    /// Stores a solve, whether or not the result is awaited; `None` if it could not be written yet.
    pub fn record(
        &self,
        solve: Solve,
        trim: Trim,
    ) -> impl Future<Output = store::Result<Option<Standing>>> + use<> {
        let (category, counts) = (solve.category, !solve.marks.practice);
        let receipt = self.outbox().push(solve, chrono::Local::now().naive_local());
        let (history, attempt) = (self.clone(), self.deliver(true));
        let standing = async move {
            attempt.await.ok()?;
            let id = receipt.id()?;
            let plain = Standing { id: id.0, ..Standing::default() };
            if !counts {
                return Some(plain);
            }
            Some(
                history
                    .read(move |store| standing(store, category, id, trim))
                    .await
                    .unwrap_or(plain),
            )
        };
        async { Ok(standing.await) }
    }

    pub fn save_waiting(&self) {
        self.deliver(false);
    }

    /// Cancels a long job and waits for pending writes, at exit. Solves that are safe in the spare
    /// files can be left to the next start.
    pub fn finish(&self) {
        self.cancel();
        let outbox = self.outbox();
        let patience = if outbox.keep_safe().is_ok() { PATIENCE_AT_EXIT } else { Duration::MAX };
        self.imp().writer.run_and_wait(patience, move |keeper| _ = attempt(&outbox, keeper, false));
    }

    fn outbox(&self) -> Arc<Outbox> {
        self.imp().outbox.get_or_init(|| Arc::new(open_outbox(&self.registry()))).clone()
    }

    fn deliver(&self, has_new: bool) -> glib::JoinHandle<()> {
        let (history, outbox) = (self.clone(), self.outbox());
        let delivery = self.imp().writer.run(move |keeper| Ok(attempt(&outbox, keeper, has_new)));
        glib::spawn_future_local(async move {
            let mut delivery = pin!(delivery);
            let outcome = match glib::future_with_timeout(SLOW_WRITE, &mut delivery).await {
                Ok(outcome) => outcome,
                Err(_) => {
                    if has_new {
                        let outbox = history.outbox();
                        _ = gio::spawn_blocking(move || outbox.keep_safe()).await;
                    }
                    delivery.await
                }
            };
            match outcome {
                Ok(Delivery::Stored { any }) => history.delivered(any),
                Ok(Delivery::Failed { waiting, cause }) => history.failed(waiting, cause),
                Err(_) => {}
            }
        })
    }

    fn delivered(&self, any: bool) {
        self.imp().retry.stop();
        if self.unsaved() > 0 {
            self.set_unsaved(0);
        }
        if any {
            self.note_change();
            self.back_up_if_due();
        }
    }

    fn failed(&self, waiting: usize, cause: Error) {
        let (waiting, trouble) = (waiting.try_into().unwrap_or(u32::MAX), translate(&cause));
        match self.noticing_damage::<()>(Err(cause)) {
            Err(Error::SetAside(_)) => return self.save_waiting(),
            // Waiting does not help, so there is no timer.
            Err(Error::Newer) => {}
            _ => {
                let history = self.clone();
                self.imp().retry.start(async move {
                    glib::timeout_future(RETRY_INTERVAL).await;
                    history.save_waiting();
                });
            }
        }
        if (waiting, &trouble) != (self.unsaved(), &self.trouble()) {
            self.set_trouble(trouble);
            self.set_unsaved(waiting);
        }
    }

    pub(super) fn back_up_if_due(&self) {
        self.imp().backups.request(self, |history| async move {
            let back_up = |store: &mut Store| store.back_up_if_due(history_files::today());
            let done = history.imp().copier.run(move |keeper| keeper.with(back_up));
            _ = history.noticing_damage(done.await);
        });
    }
}

fn attempt(outbox: &Outbox, keeper: &mut Keeper, has_new: bool) -> Delivery {
    if outbox.waiting() == 0 {
        return Delivery::Stored { any: false };
    }
    match keeper.with(|store| outbox.deliver(store)) {
        Ok(last) => Delivery::Stored { any: last.is_some() },
        Err(cause) => {
            if has_new {
                _ = outbox.keep_safe();
            }
            Delivery::Failed { waiting: outbox.waiting(), cause }
        }
    }
}

/// The spare files are named after the data folder, which is the one history they belong to.
fn open_outbox(registry: &Registry) -> Outbox {
    let folder = config::data_dir().into_os_string().into_encoded_bytes();
    let digest = glib::compute_checksum_for_data(glib::ChecksumType::Sha1, &folder);
    let name = format!("unsaved-{:.12}.json", digest.unwrap_or_default().as_str());
    let folders: [PathBuf; 2] = [config::cache_dir(), glib::user_runtime_dir().join("quinze")];
    Outbox::new(folders.map(|folder| folder.join(&name)).into(), registry)
}

fn standing(store: &Store, category: Category, id: SolveId, trim: Trim) -> store::Result<Standing> {
    // A new best beats an old one: neither a first solve nor a tie does.
    let is_best = |measure: Measure| {
        let top = store.records(category, measure, 0..2)?;
        store::Result::Ok(match top.as_slice() {
            [first, second] if !second.marks.practice => {
                first.id == id && measure.value(first.sample()) < measure.value(second.sample())
            }
            _ => false,
        })
    };
    let is_timed = category.mode.is_timed();
    let latest = store.latest_samples(category, 12)?;
    let average = |span| average::latest(&latest, span, trim).filter(|_| is_timed);
    Ok(Standing {
        id: id.0,
        best_time: is_timed && is_best(Measure::Time)?,
        best_moves: is_best(Measure::Moves)?,
        average_of_5: average(5).map(|figures| figures.time),
        average_of_12: average(12).map(|figures| figures.time),
    })
}
