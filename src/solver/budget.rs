//! How long a search may go on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Stops a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The default budget has no deadline.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub deadline: Option<Instant>,
    pub cancel: Cancel,
}

impl Budget {
    pub fn lasting(limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), cancel: Cancel::default() }
    }

    /// The first `fraction` of the time that is left. Cancelling either budget cancels both.
    #[must_use]
    pub fn share(&self, fraction: f64) -> Self {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + (end - now).mul_f64(fraction.clamp(0.0, 1.0)));
        Self { deadline, cancel: self.cancel.clone() }
    }

    /// Ends earlier by `reserve`, or by a third of the time left if that is less.
    #[must_use]
    pub fn reserving(&self, reserve: Duration) -> Self {
        let deadline = self.deadline.map(|end| end - reserve.min((end - Instant::now()) / 3));
        Self { deadline, cancel: self.cancel.clone() }
    }

    /// The same budget, but over after `limit` at the latest.
    #[must_use]
    pub fn at_most(self, limit: Duration) -> Self {
        let deadlines = [self.deadline, Instant::now().checked_add(limit)];
        let deadline = deadlines.into_iter().flatten().min();
        Self { deadline, ..self }
    }

    /// `Duration::MAX` if there is no deadline.
    pub fn time_left(&self) -> Duration {
        match self.deadline {
            Some(end) => end - Instant::now(),
            None => Duration::MAX,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.cancel.is_cancelled()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
