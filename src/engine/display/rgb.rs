use crate::{Face, Message, Symbol, TileDisplay, TileState, Tint, msg, pmsg};

#[derive(Debug)]
pub struct Rgb;

impl TileDisplay for Rgb {
    fn id(&self) -> &'static str {
        "rgb"
    }

    fn name(&self) -> Message {
        // Translators: Short for red, green and blue.
        pmsg!("display", "RGB")
    }

    fn summary(&self) -> Message {
        msg!("Red in the right row, blue in the right column, green in place")
    }

    fn face(&self, state: &TileState) -> Face {
        let in_row = state.cell.row == state.home.row;
        let in_column = state.cell.column == state.home.column;
        let tint = match (in_row, in_column) {
            (true, true) => Tint::Green,
            (true, false) => Tint::Red,
            (false, true) => Tint::Blue,
            (false, false) => Tint::Grey,
        };

        // The bars tell the same as the colours, for those who cannot tell these apart.
        Face { tint: Some(tint), ..Face::of(Symbol::Bars { in_row, in_column }) }
    }
}
