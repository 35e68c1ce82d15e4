//! The words in the Android app's files, which are in the phone's language.

use engine::{GameTypeRef, Registry, UnknownId};

use super::text::keyword;

const RUSSIAN_TYPES: [(&str, &str); 3] =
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
        match RUSSIAN_TYPES.iter().find(|(known, _)| *known == id) {
            Some((_, name)) if self == Self::Russian => name,
            _ => id,
        }
    }
}

/// The type with this name in any language, however it is capitalised or padded.
pub(super) fn game_type(name: &str, registry: &Registry) -> Result<GameTypeRef, UnknownId> {
    let find = |name: &str| {
        registry.game_types().iter().copied().find(|&game_type| {
            Language::ALL.iter().any(|language| language.type_name(game_type) == name)
        })
    };
    match find(name).or_else(|| find(&keyword(name))) {
        Some(game_type) => Ok(game_type),
        None => registry.game_type(name),
    }
}
