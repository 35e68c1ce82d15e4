use crate::{Face, Message, Symbol, TileDisplay, TileState, msg, pmsg};

#[derive(Debug)]
pub struct Manhattan;

impl TileDisplay for Manhattan {
    fn id(&self) -> &'static str {
        "manhattan"
    }

    fn name(&self) -> Message {
        // Translators: After the Manhattan distance, which counts rows plus columns.
        pmsg!("display", "Manhattan")
    }

    fn summary(&self) -> Message {
        msg!("Each tile shows how many steps it is from its place")
    }

    fn face(&self, state: &TileState) -> Face {
        Face::of(Symbol::Distance(state.cell.distance(state.home)))
    }
}
