//! Splits averaged over many solves.

use std::collections::HashMap;

use engine::{GameTypeRef, Millis, Recording};

use super::Stage;
use super::splits::{Split, splits_by_line};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AverageSplit {
    pub stage: Stage,
    /// How many solves the average covers. It is the same for all stages.
    pub count: usize,
    pub time: Millis,
    pub moves: f64,
    pub tps: Option<f64>,
}

/// The stages of the player's usual method, in order, averaged over the solves that followed it.
/// So they add up to the mean of those solves. A row and a column are always two stages.
///
/// A solve is given as its puzzles. Of methods used equally often, the one given last wins.
pub fn average_splits<'a>(
    game_type: GameTypeRef,
    solves: impl IntoIterator<Item = &'a [Recording]>,
) -> Vec<AverageSplit> {
    let mut methods: HashMap<Vec<Stage>, (usize, Vec<Vec<Split>>)> = HashMap::new();
    for (index, puzzles) in solves.into_iter().enumerate() {
        let splits = splits_by_line(game_type, puzzles);
        if !splits.is_empty() {
            let method = splits.iter().map(|split| split.stage).collect();
            let (last_use, solves) = methods.entry(method).or_default();
            *last_use = index;
            solves.push(splits);
        }
    }
    let usual = methods.into_iter().max_by_key(|(_, (last_use, solves))| (solves.len(), *last_use));
    let (stages, (_, solves)) = usual.unwrap_or_default();
    let count = solves.len();
    let average = |(index, stage): (usize, Stage)| {
        let time: u128 = solves.iter().map(|splits| u128::from(splits[index].time)).sum();
        let moves: usize = solves.iter().map(|splits| splits[index].moves.len()).sum();
        AverageSplit {
            stage,
            count,
            time: (time / count as u128) as Millis,
            moves: moves as f64 / count as f64,
            tps: (time > 0).then(|| moves as f64 * 1000.0 / time as f64),
        }
    };
    stages.into_iter().enumerate().map(average).collect()
}
