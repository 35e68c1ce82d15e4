//! Game types: the order in which numbers fill the cells.

mod classic;
mod snake;
mod spiral;

use std::fmt;

pub use classic::Classic;
pub use snake::Snake;
pub use spiral::Spiral;

use crate::{Cell, Message, Size};

/// Goals, solvability, colours, the solver, menus and files all derive from these three facts.
pub trait GameType: Sync + fmt::Debug {
    /// The name in settings, files and on the command line. It never changes.
    fn id(&self) -> &'static str;

    fn name(&self) -> Message;

    /// Every cell once: the home of tile 1, of tile 2, and so on.
    fn order(&self, size: Size) -> Vec<Cell>;
}

pub type GameTypeRef = &'static dyn GameType;

impl PartialEq for dyn GameType {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for dyn GameType {}
