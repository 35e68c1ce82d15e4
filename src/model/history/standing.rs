//! How a solve compares with the others, once it is stored.

use engine::average::{self, Measure, Score, Trim};
use store::{Result, SolveId, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub id: SolveId,
    pub best_time: bool,
    pub best_moves: bool,
    pub average_of_5: Option<Score>,
    pub average_of_12: Option<Score>,
}

impl Standing {
    pub(super) fn of(store: &Store, id: SolveId, trim: Trim) -> Result<Self> {
        let Some(solve) = store.entry(id)?.filter(|solve| !solve.marks.practice) else {
            return Ok(Self { id, ..Self::default() });
        };
        // A new best beats an old one, so neither a first solve nor a tie is one.
        let is_best = |measure: Measure| -> Result<bool> {
            Ok(matches!(&store.records(solve.category, measure, 0..2)?[..], [first, second]
                if first.id == id
                    && !second.marks.practice
                    && measure.value(first.sample()) < measure.value(second.sample())))
        };
        let is_timed = solve.category.mode.is_timed();
        let latest = store.latest_samples(solve.category, 12)?;
        let average = |span| average::latest(&latest, span, trim).filter(|_| is_timed);
        Ok(Self {
            id,
            best_time: is_timed && is_best(Measure::Time)?,
            best_moves: is_best(Measure::Moves)?,
            average_of_5: average(5),
            average_of_12: average(12),
        })
    }
}
