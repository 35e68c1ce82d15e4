//! Where the player stopped to look or think.

use std::cmp::Reverse;

use engine::{Millis, Recording};

const MOST_PAUSES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// The number of moves made before it, through all puzzles of a challenge.
    pub after: usize,
    pub time: Millis,
}

/// The longest waits between moves, longest first. A pause lasts over twice the mean wait.
pub fn longest_pauses(puzzles: &[Recording]) -> Vec<Pause> {
    let times: Vec<Millis> = puzzles.iter().flat_map(Recording::times).collect();
    let waits = (1..).zip(times.windows(2));
    let mut pauses: Vec<Pause> = waits
        .map(|(after, pair)| Pause { after, time: pair[1].saturating_sub(pair[0]) })
        // The tiles of one push move together.
        .filter(|pause| pause.time > 0)
        .collect();
    let mean = pauses.iter().map(|pause| pause.time).sum::<Millis>() / pauses.len().max(1) as u64;
    pauses.retain(|pause| pause.time / 2 > mean);
    pauses.sort_by_key(|pause| Reverse(pause.time));
    pauses.truncate(MOST_PAUSES);
    pauses
}
