//! The game types and modes on offer.

use crate::mode::{Daily, FewestMoves, MARATHONS, Relay};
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
        let mut modes: Vec<ModeRef> = vec![&Easy, &Hard, &Daily, &FewestMoves, &Relay];
        modes.extend(MARATHONS.iter().map(|marathon| marathon as ModeRef));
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

    pub fn modes(&self) -> &[ModeRef] {
        &self.modes
    }

    /// Looks up an id, in any letter case.
    pub fn game_type(&self, id: &str) -> Result<GameTypeRef, UnknownId> {
        find(&self.game_types, id, |game_type| game_type.id())
            .map_err(|known| UnknownId::GameType { id: excerpt(id), known })
    }

    /// Looks up an id, in any letter case.
    pub fn mode(&self, id: &str) -> Result<ModeRef, UnknownId> {
        find(&self.modes, id, |mode| mode.id())
            .map_err(|known| UnknownId::Mode { id: excerpt(id), known })
    }
}

/// The entry with this id, or else a list of all ids.
fn find<T: Copy>(entries: &[T], id: &str, id_of: fn(&T) -> &'static str) -> Result<T, String> {
    let found = entries.iter().find(|entry| id_of(entry).eq_ignore_ascii_case(id));
    found.copied().ok_or_else(|| entries.iter().map(id_of).collect::<Vec<_>>().join(", "))
}
