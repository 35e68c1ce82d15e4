//! The average cost of each stage of a solve, and what to practise.

use engine::Recording;
use engine::average::{Figures, Measure};
use engine::link::Puzzle;
use gtk::glib;
use solver::analysis::{Habits, Review, Stage, UsualSplit};
use store::{Scope, Selection, Store};

use crate::i18n::translate;

/// A longer run has no splits, since a row for each of its puzzles would tell nothing.
const MOST_PUZZLES: usize = 100;

#[derive(Clone, Debug, Default, glib::Boxed)]
#[boxed_type(name = "QuinzeSplits")]
pub struct Splits {
    pub measure: Measure,
    pub stages: Vec<(Stage, Figures)>,
    /// How many solves were looked at, and how many of them went through these stages.
    examined: usize,
    covered: usize,
}

impl Splits {
    /// Looks at the latest solves that have their moves: 100, or fewer on large boards.
    pub fn read(store: &Store, selection: Selection, scope: Scope) -> store::Result<Self> {
        let category = selection.category;
        let sizes = category.mode.sizes(category.size);
        if sizes.len() > MOST_PUZZLES {
            return Ok(Self::default());
        }
        let cells: usize = sizes.iter().map(|size| size.area()).sum();
        let mut solves = store.recordings(selection, scope, (5000 / cells).clamp(12, 100))?;
        if category.mode.has_memo() {
            solves.iter_mut().flatten().for_each(leave_out_memo_time);
        }
        let puzzles = solves.iter().flatten();
        let reviews: Vec<_> = puzzles.map(|it| Review::new(category.game_type, it)).collect();
        let splits = Habits::of(&reviews).splits();
        let stages = splits.iter().map(|&UsualSplit { stage, time, moves, .. }| {
            (stage, Figures { time, moves: Some(moves), tps: engine::tps(moves as u32, time) })
        });
        Ok(Self {
            measure: Measure::of_mode(category.mode),
            stages: stages.collect(),
            examined: solves.len(),
            covered: splits.first().map_or(0, |split| split.count),
        })
    }

    pub fn costliest(&self) -> Option<Stage> {
        Some(self.costs().max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// Says which solves the averages are of.
    pub fn coverage(&self) -> String {
        if self.covered == self.examined {
            return ntr!(
                "From your last solve with a replay.",
                "From your last {n} solves with a replay.",
                self.examined,
            );
        }
        ntr!(
            "From {covered} of your last {n} solve with a replay: those that went through these stages.",
            "From {covered} of your last {n} solves with a replay: those that went through these stages.",
            self.examined,
            covered = self.covered,
        )
    }

    /// Says which stage costs most.
    pub fn advice(&self) -> Option<String> {
        let costliest = self.costliest()?;
        let total: f64 = self.costs().map(|(_, cost)| cost).sum();
        let cost = self.costs().find(|&(stage, _)| stage == costliest)?.1;
        let (stage, share) = (translate(&costliest), (100.0 * cost / total.max(1.0)).round());
        Some(match self.measure {
            Measure::Moves => {
                tr!(
                    "“{stage}” costs you most: {share} percent of your moves.",
                    stage = stage,
                    share = share
                )
            }
            _ => tr!(
                "“{stage}” costs you most: {share} percent of your time.",
                stage = stage,
                share = share
            ),
        })
    }

    /// The id of the drill that trains the costliest stage.
    pub fn drill(&self) -> Option<&'static str> {
        match self.costliest()? {
            Stage::Line(line) if line.height() == 1 => Some("first-row"),
            Stage::Line(_) => Some("fringe"),
            Stage::Rest(_) => Some("last-two-rows"),
            Stage::Sort(_) | Stage::Block(_) | Stage::Whole | Stage::Puzzle(_) => None,
        }
    }

    fn costs(&self) -> impl Iterator<Item = (Stage, f64)> {
        self.stages.iter().map(|&(stage, figures)| (stage, self.measure.of_figures(figures)))
    }
}

fn leave_out_memo_time(puzzle: &mut Recording) {
    let memo_time = puzzle.moves().first().map_or(0, |first| first.at);
    *puzzle = Puzzle::new(puzzle.clone(), memo_time).recording;
}
