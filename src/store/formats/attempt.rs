//! What a reader makes of one row.

use chrono::DateTime;
use engine::{Message, Millis, Solve};

use super::options::ReadOptions;

/// The end of the year 9999, in milliseconds.
const LAST_MOMENT: i64 = 253_402_214_400_000;

/// A solve, finished or not, with what its file tells of its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub solve: Solve,
    /// This is the same in every time zone, so an import after a journey doubles nothing.
    pub uid: Option<i64>,
    /// What the file orders its solves by: their number in the session, or their Unix time.
    pub number: Option<i64>,
}

/// A row that could not be read. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    pub line: u64,
    pub reason: Message,
}

impl Attempt {
    /// Dates `solve` by its `moment` in Unix milliseconds, if it has one. `measured` is its time
    /// without a penalty, which the player may give it after an export.
    pub fn new(solve: Solve, moment: Option<i64>, measured: Millis, options: &ReadOptions) -> Self {
        let moment = moment.filter(|moment| (1..LAST_MOMENT).contains(moment));
        let Some(utc) = moment.and_then(DateTime::from_timestamp_millis) else {
            return Self::numbered(solve, None);
        };

        let local = (options.local_time)(utc);
        let area = solve.category.size.area() as i64;
        Self {
            solve: Solve { day: Some(local.date()), time_of_day: Some(local.time()), ..solve },
            uid: Some(digest([utc.timestamp_millis(), measured as i64, area])),
            number: moment,
        }
    }

    pub fn numbered(solve: Solve, number: Option<u32>) -> Self {
        Self { solve, uid: None, number: number.map(i64::from) }
    }
}

/// Histories keep the result, so this must never change.
fn digest(parts: [i64; 3]) -> i64 {
    const GOLDEN_RATIO: i64 = 0x9e37_79b9_7f4a_7c15_u64 as i64;
    parts.into_iter().fold(0, |sum, part| (sum ^ part).wrapping_mul(GOLDEN_RATIO).rotate_left(32))
}
