//! Running one job on all cores.

use std::thread;

/// A number of threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Workers(pub usize);

impl Workers {
    pub const ONE: Self = Self(1);

    pub fn available() -> Self {
        Self(thread::available_parallelism().map_or(1, usize::from))
    }

    /// Calls `job` on every core, this thread included. The calls share out the work among
    /// themselves, so a thread that cannot be started only costs time.
    pub fn run(self, job: impl Fn() + Sync) {
        thread::scope(|scope| {
            for _ in 1..self.0 {
                let _ = thread::Builder::new().spawn_scoped(scope, &job);
            }
            job();
        });
    }
}
