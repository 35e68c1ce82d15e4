//! Pictures for the tiles.
