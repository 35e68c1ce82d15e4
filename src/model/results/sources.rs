//! The models and settings that Records and Statistics read from.

use engine::TimeFormat;
use engine::average::Trim;
use gtk::glib;

use super::filter::Filter;
use crate::model::history::History;
use crate::model::preferences::{Preferences, Showing, key};
use crate::model::support::messages::Messages;

#[derive(Clone, glib::Boxed)]
#[boxed_type(name = "QuinzeSources")]
pub struct Sources {
    pub history: History,
    pub filter: Filter,
    pub preferences: Preferences,
    pub messages: Messages,
}

impl Sources {
    pub fn trim(&self) -> Trim {
        self.preferences.get(key::AVERAGE_TRIM)
    }

    pub fn time_format(&self) -> TimeFormat {
        self.preferences.get(key::TIME_FORMAT)
    }

    /// Levels are target times, so they are hidden when the clock is, as in the Relaxed style.
    pub fn shows_levels(&self) -> bool {
        self.preferences.get(key::SHOW_TIME) != Showing::Never
    }

    /// Sources with an empty history, which lasts as long as the folder.
    #[cfg(test)]
    pub fn temporary() -> (Self, tempfile::TempDir) {
        let (history, folder) = History::temporary();
        let sources = Self {
            history,
            filter: Filter::default(),
            preferences: Preferences::in_memory(),
            messages: Messages::default(),
        };
        (sources, folder)
    }
}
