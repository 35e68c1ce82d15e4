//! The words in the Android app's files, which are in the phone's language.

use engine::GameTypeRef;

pub(super) const RUSSIAN_TYPES: [(&str, &str); 3] =
    [("classic", "классика"), ("snake", "змейка"), ("spiral", "спираль")];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Russian];

    pub fn records_header(self) -> [&'static str; 7] {
        match self {
            Self::English => ["type", "hard mode", "width", "height", "time", "moves", "date"],
            Self::Russian => ["тип", "сложный режим", "ширина", "высота", "время", "ходы", "дата"],
        }
    }

    pub fn session_header(self) -> [&'static str; 7] {
        let mut header = self.records_header();
        header[6] = "tps";
        header
    }

    /// A type that the Android app lacks goes by its id in every language.
    pub fn type_name(self, game_type: GameTypeRef) -> &'static str {
        let id = game_type.id();
        match self {
            Self::English => id,
            Self::Russian => {
                RUSSIAN_TYPES.iter().find(|(known, _)| *known == id).map_or(id, |(_, name)| name)
            }
        }
    }
}
