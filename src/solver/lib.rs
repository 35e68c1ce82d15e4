//! Optimal solutions, hints with reasons, and analysis of solves.

pub mod optimal;

mod budget;

pub use budget::{Budget, Cancel};
