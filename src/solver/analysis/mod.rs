//! Analysis of finished solves.
