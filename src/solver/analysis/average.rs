//! Splits averaged over many solves.

use std::collections::HashMap;

use engine::{GameTypeRef, Millis, Recording};

use super::{Stage, splits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AverageSplit {
    pub stage: Stage,
    /// How many of the solves had this stage.
    pub count: usize,
    pub time: Millis,
    pub moves: f64,
    pub tps: Option<f64>,
}

#[derive(Default)]
struct Totals {
    count: usize,
    time: u128,
    moves: usize,
}

/// The stages of the player's usual method, in order, each averaged over the solves that had it.
///
/// A solve is given as its puzzles. Of methods used equally often, the one given last wins.
pub fn average_splits<'a>(
    game_type: GameTypeRef,
    solves: impl IntoIterator<Item = &'a [Recording]>,
) -> Vec<AverageSplit> {
    let mut totals: HashMap<Stage, Totals> = HashMap::new();
    let mut methods: HashMap<Vec<Stage>, (usize, usize)> = HashMap::new();
    for (index, puzzles) in solves.into_iter().enumerate() {
        let splits = splits(game_type, puzzles);
        for split in &splits {
            let totals = totals.entry(split.stage).or_default();
            totals.count += 1;
            totals.time += u128::from(split.time);
            totals.moves += split.moves.len();
        }
        if !splits.is_empty() {
            let method = splits.iter().map(|split| split.stage).collect();
            let (uses, last_use) = methods.entry(method).or_default();
            (*uses, *last_use) = (*uses + 1, index);
        }
    }
    let usual = methods.into_iter().max_by_key(|&(_, usage)| usage).unwrap_or_default().0;
    let average = |stage| {
        let Totals { count, time, moves } = totals[&stage];
        AverageSplit {
            stage,
            count,
            time: (time / count as u128) as Millis,
            moves: moves as f64 / count as f64,
            tps: (time > 0).then(|| moves as f64 * 1000.0 / time as f64),
        }
    };
    usual.into_iter().map(average).collect()
}
