//! How a solve compares with the others, once it is stored.

use engine::average::{self, Measure, Score, Trim};
use store::{Entry, Result, SolveId, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub id: SolveId,
    /// It is the only finished solve in the whole history.
    pub is_first: bool,
    pub best_time: bool,
    pub best_moves: bool,
    pub average_of_5: Option<Score>,
    pub average_of_12: Option<Score>,
}

impl Standing {
    pub(super) fn of(store: &Store, id: SolveId, trim: Trim) -> Result<Self> {
        let mut standing = Self { id, ..Self::default() };
        let Some(solve) = store.entry(id)? else { return Ok(standing) };
        standing.is_first = !solve.dnf && !store.has_finished_other_than(id)?;
        if solve.marks.practice {
            return Ok(standing);
        }

        standing.best_moves = is_new_best(store, &solve, Measure::Moves)?;
        if solve.category.mode.is_timed() {
            standing.best_time = is_new_best(store, &solve, Measure::Time)?;
            let latest = store.latest_samples(solve.category, 12)?;
            standing.average_of_5 = average::latest(&latest, 5, trim);
            standing.average_of_12 = average::latest(&latest, 12, trim);
        }
        Ok(standing)
    }
}

/// A new best beats an old one, so neither a first solve nor a tie is one.
fn is_new_best(store: &Store, solve: &Entry, measure: Measure) -> Result<bool> {
    let records = store.records(solve.category, measure, 0..2)?;
    let [first, second] = &records[..] else { return Ok(false) };
    if first.id != solve.id || second.marks.practice {
        return Ok(false);
    }
    Ok(measure.value(first.sample()) < measure.value(second.sample()))
}
