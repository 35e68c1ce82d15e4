//! Gives the splits of one puzzle their grades.

use engine::{Recording, Tile};

use super::splits::splits_passing_over;
use super::steps::{StepFinder, joined};
use super::trace::Trace;
use super::ways::Ways;
use super::{Detail, Grade, Pause, Split, Stage};
use crate::{Budget, Solver};

/// A line with more tiles than this hardly ever falls into place by luck.
const MOST_LUCKY_TILES: usize = 3;
/// The share of the remaining time that one split may take, so that a split which is out of reach
/// leaves time for the easier ones after it.
const SHARE_OF_A_SPLIT: f64 = 0.6;

pub(super) struct Grader<'a> {
    pub puzzle: &'a Recording,
    pub trace: &'a Trace<'a>,
    pub pauses: &'a [Pause],
    pub detail: Detail,
    pub solver: &'a Solver,
    pub budget: &'a Budget,
}

impl Grader<'_> {
    pub fn grade_all(&self, splits: &mut [Split]) {
        for index in 0..splits.len() {
            splits[index].grade = self.grade(splits, index);
        }
    }

    /// Another way to cut the solve, in which every step is at par.
    ///
    /// A short line now and then falls into place by luck, in the middle of a step. The solve is
    /// cut there, and seems to have lost moves on the way to a line that it never aimed at.
    pub fn flawless_cut(&self, graded: &[Split]) -> Option<Vec<Split>> {
        let first_flaw = graded.iter().position(|split| !is_flawless(split))?;
        for suspect in &graded[first_flaw.saturating_sub(1)..=first_flaw] {
            if let Stage::Line(line) = suspect.stage
                && line.area() <= MOST_LUCKY_TILES
            {
                let other = splits_passing_over(self.trace, self.puzzle, Some(line));
                if let Some(flawless) = self.graded_if_flawless(other, graded) {
                    return Some(flawless);
                }
            }
        }
        None
    }

    /// The first splits are those that were `graded` already, and need no second search.
    fn graded_if_flawless(&self, mut splits: Vec<Split>, graded: &[Split]) -> Option<Vec<Split>> {
        let is_same = |(a, b): &(&Split, &Split)| a.moves == b.moves && a.tiles == b.tiles;
        let known = splits.iter().zip(graded).take_while(is_same).count();
        for index in 0..splits.len() {
            splits[index].grade = if index < known {
                graded[index].grade.clone()
            } else {
                self.grade(&splits, index)
            };
            if !is_flawless(&splits[index]) {
                return None;
            }
        }
        Some(splits)
    }

    /// `None` if the split at `index` brought no tiles home, or its optimum was not proved in time.
    fn grade(&self, splits: &[Split], index: usize) -> Option<Grade> {
        let split = &splits[index];
        if split.tiles.is_empty() {
            return None;
        }
        let mut earlier = self.head_start(split);
        for before in &splits[..index] {
            earlier = joined(&earlier, &before.tiles);
        }

        let is_last = index + 1 == splits.len();
        let budget = self.budget.share(if is_last { 1.0 } else { SHARE_OF_A_SPLIT });
        let mut ways = Ways::new(self.puzzle, self.trace.goal(), self.solver, &budget);
        let mut finder = StepFinder { trace: self.trace, pauses: self.pauses, ways: &mut ways };
        let (whole, steps) = finder.steps(split, &earlier)?;

        let lost = match self.detail {
            Detail::Steps => None,
            Detail::EveryMove => ways.losses(&joined(&earlier, &split.tiles), split.moves.clone()),
        };
        Some(Grade { whole, steps, lost })
    }

    /// The first tiles of a line that were home when its split began, and so are part of no step.
    /// The last two do not count, since one of them has to make way for the other.
    fn head_start(&self, split: &Split) -> Vec<Tile> {
        let Stage::Line(line) = split.stage else { return Vec::new() };
        let position = self.puzzle.position_after(split.moves.start);
        let is_home = |tile: &Tile| position.tile(self.trace.goal().home(*tile)) == Some(*tile);

        let mut tiles = self.trace.tiles_of(line);
        tiles.truncate(tiles.len().saturating_sub(2));
        tiles.into_iter().take_while(is_home).collect()
    }
}

fn is_flawless(split: &Split) -> bool {
    split.grade.as_ref().is_some_and(|grade| grade.execution() == 0)
}
