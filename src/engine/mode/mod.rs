//! Modes: the kinds of game. Each mode ranks apart.
//!
//! A mode is a plain value: the [`Rules`] of one puzzle, and perhaps a [`Run`] of several. Every
//! other file in this folder holds the rules of one mode.

mod blindfold;
mod daily;
mod fewest_moves;
mod gentle;
mod hard;
mod light;
mod part;
mod rules;
mod run;

use std::fmt;
use std::ops::RangeInclusive;

pub use rules::{Act, Aid, Ending, Listing, Ranking, Rules, Sight, Situation, Source};
pub use run::{Relay, Run};

use crate::average::Measure;
use crate::{Message, Size, msg};

#[derive(Clone, Copy)]
pub struct Mode {
    rules: &'static Rules,
    run: Option<Run>,
}

impl Mode {
    pub const EASY: Self = Self::new(&Rules::ORDINARY);

    /// The values that [`Mode::length`] can have.
    pub const LENGTHS: RangeInclusive<u32> = 2..=999_999;

    /// One puzzle by these rules.
    pub const fn new(rules: &'static Rules) -> Self {
        Self { rules, run: None }
    }

    /// The same rules, for several puzzles on one clock.
    #[must_use]
    pub const fn in_run(self, run: Run) -> Self {
        Self { rules: self.rules, run: Some(run) }
    }

    pub fn rules(self) -> &'static Rules {
        self.rules
    }

    pub fn run(self) -> Option<Run> {
        self.run
    }

    /// The name in settings, files and on the command line, such as `hard` or `marathon-5`.
    pub fn id(self) -> String {
        match self.run {
            None => self.rules.id.to_owned(),
            Some(run) if self.has_ordinary_rules() => run.id(),
            Some(run) => format!("{}-{}", self.rules.id, run.id()),
        }
    }

    pub fn name(self) -> Message {
        self.name_with(self.run.map(Run::name))
    }

    /// The name to show beside a game. The ordinary game needs none.
    pub fn label(self) -> Option<Message> {
        if self == Self::EASY { None } else { Some(self.name()) }
    }

    /// The rule in one short sentence.
    pub fn summary(self) -> Message {
        match self.run {
            Some(run) => run.summary(),
            None => (self.rules.summary)(),
        }
    }

    /// The name of its family: the modes that differ only in their variant or their length.
    pub fn family_name(self) -> Message {
        self.name_with(self.run.map(Run::family_name))
    }

    pub fn family_summary(self) -> Message {
        match self.run {
            Some(run) => run.family_summary(),
            None => self.summary(),
        }
    }

    pub fn is_in_family_of(self, other: Self) -> bool {
        self.family_name() == other.family_name()
    }

    pub fn listing(self) -> Listing {
        if self.run.is_some() { Listing::ForExperts } else { self.rules.listing }
    }

    /// The modes of its family that a list offers. Most modes have only themselves.
    pub fn variants(self) -> Vec<Self> {
        match self.run {
            Some(run) => run.variants().into_iter().map(|run| self.in_run(run)).collect(),
            None => vec![self],
        }
    }

    /// The number of puzzles, if the player chooses it.
    pub fn length(self) -> Option<u32> {
        match self.run {
            Some(Run::Marathon(length)) => Some(length),
            _ => None,
        }
    }

    /// Gives `None` if the mode has no length to choose, or `length` is out of range.
    pub fn with_length(self, length: u32) -> Option<Self> {
        if self.length().is_none() || !Self::LENGTHS.contains(&length) {
            return None;
        }
        Some(self.in_run(Run::Marathon(length)))
    }

    /// An ordinary marathon. Gives `None` for a length outside [`Mode::LENGTHS`].
    pub fn marathon(length: u32) -> Option<Self> {
        Self::EASY.in_run(Run::Marathon(length)).with_length(length)
    }

    /// The puzzles to solve, in order.
    pub fn sizes(self, first: Size) -> Vec<Size> {
        match self.run {
            Some(run) => run.sizes(first),
            None => vec![first],
        }
    }

    /// Whether the date decides what is dealt, so that only the day's first try counts.
    pub fn is_dated(self) -> bool {
        matches!(self.rules.source, Source::Day(_))
    }

    /// Whether its games are practice from the start.
    pub fn is_practice(self) -> bool {
        matches!(self.rules.ranking, Ranking::TimedPractice | Ranking::Unranked)
    }

    /// Whether the clock starts as the shuffle shows.
    pub fn has_memo(self) -> bool {
        self.rules.ranking == Ranking::TimeWithMemo
    }

    /// A game that is not timed shows no clock, and its undo takes moves off the count.
    pub fn is_timed(self) -> bool {
        self.ranks_by() == Measure::Time
    }

    pub fn ranks_by(self) -> Measure {
        match self.rules.ranking {
            Ranking::Time | Ranking::TimeWithMemo | Ranking::TimedPractice => Measure::Time,
            Ranking::Moves | Ranking::Unranked => Measure::Moves,
        }
    }

    /// This mode, or this mode at another length, if it has `id` in any letter case.
    pub(crate) fn with_id(self, id: &str) -> Option<Self> {
        let mut candidate = self;
        if self.length().is_some() {
            let (_, length) = id.rsplit_once('-')?;
            candidate = self.with_length(length.parse().ok()?)?;
        }
        if candidate.id().eq_ignore_ascii_case(id) { Some(candidate) } else { None }
    }

    fn has_ordinary_rules(self) -> bool {
        self.rules.id == Rules::ORDINARY.id
    }

    fn name_with(self, run_name: Option<Message>) -> Message {
        let rules_name = (self.rules.name)();
        match run_name {
            None => rules_name,
            Some(run_name) if self.has_ordinary_rules() => run_name,
            Some(run_name) => {
                // Translators: A run and the mode of its puzzles, such as "Relay (Hard)".
                msg!("{run} ({mode})").nest("run", run_name).nest("mode", rules_name)
            }
        }
    }
}

impl PartialEq for Mode {
    fn eq(&self, other: &Self) -> bool {
        self.run == other.run && self.rules.id == other.rules.id
    }
}

impl Eq for Mode {}

impl fmt::Debug for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id())
    }
}
