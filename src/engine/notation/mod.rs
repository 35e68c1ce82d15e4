//! Positions and moves as text.
//!
//! We write the speed-solving community's notation, `1 2 3/4 5 6/7 0 8` and `R2ULD`, and also read
//! what textbooks, courses and other programs write.

mod fields;
mod lines;
mod moves;
mod position;
mod rows;

pub use fields::{Found, find_in_fields};
pub use lines::{Entry, PositionLines};
pub use moves::{
    MAX_MOVES, Mover, MovesError, count_pushes, format_moves, is_move, parse_moves, parse_moves_on,
};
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

/// Old Macs and some spreadsheets end lines with a carriage return alone.
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

fn after_first_line(text: &str) -> &str {
    match text.split_once(LINE_ENDS) {
        Some((_, rest)) => rest,
        None => "",
    }
}

/// Whether `symbol` only wraps what matters: a bracket, a quote, or a mark that has no width.
fn is_wrapping(symbol: char) -> bool {
    "[](){}\"'`‘’“”\u{feff}\u{fe0f}\u{200b}".contains(symbol)
}
