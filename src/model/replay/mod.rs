//! Replays of solves.
