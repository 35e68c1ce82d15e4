//! Replay links in the forms that slidysim uses, and other text that players pass around.
//!
//! A link carries packed JSON (see `packing`) in one of two forms (see `forms`).

mod error;
mod forms;
mod packing;
mod replay;
#[cfg(test)]
mod tests;
mod text;

pub use error::LinkError;
pub use packing::MAX_BYTES;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
pub use replay::{Puzzle, Replay, start_of, type_of};
pub use text::{Shared, read_text};

use crate::Registry;

const VIEWER: &str = "https://slidysim.github.io/replay?r=";

/// Whether `text` is meant as a link, be it whole or not.
pub fn is_link(text: &str) -> bool {
    ["?r=", "&r=", "//slidysim."].iter().any(|sign| text.contains(sign))
}

/// Reads the first link in `text`, which may be wrapped over lines.
pub fn read(text: &str, registry: &Registry) -> Result<Replay, LinkError> {
    if text.len() > MAX_BYTES {
        return Err(LinkError::TooLarge);
    }
    let unpack = |space: &str| {
        let link = text.replace(' ', space).replace(char::is_whitespace, "");
        match link.split_once("?r=").or_else(|| link.split_once("&r=")) {
            Some((_, packed)) => packing::unpack(packed),
            None if is_link(&link) => Err(LinkError::Truncated),
            None => Err(LinkError::NotALink),
        }
    };
    // Where percent-encoding was left out, some programs turn each "+" into a space.
    let json = match unpack("") {
        Err(error @ (LinkError::Damaged | LinkError::Truncated)) => unpack("+").or(Err(error))?,
        other => other?,
    };
    let (puzzles, solves) = forms::read(&json)?;

    // The largest board tells the types apart best: on a 2×2, two of them are the same.
    let recordings = puzzles.iter().map(|puzzle| &puzzle.recording);
    let largest = recordings.max_by_key(|recording| recording.start().size().area());
    let game_type = type_of(&largest.ok_or(LinkError::NoSolution)?.end(), registry);
    Replay::new(game_type, puzzles, solves).ok_or(LinkError::Damaged)
}

/// A link in the short form for one ordinary puzzle, and else in the leaderboard's.
pub fn write(replay: &Replay) -> String {
    let packed = packing::pack(&forms::write(replay));
    format!("{VIEWER}{}", utf8_percent_encode(&packed, NON_ALPHANUMERIC))
}
