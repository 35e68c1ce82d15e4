//! A solve from a file that gives its moment as Unix time.

use chrono::DateTime;
use engine::{Millis, Solve};

use super::ReadOptions;

/// The end of the year 9999, in milliseconds.
const LAST_MOMENT: i64 = 253_402_214_400_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub solve: Solve,
    /// This is the same in every time zone, so an import after a journey doubles nothing.
    pub uid: Option<i64>,
}

impl Attempt {
    /// Dates `solve`, unless it lacks a `moment`. `measured` is its time without a penalty, which
    /// the player may give it after an export.
    pub fn new(solve: Solve, moment: Option<i64>, measured: Millis, options: &ReadOptions) -> Self {
        let moment = moment.filter(|moment| (1..LAST_MOMENT).contains(moment));
        let local = moment.and_then(DateTime::from_timestamp_millis).map(options.local_time);
        let parts =
            moment.map(|moment| [moment, measured as i64, solve.category.size.area() as i64]);
        let (day, time_of_day) = local.map(|local| (local.date(), local.time())).unzip();
        Self { solve: Solve { day, time_of_day, ..solve }, uid: parts.map(digest) }
    }
}

/// Histories keep the result, so this must never change.
fn digest(parts: [i64; 3]) -> i64 {
    const GOLDEN_RATIO: i64 = 0x9e37_79b9_7f4a_7c15_u64 as i64;
    parts.into_iter().fold(0, |sum, part| (sum ^ part).wrapping_mul(GOLDEN_RATIO).rotate_left(32))
}
