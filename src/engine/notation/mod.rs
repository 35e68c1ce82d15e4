//! The speed-solving community's notation: `1 2 3/4 5 6/7 0 8` and `R2ULD`.

mod moves;
mod position;

pub use moves::{MAX_MOVES, MovesError, count_pushes, format_moves, parse_moves};
pub use position::PositionError;

/// The start of some input, short and plain enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LIMIT: usize = 40;
    let mut letters = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let mut quoted: String = letters.by_ref().take(LIMIT).collect();
    if letters.next().is_some() {
        quoted.push('…');
    }
    quoted
}
