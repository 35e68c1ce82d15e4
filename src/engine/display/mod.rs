//! Displays: what each tile shows. A display combines with any type, size and mode, and ranks apart.
//!
//! A display only chooses a [`Face`] for each tile. The board widget can draw any face, so a new
//! display needs no drawing code.

mod adjacent;
mod blank;
mod face;
mod fading;
mod manhattan;
mod numbers;
mod rgb;
mod shown_board;
mod vectors;

use std::fmt;

pub use adjacent::Adjacent;
pub use blank::Blank;
pub use face::{Face, Symbol};
pub use fading::Fading;
pub use manhattan::Manhattan;
pub use numbers::Numbers;
pub use rgb::Rgb;
pub use shown_board::ShownBoard;
pub use vectors::Vectors;

use crate::{Cell, Message, Size, Tile};

/// All that a display may know about one tile.
#[derive(Clone, Copy, Debug)]
pub struct TileState {
    pub tile: Tile,
    /// Where the tile is.
    pub cell: Cell,
    /// Where the tile belongs.
    pub home: Cell,
    /// How often the tile has moved in this puzzle.
    pub moves: u32,
    pub gap: Cell,
    pub size: Size,
}

pub trait TileDisplay: Sync + fmt::Debug {
    /// The name in settings, files and on the command line. It never changes.
    fn id(&self) -> &'static str;

    fn name(&self) -> Message;

    /// What the tiles show, in one short sentence.
    fn summary(&self) -> Message;

    /// A screen reader is told this face too, so it gives away no more than the screen does.
    fn face(&self, state: &TileState) -> Face;
}

pub type DisplayRef = &'static dyn TileDisplay;

impl dyn TileDisplay {
    /// The name to show beside a game. The usual display needs none.
    pub fn label(&self) -> Option<Message> {
        if self.is_usual() { None } else { Some(self.name()) }
    }

    /// Whether the tiles simply show their numbers. Under any other display, nothing else may tell
    /// which tile is which: neither colour nor the clipboard.
    pub fn is_usual(&self) -> bool {
        self.id() == Numbers.id()
    }

    pub fn is_blank(&self) -> bool {
        self.id() == Blank.id()
    }
}

impl PartialEq for dyn TileDisplay {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for dyn TileDisplay {}
