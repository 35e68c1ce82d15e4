use crate::{Face, Message, Symbol, TileDisplay, TileState, msg, pmsg};

#[derive(Debug)]
pub struct Numbers;

impl TileDisplay for Numbers {
    fn id(&self) -> &'static str {
        "numbers"
    }

    fn name(&self) -> Message {
        pmsg!("display", "Numbers")
    }

    fn summary(&self) -> Message {
        msg!("Each tile shows its number")
    }

    fn face(&self, state: &TileState) -> Face {
        Face::of(Symbol::Number(state.tile))
    }
}
