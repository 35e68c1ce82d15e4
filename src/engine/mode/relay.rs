use std::iter;

use crate::{Message, Mode, Size, msg, pmsg};

/// Ever smaller puzzles on one clock, named after the way they shrink.
#[derive(Debug)]
pub enum Relay {
    BothSides,
    Width,
    Height,
    /// Every width, for every height.
    All,
}

impl Mode for Relay {
    fn id(&self) -> &'static str {
        match self {
            Self::BothSides => "relay",
            Self::Width => "relay-width",
            Self::Height => "relay-height",
            Self::All => "relay-all",
        }
    }

    fn name(&self) -> Message {
        match self {
            Self::BothSides => pmsg!("mode", "Relay"),
            Self::Width => pmsg!("mode", "Width Relay"),
            Self::Height => pmsg!("mode", "Height Relay"),
            Self::All => pmsg!("mode", "Full Relay"),
        }
    }

    fn summary(&self) -> Message {
        match self {
            Self::BothSides => msg!("Every size from this one down to 2×2, on one clock"),
            Self::Width => msg!("Every width from this one down to 2, on one clock"),
            Self::Height => msg!("Every height from this one down to 2, on one clock"),
            Self::All => msg!("Every width and height up to this size, on one clock"),
        }
    }

    fn sizes(&self, chosen: Size) -> Vec<Size> {
        let shrinking = |from: Size, columns: u8, rows: u8| {
            iter::successors(Some(from), move |&size| {
                let next = Size::clamped(size.width() - columns, size.height() - rows);
                (next != size).then_some(next)
            })
        };
        match self {
            Self::BothSides => shrinking(chosen, 1, 1).collect(),
            Self::Width => shrinking(chosen, 1, 0).collect(),
            Self::Height => shrinking(chosen, 0, 1).collect(),
            Self::All => shrinking(chosen, 0, 1).flat_map(|size| shrinking(size, 1, 0)).collect(),
        }
    }
}
