//! Pictures for the tiles.
//!
//! A file is [decoded](decode) once and copied into the [`Library`]. Each view of a board cuts its
//! [`Picture`] into [`Pieces`] of its own size.

mod alike;
mod artwork;
mod decode;
mod frame;
mod library;
mod memory;
mod pieces;
mod suggestion;

pub use artwork::{Artwork, Picture};
pub use decode::{Source, serve_as_decoder};
pub use frame::Frame;
pub use library::{BUILT_IN, KEPT, Library};
pub use memory::return_large_blocks;
pub use pieces::{Pieces, texture_of};
pub use suggestion::suggested_setup;
