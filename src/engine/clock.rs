//! The game clock.

/// Milliseconds: a span of time, or a moment on a monotonic clock of the caller's choice.
pub type Millis = u64;

/// A stopwatch that never runs backwards, even if events arrive with their times out of order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    /// The time that had passed at the last reading.
    counted: Millis,
    /// The moment of the last reading. A clock that stands has none.
    counted_until: Option<Millis>,
}

impl Clock {
    pub fn stopped_at(elapsed: Millis) -> Self {
        Self { counted: elapsed, counted_until: None }
    }

    pub fn is_running(&self) -> bool {
        self.counted_until.is_some()
    }

    pub fn elapsed(&self, now: Millis) -> Millis {
        match self.counted_until {
            Some(until) => self.counted.saturating_add(now.saturating_sub(until)),
            None => self.counted,
        }
    }

    /// Starts the clock if it stands, and reads it. No later reading will be smaller.
    pub fn run(&mut self, now: Millis) -> Millis {
        self.counted = self.elapsed(now);
        self.counted_until = self.counted_until.max(Some(now));
        self.counted
    }

    pub fn stop(&mut self, now: Millis) {
        *self = Self::stopped_at(self.elapsed(now));
    }
}
