use crate::{Face, Message, Symbol, TileDisplay, TileState, msg, pmsg};

#[derive(Debug)]
pub struct Vectors;

impl TileDisplay for Vectors {
    fn id(&self) -> &'static str {
        "vectors"
    }

    fn name(&self) -> Message {
        pmsg!("display", "Vectors")
    }

    fn summary(&self) -> Message {
        msg!("An arrow points to where each tile belongs")
    }

    fn face(&self, state: &TileState) -> Face {
        // A side has at most 50 cells, so the differences fit.
        let down = state.home.row as i8 - state.cell.row as i8;
        let right = state.home.column as i8 - state.cell.column as i8;
        Face::of(Symbol::Arrow { down, right })
    }
}
