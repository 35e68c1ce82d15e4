use crate::average::Measure;
use crate::{Message, Mode, msg, pmsg};

#[derive(Debug)]
pub struct FewestMoves;

impl Mode for FewestMoves {
    fn id(&self) -> &'static str {
        "fewest-moves"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Fewest Moves")
    }

    fn summary(&self) -> Message {
        msg!("No clock, and undo takes moves back")
    }

    fn ranks_by(&self) -> Measure {
        Measure::Moves
    }
}
