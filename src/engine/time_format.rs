//! Times as the player prefers to read them.

use crate::Millis;

/// Every format cuts rather than rounds, and adds hours only when needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeFormat {
    /// `0:12.3`
    #[default]
    Tenths,
    /// `0:12.345`
    Milliseconds,
    /// `12.345`
    Seconds,
    /// `0:12`
    WholeSeconds,
}

impl TimeFormat {
    pub fn format(self, time: Millis) -> String {
        let seconds = time / 1000;
        let millis = time % 1000;
        let clock = match seconds / 3600 {
            0 => format!("{}:{:02}", seconds / 60, seconds % 60),
            hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        };

        match self {
            Self::Tenths => format!("{clock}.{}", millis / 100),
            Self::Milliseconds => format!("{clock}.{millis:03}"),
            Self::Seconds => format!("{seconds}.{millis:03}"),
            Self::WholeSeconds => clock,
        }
    }
}
