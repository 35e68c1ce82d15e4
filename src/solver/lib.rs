//! Optimal solutions, hints with reasons, and analysis of solves.

pub mod analysis;
pub mod optimal;
pub mod puzzles;

mod budget;
mod method;
mod region;
mod shorten;
mod solve;
mod tiles;
mod workers;

/// What `examples/fit.rs` needs to fit the weights of the beam search.
pub mod fitting {
    pub use crate::shorten::{Heuristic, Lesson, Patterns, Weights};
}

pub use budget::{Budget, Cancel};
pub use method::{Hint, Maneuver, Reason, hint, maneuvers, tile_order};
pub use region::Region;
pub use solve::{Solution, SolveError, Solver, quick};
pub use tiles::TileSolver;
