//! The game types and modes on offer.

use crate::mode::{Blindfold, Daily, FewestMoves, Light, Marathon, Relay};
use crate::notation::excerpt;
use crate::{
    Board, Classic, Easy, Explain, GameTypeRef, Goal, Hard, Message, ModeRef, Snake, Spiral, msg,
};

/// Menus, filters, files and the command line all list what is registered here.
#[derive(Clone, Debug)]
pub struct Registry {
    game_types: Vec<GameTypeRef>,
    modes: Vec<ModeRef>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum UnknownId {
    GameType { id: String, known: String },
    Mode { id: String, known: String },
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
        }
    }
}

impl Default for Registry {
    fn default() -> Self {
        let modes: Vec<ModeRef> = vec![
            &Easy,
            &Light,
            &Daily,
            &Hard,
            &Blindfold,
            &FewestMoves,
            &Relay::BothSides,
            &Relay::Width,
            &Relay::Height,
            &Relay::All,
            &Marathon::USUAL,
        ];
        Self { game_types: vec![&Classic, &Snake, &Spiral], modes }
    }
}

impl Registry {
    #[must_use]
    pub fn with_game_type(mut self, game_type: GameTypeRef) -> Self {
        self.game_types.push(game_type);
        self
    }

    #[must_use]
    pub fn with_mode(mut self, mode: ModeRef) -> Self {
        self.modes.push(mode);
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

    /// One marathon stands here for those of all lengths.
    pub fn modes(&self) -> &[ModeRef] {
        &self.modes
    }

    /// The place among [`Registry::modes`] of the entry that stands for `mode`.
    pub fn index_of(&self, mode: ModeRef) -> Option<usize> {
        self.modes.iter().position(|entry| entry.family_name() == mode.family_name())
    }

    /// The ids of the modes as help spells them, with `N` for a length.
    pub fn mode_ids(&self) -> Vec<String> {
        let spelled = |mode: &ModeRef| match mode.length() {
            Some(length) => mode.id().replace(&length.to_string(), "N"),
            None => mode.id().to_owned(),
        };
        self.modes.iter().map(spelled).collect()
    }

    /// Looks up an id, in any letter case.
    pub fn game_type(&self, id: &str) -> Result<GameTypeRef, UnknownId> {
        let known = || self.game_types.iter().map(|it| it.id()).collect::<Vec<_>>().join(", ");
        let found = self.game_types.iter().copied().find(|it| it.id().eq_ignore_ascii_case(id));
        found.ok_or_else(|| UnknownId::GameType { id: excerpt(id), known: known() })
    }

    /// Looks up an id, in any letter case.
    pub fn mode(&self, id: &str) -> Result<ModeRef, UnknownId> {
        let (shortest, longest) = Marathon::LENGTHS.into_inner();
        let known = || format!("{} (N = {shortest}…{longest})", self.mode_ids().join(", "));
        let found = self.modes.iter().copied().find(|it| it.id().eq_ignore_ascii_case(id));
        (found.or_else(|| Marathon::with_id(id)))
            .ok_or_else(|| UnknownId::Mode { id: excerpt(id), known: known() })
    }
}
