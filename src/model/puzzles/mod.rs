//! Puzzles: a ladder of positions to solve in a given number of moves, for stars.

mod player;
mod stars;
#[cfg(test)]
mod tests;

pub use player::PuzzlePlayer;
pub use stars::Stars;
