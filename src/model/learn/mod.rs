//! The courses, the drills, and trying a moment of a solve again.
//!
//! All of them are made of two things: a [`Demonstration`] to watch, and an [`Attempt`] at a
//! [`Step`]. A program decides which comes next, and [`Practice`] runs it for the page.

pub mod first_course;
pub mod second_course;

mod attempt;
mod demonstration;
mod drill;
mod exercise;
mod grade;
mod memory;
mod own_positions;
mod par;
mod practice;
mod program;
mod request;
mod retry;
mod scene;
mod step;
#[cfg(test)]
mod tests;

pub use attempt::Attempt;
pub use demonstration::Demonstration;
pub use memory::progress_of;
pub use practice::Practice;
pub use program::Services;
pub use request::Request;
pub use second_course::techniques;
pub use step::Step;
