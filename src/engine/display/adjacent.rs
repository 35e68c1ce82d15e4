use crate::{Face, Message, Symbol, TileDisplay, TileState, msg, pmsg};

#[derive(Debug)]
pub struct Adjacent;

impl TileDisplay for Adjacent {
    fn id(&self) -> &'static str {
        "adjacent"
    }

    fn name(&self) -> Message {
        pmsg!("display", "Adjacent")
    }

    fn summary(&self) -> Message {
        msg!("Only the tiles beside the gap show their numbers")
    }

    fn face(&self, state: &TileState) -> Face {
        if state.cell.distance(state.gap) == 1 {
            Face::of(Symbol::Number(state.tile))
        } else {
            Face::of(Symbol::Hidden)
        }
    }
}
