//! What each kind of disorder counts for. `examples/fit.rs` makes the numbers.

use std::array;
use std::ops::Index;

/// A row for each of a few areas, smallest first: the area, and then its [`Weights`].
const FITTED: &str = include_str!("weights.txt");

/// A cell is *far* from the gap's home and *outward* from the middle of the board.
#[derive(Clone, Copy)]
pub enum Term {
    /// A tile costs its distance from home to this power.
    Power,
    /// How much of that distance is measured in a straight line, rather than in steps.
    Euclidean,
    /// Added for the first step from home.
    FirstStep,
    /// Added for each of the first two steps.
    FirstTwoSteps,
    /// Added for a tile that is in line with its home.
    InLine,
    // The logarithm of a factor on all of the above, by the tile's home and by its cell.
    HomeFar,
    HomeFarSquared,
    HomeOnEdge,
    HomeInCorner,
    HomeOutward,
    CellFar,
    CellOutward,
    // Added for a tile that is not home, by its home.
    AwayFar,
    AwayOnEdge,
    AwayInCorner,
    // Added for each step from home, by the home.
    StepFar,
    StepOutward,
    // Two tiles in their home row or column, in the wrong order.
    Conflict,
    ConflictOnEdge,
    ConflictFar,
    // A tile that is home, beside one that is not.
    Border,
    BorderOutward,
    // Two tiles side by side, by how their homes lie to each other.
    PairInOrder,
    PairSwapped,
    PairTurned,
    PairApart,
    PairReversed,
    // The gap's cell.
    GapFar,
    GapOutward,
    /// A factor on the next move's own gain, which stands in for the terms not yet counted.
    NextMove,
}

const TERMS: usize = Term::NextMove as usize + 1;

/// The value of each term at one point of a solve.
pub struct Terms([f32; TERMS]);

impl Index<Term> for Terms {
    type Output = f32;

    fn index(&self, term: Term) -> &f32 {
        &self.0[term as usize]
    }
}

/// The value of each term half-way through a solve, and then how much higher each is at the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f32; 2 * TERMS]);

impl Weights {
    /// The fitted weights, blended between the nearest areas.
    pub fn for_area(area: usize) -> Self {
        Self::from_rows(FITTED, area)
    }

    /// Like [`Weights::for_area`], for the text of another such file.
    pub fn from_rows(rows: &str, area: usize) -> Self {
        let row = |line: &str| {
            let mut numbers = line.split(' ').map(|number| number.parse().unwrap_or(0.0_f32));
            let area = numbers.next().unwrap_or(1.0);
            (area.ln(), Self(array::from_fn(|_| numbers.next().unwrap_or(0.0))))
        };
        let size = (area as f32).ln();
        let blend = |(low, below): (f32, Self), (high, above): (f32, Self)| {
            let share = ((size - low) / (high - low)).clamp(0.0, 1.0);
            (high, Self(array::from_fn(|at| below.0[at] * (1.0 - share) + above.0[at] * share)))
        };
        rows.lines().map(row).reduce(blend).map_or(Self([0.0; 2 * TERMS]), |(_, blend)| blend)
    }

    /// Moves every weight up or down, as the bits of `signs` say, by `steps` times a change that
    /// just shows in the length of solutions.
    #[must_use]
    pub fn nudged(&self, signs: u64, steps: f32) -> Self {
        #[rustfmt::skip]
        const STEP: [f32; TERMS] = [
            0.1, 0.2, 0.2, 0.2, 0.2,
            0.15, 0.3, 0.08, 0.15, 0.15, 0.1, 0.1,
            0.5, 0.3, 0.5,
            0.25, 0.25,
            0.4, 0.6, 0.8,
            0.2, 0.2,
            0.15, 0.3, 0.15, 0.05, 0.15,
            1.0, 0.8,
            0.12,
        ];
        let sign = |at: usize| if signs >> at & 1 == 1 { 1.0 } else { -1.0 };
        Self(array::from_fn(|at| self.0[at] + sign(at) * steps * STEP[at % TERMS]))
    }

    /// `left` is 1 at the start of a solve, and 0 at its end.
    pub(super) fn at(&self, left: f32) -> Terms {
        Terms(array::from_fn(|term| self.0[term] + (2.0 * left - 1.0) * self.0[TERMS + term]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fitted_row_is_whole_and_is_used_for_its_area() {
        for line in FITTED.lines() {
            let numbers: Vec<f32> = line.split(' ').map(|text| text.parse().unwrap()).collect();
            assert_eq!(Weights::for_area(numbers[0] as usize).0, numbers[1..]);
        }
    }
}
