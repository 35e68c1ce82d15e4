use crate::{Face, Message, Symbol, TileDisplay, TileState, msg, pmsg};

#[derive(Debug)]
pub struct Fading;

impl TileDisplay for Fading {
    fn id(&self) -> &'static str {
        "fading"
    }

    fn name(&self) -> Message {
        pmsg!("display", "Fading")
    }

    fn summary(&self) -> Message {
        msg!("A number gets paler each time its tile moves")
    }

    fn face(&self, state: &TileState) -> Face {
        // A number lasts for 2√(width × height) moves, which is 8 on a 4×4.
        let lifetime = 2.0 * (state.size.area() as f32).sqrt();
        let left = 1.0 - state.moves as f32 / lifetime;
        if left <= 0.0 {
            return Face::of(Symbol::Hidden);
        }

        let opacity = (left * 100.0).ceil() as u8;
        Face { opacity, ..Face::of(Symbol::Number(state.tile)) }
    }
}
