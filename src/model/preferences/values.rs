//! The types that settings hold. Each choice stands beside its stored id and its label.

use std::collections::HashMap;

use engine::average::Trim;
use engine::{ColorScheme, Millis, Missing, TimeFormat};
use gtk::glib::Variant;
use gtk::prelude::*;

use crate::i18n;

/// A type that a setting can hold.
pub trait Value: Default + 'static {
    fn read(stored: &Variant) -> Option<Self>;
    fn stored(&self) -> Variant;
}

macro_rules! plain_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn read(stored: &Variant) -> Option<Self> {
                stored.get()
            }

            fn stored(&self) -> Variant {
                self.to_variant()
            }
        }
    )*};
}

plain_values!(bool, i32, String, Vec<String>, HashMap<String, i32>, HashMap<String, Vec<String>>);

/// A value, its id in the schema, and its label.
pub type Entry<T> = (T, &'static str, fn() -> String);

/// One of a few values that the player chooses from a list.
pub trait Choice: Copy + Default + PartialEq + 'static {
    const ENTRIES: &[Entry<Self>];
}

impl<T: Choice> Value for T {
    fn read(stored: &Variant) -> Option<Self> {
        let stored = stored.str()?;
        let (value, ..) = T::ENTRIES.iter().find(|(_, id, _)| *id == stored)?;
        Some(*value)
    }

    fn stored(&self) -> Variant {
        match T::ENTRIES.iter().find(|(value, ..)| value == self) {
            Some((_, id, _)) => id.to_variant(),
            None => "".to_variant(),
        }
    }
}

/// When a counter shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Showing {
    #[default]
    Always,
    AfterSolve,
    Never,
}

impl Choice for Showing {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::Always, "on", || ptr!("counter", "Always")),
        (Self::AfterSolve, "after-solve", || ptr!("counter", "At the End")),
        (Self::Never, "off", || ptr!("counter", "Never")),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    System,
    Day,
    Night,
}

impl Choice for Theme {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::System, "system", || ptr!("theme", "System")),
        (Self::Day, "day", || ptr!("theme", "Day")),
        (Self::Night, "night", || ptr!("theme", "Night")),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Animation {
    #[default]
    Normal,
    Fast,
    Off,
}

impl Animation {
    /// How long a tile takes to slide.
    pub fn duration(self) -> Millis {
        match self {
            Self::Normal => 300,
            Self::Fast => 150,
            Self::Off => 0,
        }
    }
}

impl Choice for Animation {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::Normal, "normal", || ptr!("animation", "Normal")),
        (Self::Fast, "fast", || ptr!("animation", "Fast")),
        (Self::Off, "off", || ptr!("animation", "Off")),
    ];
}

/// Which tiles of a picture carry their number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PictureNumbers {
    #[default]
    Alike,
    All,
    None,
}

impl Choice for PictureNumbers {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::None, "none", || ptr!("numbers on pieces", "Never")),
        // Translators: Only on the pieces that look like one another. Keep it short.
        (Self::Alike, "alike", || ptr!("numbers on pieces", "When Needed")),
        (Self::All, "all", || ptr!("numbers on pieces", "Always")),
    ];
}

impl Choice for Missing {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::Last, "last", || ptr!("missing tile", "Last")),
        (Self::Random, "random", || ptr!("missing tile", "Random")),
    ];
}

impl Choice for Trim {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::One, "one", || tr!("The Best and the Worst Solve")),
        (Self::FivePercent, "five-percent", || tr!("The Best and the Worst 5%")),
    ];
}

impl Choice for ColorScheme {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::Off, "off", || ptr!("color scheme", "Off")),
        (Self::Rows, "rows", || ptr!("color scheme", "Rows")),
        (Self::Columns, "columns", || ptr!("color scheme", "Columns")),
        (Self::Fringe, "fringe", || ptr!("color scheme", "Fringe")),
        (Self::Fringe3, "fringe-3", || ptr!("color scheme", "Fringe-3")),
        // Translators: A way to solve large boards, by halving them again and again.
        (Self::Grids, "grids", || ptr!("color scheme", "Grids")),
        (Self::Solved, "solved", || ptr!("color scheme", "Solved")),
    ];
}

/// Each time format is labelled with this time, written in it.
const SAMPLE_TIME: Millis = 12_345;

impl Choice for TimeFormat {
    const ENTRIES: &[Entry<Self>] = &[
        (Self::Tenths, "tenths", || i18n::time(SAMPLE_TIME, Self::Tenths)),
        (Self::Milliseconds, "milliseconds", || i18n::time(SAMPLE_TIME, Self::Milliseconds)),
        (Self::Seconds, "seconds", || i18n::time(SAMPLE_TIME, Self::Seconds)),
        (Self::WholeSeconds, "whole-seconds", || i18n::time(SAMPLE_TIME, Self::WholeSeconds)),
    ];
}
