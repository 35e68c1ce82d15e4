use std::iter;

use crate::average::Measure;
use crate::{Message, Mode, Size, msg, nmsg, pmsg};

pub static MARATHONS: [Marathon; 4] = [
    Marathon { id: "marathon-5", puzzles: 5 },
    Marathon { id: "marathon-10", puzzles: 10 },
    Marathon { id: "marathon-25", puzzles: 25 },
    Marathon { id: "marathon-42", puzzles: 42 },
];

#[derive(Debug)]
pub struct Marathon {
    id: &'static str,
    puzzles: usize,
}

impl Mode for Marathon {
    fn id(&self) -> &'static str {
        self.id
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Marathon of {puzzles}", puzzles = self.puzzles)
    }

    fn summary(&self) -> Message {
        nmsg!("{n} puzzle on one clock", "{n} puzzles on one clock", self.puzzles)
    }

    fn sizes(&self, chosen: Size) -> Vec<Size> {
        vec![chosen; self.puzzles]
    }
}

#[derive(Debug)]
pub struct Relay;

impl Mode for Relay {
    fn id(&self) -> &'static str {
        "relay"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Relay")
    }

    fn summary(&self) -> Message {
        msg!("Every size from this one down to 2×2, on one clock")
    }

    fn sizes(&self, chosen: Size) -> Vec<Size> {
        iter::successors(Some(chosen), |&size| {
            Some(Size::clamped(size.width() - 1, size.height() - 1)).filter(|&next| next != size)
        })
        .collect()
    }
}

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
