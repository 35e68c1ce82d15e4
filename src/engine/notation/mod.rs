//! Positions and moves as text.
//!
//! We write the speed-solving community's notation, `1 2 3/4 5 6/7 0 8` and `R2ULD`, and also read
//! what textbooks, courses and other programs write.

mod fields;
mod lines;
mod moves;
mod position;
mod rows;

pub use crate::message::excerpt;
pub use fields::{Found, find_in_fields};
pub use lines::{Entry, PositionLines};
pub use moves::{
    MAX_MOVES, Mover, MovesError, count_pushes, format_moves, is_move, parse_moves, parse_moves_on,
    parse_moves_up_to,
};
pub use position::PositionError;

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
