use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use crate::{Message, Mode, ModeRef, Size, nmsg, pmsg};

/// Several puzzles of one size. Each length is a mode of its own.
#[derive(Debug)]
pub struct Marathon {
    id: &'static str,
    puzzles: u32,
}

impl Marathon {
    pub const LENGTHS: RangeInclusive<u32> = 2..=999_999;

    /// The one that stands for all lengths in a list of modes.
    pub(crate) const USUAL: Self = Self { id: "marathon-5", puzzles: 5 };

    /// Gives `None` for a length outside [`Marathon::LENGTHS`].
    pub fn of(puzzles: u32) -> Option<ModeRef> {
        // A mode lives as long as the program, so each length is made only once.
        static MADE: Mutex<BTreeMap<u32, ModeRef>> = Mutex::new(BTreeMap::new());
        Self::LENGTHS.contains(&puzzles).then(|| {
            let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
            *made.entry(puzzles).or_insert_with(|| {
                Box::leak(Box::new(Self { id: format!("marathon-{puzzles}").leak(), puzzles }))
            })
        })
    }

    pub(crate) fn with_id(id: &str) -> Option<ModeRef> {
        let marathon = Self::of(id.rsplit_once('-')?.1.parse().ok()?)?;
        marathon.id().eq_ignore_ascii_case(id).then_some(marathon)
    }
}

impl Mode for Marathon {
    fn id(&self) -> &'static str {
        self.id
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Marathon of {puzzles}", puzzles = self.puzzles)
    }

    fn family_name(&self) -> Message {
        pmsg!("mode", "Marathon")
    }

    fn summary(&self) -> Message {
        nmsg!("{n} puzzle on one clock", "{n} puzzles on one clock", self.puzzles)
    }

    fn length(&self) -> Option<u32> {
        Some(self.puzzles)
    }

    fn sizes(&self, chosen: Size) -> Vec<Size> {
        vec![chosen; self.puzzles as usize]
    }
}
