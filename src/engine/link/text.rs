//! Tells apart the kinds of text that players share.

use super::{LinkError, MAX_BYTES, Replay, is_link, read};
use crate::notation::parse_moves;
use crate::{Board, Direction, Registry};

const MOVE_LETTERS: [char; 8] = ['U', 'D', 'L', 'R', 'u', 'd', 'l', 'r'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shared {
    Position(Board),
    /// Moves, and the position before them if the text gave one.
    Solution(Option<Board>, Vec<Direction>),
    Link(Replay),
}

pub fn read_text(text: &str, registry: &Registry) -> Result<Shared, LinkError> {
    if is_link(text) {
        return read(text, registry).map(Shared::Link);
    }
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"'`".contains(c));
    let is_separator = |c: char| c.is_whitespace() || "/,;:".contains(c);
    let is_notation = |c: char| {
        c.is_ascii_digit() || is_separator(c) || MOVE_LETTERS.contains(&c) || "xX×".contains(c)
    };
    if text.len() > MAX_BYTES {
        return Err(LinkError::TooLarge);
    }
    if text.is_empty() || !text.chars().all(is_notation) {
        return Err(LinkError::UnknownText);
    }
    let Some(first_move) = text.find(MOVE_LETTERS) else {
        return Ok(Shared::Position(text.parse()?));
    };
    let (position, moves) = text.split_at(first_move);
    let position = Some(position.trim_end_matches(is_separator)).filter(|text| !text.is_empty());
    Ok(Shared::Solution(position.map(str::parse).transpose()?, parse_moves(moves)?))
}
