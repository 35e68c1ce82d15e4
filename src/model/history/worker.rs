//! Threads for work that waits for the disk.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use gtk::glib;
use store::{Error, Result};

type Job = Box<dyn FnOnce() + Send>;

/// A thread that does its jobs in the order given, and ends when it is dropped and has done them.
pub struct Worker(mpsc::Sender<Job>);

impl Default for Worker {
    fn default() -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        // If the thread cannot start, the channel closes and every job fails.
        _ = thread::Builder::new().name("history".to_owned()).spawn(move || {
            for job in jobs {
                job();
            }
        });
        Self(sender)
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

    /// Blocks until the jobs queued so far are done. Returns false if that takes too long.
    pub fn wait(&self, timeout: Duration) -> bool {
        let (sender, done) = mpsc::channel();
        _ = self.0.send(Box::new(move || _ = sender.send(())));
        done.recv_timeout(timeout).is_ok()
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

/// Runs `task` on the main loop, whether or not its result is awaited.
pub fn detached<T: 'static>(
    task: impl Future<Output = Result<T>> + 'static,
) -> impl Future<Output = Result<T>> {
    let handle = glib::spawn_future_local(task);
    async { handle.await.map_err(|cause| Error::Other(cause.to_string()))? }
}
