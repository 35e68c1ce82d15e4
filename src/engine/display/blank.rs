use crate::{Face, Message, Symbol, TileDisplay, TileState, msg, pmsg};

/// The display of a paused game, and of one that is played from memory. It is not registered,
/// because the game itself decides when it applies.
#[derive(Debug)]
pub struct Blank;

impl TileDisplay for Blank {
    fn id(&self) -> &'static str {
        "blank"
    }

    fn name(&self) -> Message {
        pmsg!("display", "Blank")
    }

    fn summary(&self) -> Message {
        msg!("The tiles show nothing")
    }

    fn face(&self, _state: &TileState) -> Face {
        Face::of(Symbol::Hidden)
    }
}
