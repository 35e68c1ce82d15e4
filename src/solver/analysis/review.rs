//! The review of one puzzle: its splits, each against its optimum.

use std::cmp::Reverse;

use engine::{GameTypeRef, Goal, Recording};

use super::grader::Grader;
use super::trace::Trace;
use super::{Detail, Grade, Pause, PlayedStep, Split, pauses, splits};
use crate::{Budget, Solver};

/// On larger boards, hardly any line's optimum can be proved.
const MOST_CELLS: usize = 25;
/// A step that is fewer moves over par than this is not worth a second try.
const LEAST_COSTLY: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub goal: Goal,
    pub splits: Vec<Split>,
    pub pauses: Vec<Pause>,
    /// The whole puzzle is known to have taken the fewest moves. Then what one part took over its
    /// par was saved in another, and nothing was lost.
    pub is_shortest: bool,
}

impl Review {
    /// The splits and the pauses, which need no search. The puzzle's clock should start when
    /// solving does, since a wait before the first move counts as a pause.
    pub fn new(game_type: GameTypeRef, puzzle: &Recording) -> Self {
        Self {
            goal: Goal::of(game_type, puzzle.start()),
            splits: splits(game_type, puzzle),
            pauses: pauses(puzzle),
            is_shortest: false,
        }
    }

    /// Whether the board is small enough for [`Review::grade`] to try.
    pub fn is_gradable(&self) -> bool {
        self.goal.size().area() <= MOST_CELLS
    }

    /// Grades each split of `puzzle` whose optimum is proved within the budget. If cutting the
    /// solve at other lines puts every step at par, those splits take the place of these.
    pub fn grade(&mut self, puzzle: &Recording, detail: Detail, solver: &Solver, budget: &Budget) {
        if !self.is_gradable() {
            return;
        }

        let trace = Trace::new(puzzle, &self.goal);
        let grader = Grader { puzzle, trace: &trace, pauses: &self.pauses, detail, solver, budget };
        grader.grade_all(&mut self.splits);
        if let Some(flawless) = grader.flawless_cut(&self.splits) {
            self.splits = flawless;
        }
    }

    /// The sum of the splits' [`Grade::execution`].
    pub fn execution(&self) -> usize {
        self.grades().map(Grade::execution).sum()
    }

    /// The sum of the splits' [`Grade::plan`].
    pub fn plan(&self) -> usize {
        self.grades().map(Grade::plan).sum()
    }

    pub fn grades(&self) -> impl Iterator<Item = &Grade> {
        self.splits.iter().filter_map(|split| split.grade.as_ref())
    }

    /// The parts of the solve that are most worth trying again, the costliest first, each with its
    /// split. Where a split lost more to its plan than in its steps, the part is the whole split.
    pub fn costliest(&self) -> Vec<(&Split, &PlayedStep)> {
        if self.is_shortest {
            return Vec::new();
        }

        let mut parts = Vec::new();
        for split in &self.splits {
            let Some(grade) = &split.grade else { continue };
            if grade.plan() > grade.execution() {
                parts.push((split, &grade.whole));
            } else {
                parts.extend(grade.steps.iter().map(|step| (split, step)));
            }
        }

        parts.retain(|(_, step)| step.over_par() >= LEAST_COSTLY);
        parts.sort_by_key(|(_, step)| Reverse(step.over_par()));
        parts
    }

    /// The index of each move that is known to have lost, with what it lost.
    pub fn losing_moves(&self) -> Vec<(usize, u8)> {
        if self.is_shortest {
            return Vec::new();
        }

        let mut losing = Vec::new();
        for split in &self.splits {
            if let Some(Grade { lost: Some(lost), .. }) = &split.grade {
                losing.extend(split.moves.clone().zip(lost.iter().copied()));
            }
        }
        losing.retain(|&(_, lost)| lost > 0);
        losing
    }

    /// The longest pause, with the split that it fell in.
    pub fn longest_pause(&self) -> Option<(&Split, Pause)> {
        let pause = *self.pauses.iter().max_by_key(|pause| pause.time)?;
        let split = self.splits.iter().find(|split| split.moves.contains(&pause.moment))?;
        Some((split, pause))
    }
}
