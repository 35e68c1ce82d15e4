use crate::{Cell, GameType, Message, Size, pmsg};

/// Left to right, top to bottom.
#[derive(Debug)]
pub struct Classic;

impl GameType for Classic {
    fn id(&self) -> &'static str {
        "classic"
    }

    fn name(&self) -> Message {
        pmsg!("game type", "Classic")
    }

    fn order(&self, size: Size) -> Vec<Cell> {
        size.cells().collect()
    }
}
