//! The app's clocks.

use std::cell::Cell;
use std::rc::Rc;

use chrono::{Local, NaiveDateTime};
use engine::Millis;
use gtk::glib;

/// The monotonic clock. It stands still while the computer sleeps.
pub fn now() -> Millis {
    glib::monotonic_time().unsigned_abs() / 1000
}

/// Where the models get the time from, so that a test can set it.
#[derive(Clone)]
pub struct Clock {
    pub now: Rc<dyn Fn() -> Millis>,
    pub local_time: Rc<dyn Fn() -> NaiveDateTime>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { now: Rc::new(now), local_time: Rc::new(|| Local::now().naive_local()) }
    }
}

impl Clock {
    pub fn now(&self) -> Millis {
        (self.now)()
    }
}

/// Maps the timestamps of input events to the monotonic clock. They are wrapping 32-bit counts
/// from an origin that the display server chooses.
///
/// Once the origin is known, an event keeps its time however late it arrives.
#[derive(Default)]
pub struct EventClock {
    /// Most servers use the monotonic clock itself, so zero is the first guess.
    offset: Cell<u32>,
    latest: Cell<Option<u32>>,
    drift: Cell<Millis>,
}

impl EventClock {
    /// A first event that seems older than this shows that the server has another origin.
    const PLAUSIBLE_AGE: i32 = 10_000;

    pub fn moment(&self, timestamp: u32, now: Millis) -> Millis {
        // GTK gives the events that it makes up no time.
        if timestamp == 0 {
            return now;
        }

        let difference = (now as u32).wrapping_sub(timestamp);
        let age = difference.wrapping_sub(self.offset.get()).cast_signed();
        let latest = self.latest.replace(Some(timestamp));
        // Unless the timestamps have jumped back, the origin still holds, and an old event has only
        // waited through a stall.
        let is_in_sequence = latest.is_some_and(|latest| {
            latest.wrapping_sub(timestamp).cast_signed() < Self::PLAUSIBLE_AGE
        });
        if age >= 0 && (is_in_sequence || age <= Self::PLAUSIBLE_AGE) {
            return now.saturating_sub(age.unsigned_abs().into());
        }

        // The origin was wrong. Taking this event as new gives a better one.
        self.offset.set(difference);
        if latest.is_some() {
            self.drift.set(self.drift.get() + Millis::from(age.unsigned_abs()));
        }
        now
    }

    /// The sum of all corrections to the origin. A span across a correction is off by as much.
    pub fn drift(&self) -> Millis {
        self.drift.get()
    }
}

/// Notices a suspend by the wall clock having run ahead of the monotonic one. Unlike logind's
/// signal, that needs no permission in a sandbox.
pub struct SleepDetector {
    /// How far the wall clock was ahead at the last look, in microseconds.
    lead: i64,
}

impl Default for SleepDetector {
    fn default() -> Self {
        Self { lead: wall_clock_lead() }
    }
}

impl SleepDetector {
    const SHORTEST_SLEEP_MICROS: i64 = 1_000_000;

    /// Whether the computer slept since the last call.
    pub fn slept(&mut self) -> bool {
        self.notice(wall_clock_lead())
    }

    fn notice(&mut self, lead: i64) -> bool {
        let gain = lead - self.lead;
        self.lead = lead;
        gain > Self::SHORTEST_SLEEP_MICROS
    }
}

fn wall_clock_lead() -> i64 {
    glib::real_time() - glib::monotonic_time()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_event_keeps_its_own_time() {
        assert_eq!(EventClock::default().moment(50_000, 50_040), 50_000);
    }

    #[test]
    fn a_foreign_origin_is_learnt_and_survives_wrapping() {
        let clock = EventClock::default();
        assert_eq!(clock.moment(u32::MAX - 9, 700_000), 700_000);
        assert_eq!(clock.moment(90, 700_130), 700_100);
    }

    #[test]
    fn events_that_waited_through_a_long_stall_keep_their_times() {
        let clock = EventClock::default();
        clock.moment(50_000, 50_001);
        let moments = [51_000, 62_500].map(|timestamp| clock.moment(timestamp, 70_000));
        assert_eq!((moments, clock.drift()), ([51_000, 62_500], 0));
    }

    #[test]
    fn no_event_lies_in_the_future() {
        assert_eq!(EventClock::default().moment(50_005, 50_000), 50_000);
    }

    #[test]
    fn sleep_is_noticed_once_and_a_clock_set_back_is_not() {
        let mut detector = SleepDetector { lead: 0 };
        let noticed = [500, 60_000_000, 60_000_100, -5_000_000].map(|lead| detector.notice(lead));
        assert_eq!(noticed, [false, true, false, false]);
    }
}
