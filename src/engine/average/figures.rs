//! The three figures of an attempt or an average: time, moves and TPS.

use crate::Millis;

/// TPS is compared in millionths, counted down from this so that less is better.
const TPS_CEILING: u64 = 1 << 40;

/// Tiles per second, which is undefined while the time is zero.
pub fn tps(moves: u32, time: Millis) -> Option<f64> {
    if time == 0 { None } else { Some(f64::from(moves) * 1000.0 / time as f64) }
}

/// The figure by which solves are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Time,
    Moves,
    Tps,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Time, Self::Moves, Self::Tps];

    /// Less is better, and a figure that is unknown is worse than any known one.
    pub fn value(self, sample: Sample) -> u64 {
        match self {
            Self::Time => sample.time,
            Self::Moves => sample.moves.unwrap_or(u32::MAX).into(),
            Self::Tps => {
                let millionths = sample.tps().unwrap_or(0.0) * 1e6;
                TPS_CEILING.saturating_sub(millionths as u64)
            }
        }
    }

    /// Less is better here too, so TPS is negative.
    pub fn of_figures(self, figures: Figures) -> f64 {
        let known = match self {
            Self::Time => Some(figures.time as f64),
            Self::Moves => figures.moves,
            Self::Tps => figures.tps.map(|tps| -tps),
        };
        known.unwrap_or(f64::INFINITY)
    }

    /// A DNF is worse than any figure.
    pub fn of_score(self, score: Score) -> f64 {
        match score {
            Score::Finished(figures) => self.of_figures(figures),
            Score::Dnf => f64::INFINITY,
        }
    }

    /// Whether the attempt has a place in an order by this measure. A DNF's place is the last.
    pub fn applies_to(self, sample: Sample) -> bool {
        match self {
            Self::Time => true,
            Self::Moves => sample.dnf || sample.moves.is_some(),
            Self::Tps => sample.dnf || (sample.moves.is_some() && sample.time > sample.memo),
        }
    }

    /// The key to sort solves by. Equal times go by moves, and any other tie goes by time.
    pub(super) fn rank(self, sample: Sample) -> (u64, u64) {
        let other = if self == Self::Time { Self::Moves } else { Self::Time };
        (self.value(sample), other.value(sample))
    }
}

/// What statistics need of an attempt. Some programs do not count moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub time: Millis,
    /// The part of `time` that went on memorising, which TPS leaves out.
    pub memo: Millis,
    pub moves: Option<u32>,
    pub dnf: bool,
}

impl Sample {
    pub fn tps(self) -> Option<f64> {
        tps(self.moves?, self.time.saturating_sub(self.memo))
    }
}

/// One solve, or an average of several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub time: Millis,
    pub moves: Option<f64>,
    pub tps: Option<f64>,
}

impl From<Sample> for Figures {
    fn from(sample: Sample) -> Self {
        Self { time: sample.time, moves: sample.moves.map(f64::from), tps: sample.tps() }
    }
}

/// What an attempt, or an average of several, came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Finished(Figures),
    Dnf,
}

impl Score {
    pub fn figures(self) -> Option<Figures> {
        match self {
            Self::Finished(figures) => Some(figures),
            Self::Dnf => None,
        }
    }
}

impl From<Sample> for Score {
    fn from(sample: Sample) -> Self {
        if sample.dnf { Self::Dnf } else { Self::Finished(sample.into()) }
    }
}
