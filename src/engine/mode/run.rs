//! How many puzzles are solved on one clock, and of which sizes.

use crate::{Message, Size, msg, nmsg, pmsg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    /// This many puzzles of one size.
    Marathon(u32),
    /// Ever smaller puzzles.
    Relay(Relay),
}

/// The way in which the puzzles of a relay shrink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relay {
    BothSides,
    Width,
    Height,
    /// Every width, for every height.
    All,
}

impl Run {
    pub(super) fn id(self) -> String {
        match self {
            Self::Marathon(length) => format!("marathon-{length}"),
            Self::Relay(Relay::BothSides) => "relay".to_owned(),
            Self::Relay(Relay::Width) => "relay-width".to_owned(),
            Self::Relay(Relay::Height) => "relay-height".to_owned(),
            Self::Relay(Relay::All) => "relay-all".to_owned(),
        }
    }

    pub(super) fn name(self) -> Message {
        match self {
            Self::Marathon(length) => pmsg!("mode", "Marathon of {puzzles}", puzzles = length),
            Self::Relay(Relay::BothSides) => pmsg!("mode", "Relay"),
            Self::Relay(Relay::Width) => pmsg!("mode", "Width Relay"),
            Self::Relay(Relay::Height) => pmsg!("mode", "Height Relay"),
            Self::Relay(Relay::All) => pmsg!("mode", "Full Relay"),
        }
    }

    pub(super) fn summary(self) -> Message {
        match self {
            Self::Marathon(length) => {
                nmsg!("{n} puzzle on one clock", "{n} puzzles on one clock", length)
            }
            Self::Relay(Relay::BothSides) => {
                msg!("Every size from this one down to 2×2, on one clock")
            }
            Self::Relay(Relay::Width) => msg!("Every width from this one down to 2, on one clock"),
            Self::Relay(Relay::Height) => {
                msg!("Every height from this one down to 2, on one clock")
            }
            Self::Relay(Relay::All) => msg!("Every width and height up to this size, on one clock"),
        }
    }

    pub(super) fn family_name(self) -> Message {
        match self {
            Self::Marathon(_) => pmsg!("mode", "Marathon"),
            Self::Relay(_) => pmsg!("mode", "Relay"),
        }
    }

    pub(super) fn family_summary(self) -> Message {
        match self {
            Self::Marathon(_) => msg!("Any number of puzzles on one clock"),
            Self::Relay(_) => msg!("Smaller and smaller puzzles on one clock"),
        }
    }

    /// The runs of its family that have a name of their own.
    pub(super) fn variants(self) -> Vec<Self> {
        match self {
            Self::Marathon(_) => vec![self],
            Self::Relay(_) => {
                [Relay::BothSides, Relay::Width, Relay::Height, Relay::All].map(Self::Relay).into()
            }
        }
    }

    pub(super) fn sizes(self, first: Size) -> Vec<Size> {
        match self {
            Self::Marathon(length) => vec![first; length as usize],
            Self::Relay(Relay::BothSides) => shrinking(first, 1, 1),
            Self::Relay(Relay::Width) => shrinking(first, 1, 0),
            Self::Relay(Relay::Height) => shrinking(first, 0, 1),
            Self::Relay(Relay::All) => {
                shrinking(first, 0, 1).into_iter().flat_map(|size| shrinking(size, 1, 0)).collect()
            }
        }
    }
}

/// `first`, and then sizes that each lose `columns` and `rows`, until they can shrink no more.
fn shrinking(first: Size, columns: u8, rows: u8) -> Vec<Size> {
    let mut sizes = vec![first];
    let mut size = first;
    loop {
        let next = Size::clamped(size.width() - columns, size.height() - rows);
        if next == size {
            return sizes;
        }
        sizes.push(next);
        size = next;
    }
}
