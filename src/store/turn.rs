//! The order of play.
//!
//! Each solve carries a number, its turn, and every list of solves is sorted by it. A turn is the
//! moment of the solve in milliseconds, on the local clock, or one more than the turn before it if
//! that is greater. So solves from two computers or two files fall into place by their moments,
//! while a clock that is set back upsets nothing. The turn is part of the solve in every copy of
//! the history, which is why all copies give the same figures.

use chrono::{NaiveDate, NaiveTime};

pub type Turn = i64;

/// The ending of an `ORDER BY` clause. It leaves out the id, which differs between computers.
pub const ORDER_OF_PLAY: &str = "turn, time_ms, moves, dnf";

/// No turn lies further from 0, so that any reader of JSON keeps it exact, and adding to it is safe.
const LIMIT: Turn = 1 << 52;

/// The turn of a solve that nothing pushes back. Without a time of day, it is the start of the day.
pub fn of_moment(day: NaiveDate, time_of_day: Option<NaiveTime>) -> Turn {
    day.and_time(time_of_day.unwrap_or_default()).and_utc().timestamp_millis()
}

/// The turn of a solve that would have `own`, and was made after the one with `previous`.
pub fn after(previous: Option<Turn>, own: Turn) -> Turn {
    match previous {
        Some(previous) => own.max(previous + 1),
        None => own,
    }
}

/// Makes a number from a file or a damaged database fit to be a turn.
pub fn within_limits(number: i64) -> Turn {
    number.clamp(-LIMIT, LIMIT)
}
