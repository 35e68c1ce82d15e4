//! Sets of preferences that suit one kind of player.

use engine::{ColorScheme, TimeFormat};
use gtk::glib::Variant;

use super::key::{self, Key};
use super::values::{Animation, Showing, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayStyle {
    Relaxed,
    Standard,
    SpeedSolving,
}

impl PlayStyle {
    pub const ALL: [Self; 3] = [Self::Relaxed, Self::Standard, Self::SpeedSolving];

    pub fn name(self) -> String {
        match self {
            Self::Relaxed => ptr!("play style", "Relaxed"),
            Self::Standard => ptr!("play style", "Standard"),
            Self::SpeedSolving => ptr!("play style", "Speed Solving"),
        }
    }

    pub fn summary(self) -> String {
        match self {
            Self::Relaxed => tr!("No clock and no move count"),
            Self::Standard => tr!("Shows your time and your moves"),
            Self::SpeedSolving => tr!("Moves without clicks, exact times, averages and color aids"),
        }
    }

    /// The name of each key that a style sets, with its value.
    pub(super) fn values(self) -> [(&'static str, Variant); 10] {
        fn entry<T: Value>(key: Key<T>, value: T) -> (&'static str, Variant) {
            (key.name, value.stored())
        }

        let counts = self != Self::Relaxed;
        let is_fast = self == Self::SpeedSolving;
        let showing = |shows| if shows { Showing::Always } else { Showing::Never };
        let format = if is_fast { TimeFormat::Milliseconds } else { TimeFormat::Tenths };
        let animation = if is_fast { Animation::Off } else { Animation::Normal };
        let colors = if is_fast { ColorScheme::Grids } else { ColorScheme::Off };
        [
            entry(key::SHOW_MOVES, showing(counts)),
            entry(key::SHOW_TIME, showing(counts)),
            entry(key::SHOW_TPS, showing(is_fast)),
            entry(key::TIME_FORMAT, format),
            entry(key::ANIMATION, animation),
            entry(key::MULTI_COLOR, colors),
            entry(key::POINTER_HOVER, is_fast),
            entry(key::COUNT_DNFS, is_fast),
            entry(key::STRICT_CLOCK, is_fast),
            entry(key::SHOW_SESSION, is_fast),
        ]
    }
}
