//! Where the player stopped to look or think.

use std::ops::Range;

use engine::{Millis, Recording};

/// A wait between two moves that lasted over twice the solve's mean wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// The number of moves made before it.
    pub moment: usize,
    pub time: Millis,
}

/// The pauses of one puzzle, in the order of play.
pub fn pauses(puzzle: &Recording) -> Vec<Pause> {
    let mut waits = Vec::new();
    let mut previous = 0;
    for (moment, step) in puzzle.moves().iter().enumerate() {
        // The tiles of one push move together, so there is no wait between them.
        if step.at > previous {
            waits.push(Pause { moment, time: step.at - previous });
        }
        previous = step.at;
    }

    let mean = puzzle.end_time() / waits.len().max(1) as Millis;
    waits.retain(|wait| wait.time / 2 > mean);
    waits
}

/// The time spent in the pauses that came before any of `moves`.
pub(super) fn pause_time(pauses: &[Pause], moves: &Range<usize>) -> Millis {
    let within = pauses.iter().filter(|pause| moves.contains(&pause.moment));
    within.map(|pause| pause.time).sum()
}
