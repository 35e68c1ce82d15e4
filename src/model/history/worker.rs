//! Threads for work that waits for the disk.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use store::{Error, Result};

/// A thread that does its jobs in the order given, and ends when it is dropped and has done them.
pub struct Worker(mpsc::Sender<Box<dyn FnOnce() + Send>>);

impl Default for Worker {
    fn default() -> Self {
        let (jobs, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        // If the thread cannot start, the queue is dropped and every job fails.
        let builder = thread::Builder::new().name("history".to_owned());
        _ = builder.spawn(move || queue.into_iter().for_each(|job| job()));
        Self(jobs)
    }
}

impl Worker {
    /// Queues `job` at once, whether or not its result is awaited.
    pub fn run<T, F>(&self, job: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce() -> Result<T> + Send + 'static,
    {
        let (sender, result) = async_channel::bounded(1);
        _ = self.0.send(Box::new(move || _ = sender.try_send(job())));
        async move { result.recv().await.map_err(|cause| Error::Other(cause.to_string()))? }
    }

    /// Blocks until `job` and all before it are done. Returns false if that takes too long.
    pub fn run_and_wait(&self, timeout: Duration, job: impl FnOnce() + Send + 'static) -> bool {
        let (done, wait) = mpsc::channel();
        _ = self.0.send(Box::new(move || {
            job();
            _ = done.send(());
        }));
        wait.recv_timeout(timeout).is_ok()
    }
}

/// Runs one job that must not wait for any other.
pub fn on_a_thread<T, F>(job: F) -> impl Future<Output = Result<T>>
where
    T: Send + 'static,
    F: FnOnce() -> Result<T> + Send + 'static,
{
    Worker::default().run(job)
}
