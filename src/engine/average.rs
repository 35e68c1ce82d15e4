//! Trimmed averages of solves.
