//! Import and export, which show their progress and can be cancelled. One runs at a time.

use std::path::PathBuf;
use std::sync::Arc;

use async_channel::Sender;
use engine::msg;
use gtk::gio;
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, clone};
use store::export::{Content, Exported, Spelling, write_file};
use store::formats::ReadOptions;
use store::import::{Batch, BatchError, ImportId, Input, Report, Undone};
use store::{Error, Keeper};

use super::History;
use crate::{config, history_files};

/// Tells the main thread how much is done. Closing the channel cancels the job.
struct Reporter(Sender<f64>);

impl Reporter {
    fn report(&self, done: f64) -> bool {
        self.0.force_send(done).is_ok()
    }
}

async fn on_a_thread<T, E>(job: impl FnOnce() -> Result<T, E> + Send + 'static) -> Result<T, E>
where
    T: Send + 'static,
    E: From<Error> + Send + 'static,
{
    gio::spawn_blocking(job).await.map_err(|_| Error::Other("a thread failed".to_owned()))?
}

impl History {
    pub fn is_busy(&self) -> bool {
        self.imp().long_job.borrow().is_some()
    }

    pub fn cancel(&self) {
        self.imp().long_job.borrow().iter().for_each(|job| _ = job.close());
    }

    pub async fn load_file(&self, path: PathBuf) -> Result<Arc<Input>, BatchError> {
        let load = move || {
            history_files::refuse_own(&path)?;
            Input::load(&path).map(Arc::new)
        };
        self.watch(tr!("Reading…"), |_| on_a_thread(load)).await
    }

    pub async fn read_file(
        &self,
        input: Arc<Input>,
        options: ReadOptions,
    ) -> Result<Batch, BatchError> {
        let registry = self.registry();
        let read = |reporter: Reporter| {
            on_a_thread(move || {
                Batch::read(&input, &options, &registry, &mut |done| reporter.report(done))
            })
        };
        self.watch(tr!("Reading…"), read).await
    }

    pub async fn import(&self, batch: Batch) -> store::Result<Report> {
        let import = |reporter: Reporter| {
            self.write(move |store| store.import(batch, &mut |done| reporter.report(done)))
        };
        self.watch(tr!("Importing…"), import).await.inspect(|_| self.back_up_if_due())
    }

    pub async fn undo_import(&self, id: ImportId) -> store::Result<Option<Undone>> {
        let undo = |reporter: Reporter| {
            self.write(move |store| store.undo_import(Some(id), &mut |done| reporter.report(done)))
        };
        self.watch(tr!("Undoing…"), undo).await
    }

    pub async fn export(
        &self,
        content: Content,
        spelling: Spelling,
        path: PathBuf,
    ) -> store::Result<Exported> {
        let registry = self.registry();
        let export = |reporter: Reporter| {
            on_a_thread(move || {
                history_files::refuse_own(&path)?;
                let progress = &mut |done| reporter.report(done);
                Keeper::new(config::data_dir()).with(|store| {
                    write_file(&path, |out| {
                        store.export(content, &spelling, &registry, out, progress)
                    })
                })
            })
        };
        self.noticing_damage(self.watch(tr!("Exporting…"), export).await)
    }

    async fn watch<T, E: From<Error>, Job: Future<Output = Result<T, E>>>(
        &self,
        activity: String,
        start: impl FnOnce(Reporter) -> Job,
    ) -> Result<T, E> {
        if self.is_busy() {
            return Err(Error::from(msg!("Another import or export is still running")).into());
        }
        let (sender, progress) = async_channel::bounded(1);
        self.imp().long_job.replace(Some(progress.clone()));
        self.set_progress(0.0);
        self.set_activity(activity);
        let follower = glib::spawn_future_local(clone!(
            #[weak(rename_to = history)]
            self,
            async move {
                while let Ok(done) = progress.recv().await {
                    history.set_progress(done);
                }
            }
        ));
        let result = start(Reporter(sender)).await;
        follower.abort();
        self.imp().long_job.take();
        self.set_activity("");
        result
    }
}
