//! How often solves are equal by chance, and whether a number of matches is more than that.
//!
//! Evidence is measured as surprise: the natural logarithm of the odds against a coincidence.

use std::collections::HashMap;

use crate::import::row::{Figures, Kind, Row};

/// Matches are believed at odds of about a thousand to one.
const ENOUGH_SURPRISE: f64 = 7.0;

/// Counts are thinned by this many imagined unequal solves, so that one coincidence in a short file
/// does not pass for a habit.
const CAUTION: f64 = 1000.0;

/// The surprise that it takes to believe the best of so many tries.
pub fn enough_after(tries: usize) -> f64 {
    ENOUGH_SURPRISE + (tries.max(1) as f64).ln()
}

/// Estimates the chance of equal figures from the file and from the history, each on its own.
pub struct Chance([Tally; 2]);

impl Chance {
    pub fn new(file: &[Row], stored: &[Row]) -> Self {
        Self([Tally::new(file), Tally::new(stored)])
    }

    /// The chance that at least one of `others` unrelated solves equals this one.
    pub fn among(&self, others: usize, row: &Row) -> f64 {
        let figures = row.figures();
        // A short file shows no coincidences, so there is a floor: a player's times, and their move
        // counts, are taken to spread evenly over half their size.
        let spread = |value: f64| (value / 2.0).max(1.0);
        let floor = 1.0 / (spread(figures.ticks as f64) * spread(figures.moves.into()));

        let of_one = self.0.iter().map(|tally| tally.chance(figures)).fold(floor, f64::max);
        1.0 - (1.0 - of_one).powf(others as f64)
    }
}

#[derive(Default)]
struct Tally {
    counts: HashMap<Figures, u32>,
    kinds: HashMap<Kind, KindTally>,
}

#[derive(Clone, Copy, Default)]
struct KindTally {
    solves: f64,
    equal_pairs: f64,
}

impl Tally {
    fn new(rows: &[Row]) -> Self {
        let mut tally = Self::default();
        for row in rows {
            let equals = tally.counts.entry(row.figures()).or_default();
            let kind = tally.kinds.entry(row.kind()).or_default();
            kind.solves += 1.0;
            kind.equal_pairs += f64::from(*equals);
            *equals += 1;
        }
        tally
    }

    /// How often any two solves of the kind are equal, or how common these figures are if that is
    /// more. One occurrence does not count, since it may be the very solve in question.
    fn chance(&self, figures: Figures) -> f64 {
        let kind = self.kinds.get(&figures.kind).copied().unwrap_or_default();
        let pairs = kind.solves * (kind.solves - 1.0) / 2.0;
        let others = self.counts.get(&figures).map_or(0, |count| count - 1);

        let in_general = kind.equal_pairs / (pairs + CAUTION);
        let in_particular = f64::from(others) / (kind.solves + CAUTION);
        in_general.max(in_particular)
    }
}

/// Some solves that each could have found a partner.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    pub solves: usize,
    pub matches: usize,
    /// How many matches chance alone would give.
    pub expected: f64,
}

impl Evidence {
    pub fn add(&mut self, other: Self) {
        self.solves += other.solves;
        self.matches += other.matches;
        self.expected += other.expected;
    }

    pub fn is_complete(&self) -> bool {
        self.matches == self.solves
    }

    /// Whether chance does not explain the matches, even as the best of so many `tries`.
    pub fn is_convincing(&self, tries: usize) -> bool {
        self.matches > 0 && self.surprise() >= enough_after(tries)
    }

    fn surprise(&self) -> f64 {
        let solves = self.solves as f64;
        let chance = (self.expected / solves).min(1.0);
        if self.is_complete() {
            return -solves * chance.ln();
        }

        // Over thousands of solves, a slight error in the estimate would look like a discovery. So
        // the matches must beat ten times the chance, or else half the way from it to certainty.
        let bar = (10.0 * chance).min((1.0 + chance) / 2.0);
        let share = self.matches as f64 / solves;
        if share <= bar {
            return 0.0;
        }
        // This is Chernoff's bound on the tail of the binomial distribution.
        let rest = 1.0 - share;
        solves * (share * (share / bar).ln() + rest * (rest / (1.0 - bar)).ln())
    }
}
