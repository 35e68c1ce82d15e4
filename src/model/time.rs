//! The app's clocks.

use std::cell::Cell;

use engine::Millis;
use gtk::glib;

/// The monotonic clock. It stands still while the computer sleeps.
pub fn now() -> Millis {
    glib::monotonic_time().unsigned_abs() / 1000
}

/// Today's local date, counted in days from 1970-01-01.
pub fn today() -> i64 {
    (chrono::Local::now().date_naive() - chrono::NaiveDate::default()).num_days()
}

/// When an input event with this timestamp happened, on the clock of [`now`].
pub fn of_event(timestamp: u32) -> Millis {
    thread_local!(static CLOCK: EventClock = EventClock::default());
    CLOCK.with(|clock| clock.moment(timestamp, now()))
}

/// Event timestamps are wrapping 32-bit counts from an origin that the display server chooses.
#[derive(Default)]
struct EventClock {
    /// Most servers use the monotonic clock itself, so zero is the first guess.
    offset: Cell<u32>,
}

impl EventClock {
    /// An event that seems older than this, or from the future, shows that the offset is wrong.
    const PLAUSIBLE_AGE: u32 = 10_000;

    fn moment(&self, timestamp: u32, now: Millis) -> Millis {
        let difference = (now as u32).wrapping_sub(timestamp);
        let age = difference.wrapping_sub(self.offset.get());
        if age > Self::PLAUSIBLE_AGE {
            self.offset.set(difference);
            return now;
        }
        now.saturating_sub(age.into())
    }
}

/// Notices a suspend by the wall clock having run ahead of the monotonic one. Unlike logind's
/// signal, that needs no permission in a sandbox.
pub struct SleepDetector {
    lead: i64,
}

impl Default for SleepDetector {
    fn default() -> Self {
        Self { lead: wall_clock_lead() }
    }
}

impl SleepDetector {
    /// Whether the computer slept since the last call.
    pub fn slept(&mut self) -> bool {
        self.notice(wall_clock_lead())
    }

    fn notice(&mut self, lead: i64) -> bool {
        lead - std::mem::replace(&mut self.lead, lead) > 1_000_000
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
