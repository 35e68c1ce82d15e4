//! What a single tile counts for. `examples/fit.rs` makes the numbers.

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
    Scale,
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
    // The gap's cell.
    GapFar,
    GapOutward,
}

pub const TERMS: usize = Term::GapOutward as usize + 1;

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
    /// For each term, a change that just shows in the length of solutions.
    #[rustfmt::skip]
    pub const STEPS: [f32; TERMS] = [
        0.1, 0.2, 0.2, 0.2, 0.2,
        0.1, 0.15, 0.3, 0.08, 0.15, 0.15, 0.1, 0.1,
        0.5, 0.3, 0.5,
        0.25, 0.25,
        1.0, 0.8,
    ];

    /// The fitted weights, blended between the nearest areas.
    pub fn for_area(area: usize) -> Self {
        let size = |area: usize| (area as f32).ln();
        let mut rows = Self::rows(FITTED);
        let Some((mut low, mut blend)) = rows.next() else { return Self([0.0; 2 * TERMS]) };

        // A row's share is 1 for any area above its own, and 0 for any below the row before it.
        for (high, row) in rows {
            let share = ((size(area) - size(low)) / (size(high) - size(low))).clamp(0.0, 1.0);
            blend = Self(array::from_fn(|at| blend.0[at] * (1.0 - share) + row.0[at] * share));
            low = high;
        }
        blend
    }

    /// The areas and weights in the text of a `weights.txt`.
    pub fn rows(text: &str) -> impl Iterator<Item = (usize, Self)> {
        text.lines().map(|line| {
            let mut numbers = line.split(' ').map(|number| number.parse().unwrap_or(0.0_f32));
            let area = numbers.next().unwrap_or(1.0) as usize;
            (area, Self(array::from_fn(|_| numbers.next().unwrap_or(0.0))))
        })
    }

    /// Moves each weight by as many of its [`Weights::STEPS`] as `steps` gives for its index.
    #[must_use]
    pub fn moved(&self, steps: impl Fn(usize) -> f32) -> Self {
        Self(array::from_fn(|at| self.0[at] + steps(at) * Self::STEPS[at % TERMS]))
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
