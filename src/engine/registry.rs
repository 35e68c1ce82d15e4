//! The game types, modes and displays on offer.

use crate::notation::excerpt;
use crate::{
    Adjacent, Board, Classic, DisplayRef, Explain, Fading, GameTypeRef, Goal, Manhattan, Message,
    Mode, Numbers, Relay, Rgb, Run, Snake, Spiral, Vectors, msg,
};

/// Menus, filters, files and the command line all list what is registered here.
#[derive(Clone, Debug)]
pub struct Registry {
    game_types: Vec<GameTypeRef>,
    /// One mode stands for its whole family.
    mode_families: Vec<Mode>,
    displays: Vec<DisplayRef>,
}

impl Default for Registry {
    fn default() -> Self {
        Self {
            game_types: vec![&Classic, &Snake, &Spiral],
            mode_families: vec![
                Mode::EASY,
                Mode::GENTLE,
                Mode::LIGHT,
                Mode::DAILY,
                Mode::HARD,
                Mode::BLINDFOLD,
                Mode::FEWEST_MOVES,
                Mode::EASY.in_run(Run::Relay(Relay::BothSides)),
                Mode::EASY.in_run(Run::Marathon(5)),
            ],
            displays: vec![&Numbers, &Vectors, &Manhattan, &Fading, &Rgb, &Adjacent],
        }
    }
}

impl Registry {
    #[must_use]
    pub fn with_game_type(mut self, game_type: GameTypeRef) -> Self {
        self.game_types.push(game_type);
        self
    }

    #[must_use]
    pub fn with_mode(mut self, mode: Mode) -> Self {
        self.mode_families.push(mode);
        self
    }

    #[must_use]
    pub fn with_display(mut self, display: DisplayRef) -> Self {
        self.displays.push(display);
        self
    }

    pub fn game_types(&self) -> &[GameTypeRef] {
        &self.game_types
    }

    /// The types whose goal can be reached from `position`.
    pub fn game_types_solving(&self, position: &Board) -> impl Iterator<Item = GameTypeRef> {
        let solves = |game_type: &GameTypeRef| Goal::reachable_from(*game_type, position).is_ok();
        self.game_types.iter().copied().filter(solves)
    }

    /// One mode of each family, for a list that offers variants and lengths in a second step.
    pub fn mode_families(&self) -> &[Mode] {
        &self.mode_families
    }

    /// Every variant of every family. A mode with a length is listed once, at its usual length.
    pub fn modes(&self) -> Vec<Mode> {
        self.mode_families.iter().flat_map(|mode| mode.variants()).collect()
    }

    /// The ids of the modes as help spells them, with `N` for a length.
    pub fn mode_ids(&self) -> Vec<String> {
        let spelled = |mode: Mode| match mode.length() {
            Some(length) => mode.id().replace(&length.to_string(), "N"),
            None => mode.id(),
        };
        self.modes().into_iter().map(spelled).collect()
    }

    pub fn displays(&self) -> &[DisplayRef] {
        &self.displays
    }

    /// Looks up an id, in any letter case.
    pub fn game_type(&self, id: &str) -> Result<GameTypeRef, UnknownId> {
        if let Some(&found) = self.game_types.iter().find(|it| it.id().eq_ignore_ascii_case(id)) {
            return Ok(found);
        }
        let known: Vec<&str> = self.game_types.iter().map(|it| it.id()).collect();
        Err(UnknownId::GameType { id: excerpt(id), known: known.join(", ") })
    }

    /// Looks up an id, in any letter case.
    pub fn mode(&self, id: &str) -> Result<Mode, UnknownId> {
        let mut modes = self.mode_families.iter().flat_map(|mode| mode.variants());
        if let Some(found) = modes.find_map(|mode| mode.with_id(id)) {
            return Ok(found);
        }
        let (shortest, longest) = Mode::LENGTHS.into_inner();
        let known = format!("{} (N = {shortest}…{longest})", self.mode_ids().join(", "));
        Err(UnknownId::Mode { id: excerpt(id), known })
    }

    /// Looks up an id, in any letter case.
    pub fn display(&self, id: &str) -> Result<DisplayRef, UnknownId> {
        if let Some(&found) = self.displays.iter().find(|it| it.id().eq_ignore_ascii_case(id)) {
            return Ok(found);
        }
        let known: Vec<&str> = self.displays.iter().map(|it| it.id()).collect();
        Err(UnknownId::Display { id: excerpt(id), known: known.join(", ") })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum UnknownId {
    GameType { id: String, known: String },
    Mode { id: String, known: String },
    Display { id: String, known: String },
}

impl Explain for UnknownId {
    fn message(&self) -> Message {
        match self {
            Self::GameType { id, known } => {
                msg!("Unknown game type “{id}”; choose from {known}", id = id, known = known)
            }
            Self::Mode { id, known } => {
                msg!("Unknown mode “{id}”; choose from {known}", id = id, known = known)
            }
            Self::Display { id, known } => {
                msg!("Unknown display “{id}”; choose from {known}", id = id, known = known)
            }
        }
    }
}
