//! A thread with a connection to the history.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use store::{Error, Keeper};

use crate::config;

type Job = Box<dyn FnOnce(&mut Keeper) + Send>;

/// Does its jobs in the order given.
pub struct Worker(mpsc::Sender<Job>);

impl Default for Worker {
    fn default() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        // If the thread cannot start, the queue is dropped and every job fails.
        _ = thread::Builder::new().name("history".to_owned()).spawn(move || {
            let mut keeper = Keeper::new(config::data_dir());
            queue.into_iter().for_each(|job| job(&mut keeper));
        });
        Self(jobs)
    }
}

impl Worker {
    /// Queues `job` at once, whether or not its result is awaited.
    pub fn run<T, F>(&self, job: F) -> impl Future<Output = store::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Keeper) -> store::Result<T> + Send + 'static,
    {
        let (sender, result) = async_channel::bounded(1);
        _ = self.0.send(Box::new(move |keeper| _ = sender.try_send(job(keeper))));
        async move { result.recv().await.map_err(|cause| Error::Other(cause.to_string()))? }
    }

    /// Blocks until `job` and all before it are done, or `patience` runs out.
    pub fn run_and_wait(&self, patience: Duration, job: impl FnOnce(&mut Keeper) + Send + 'static) {
        let (done, wait) = mpsc::channel::<()>();
        _ = self.0.send(Box::new(move |keeper| {
            job(keeper);
            drop(done);
        }));
        _ = wait.recv_timeout(patience);
    }
}
