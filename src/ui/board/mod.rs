//! The board widget. [`gestures`] and [`keys`] make it playable.

pub mod gestures;
pub mod keys;
pub mod scrolling;

mod cells;
mod cutter;
mod effects;
mod explorer;
mod finale;
mod focus_ring;
mod layout;
mod looks;
mod marks;
mod motion;
mod painter;
mod pixel_digits;
mod raw_motion;
mod renderer;
mod shapes;
mod sounds;
mod view;

pub use view::BoardView;
