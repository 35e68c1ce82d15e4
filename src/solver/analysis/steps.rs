//! Opens a split into the steps that the player took in it.
//!
//! A recording shows when tiles arrived, but not what the player meant: tile 1 may come home on
//! its own, or on the way to bringing 1 and 2 home together. So each way to cut the split is
//! tried, and the one that leaves the fewest moves unexplained wins. A player whose steps were all
//! at par is thus never told otherwise.

use std::cmp::Reverse;

use engine::{Direction, Tile};

use super::pauses::{Pause, pause_time};
use super::trace::Trace;
use super::ways::Ways;
use super::{PlayedStep, Split, Stage};
use crate::Region;

/// A moment at which a step may have ended, with all the tiles that were home by then.
#[derive(Clone, PartialEq, Eq)]
struct Milestone {
    home: Vec<Tile>,
    moment: usize,
}

pub(super) struct StepFinder<'a, 'b> {
    pub trace: &'a Trace<'a>,
    pub pauses: &'a [Pause],
    pub ways: &'b mut Ways<'a>,
}

impl StepFinder<'_, '_> {
    /// The split as one step, and the steps in it. `earlier` are the tiles of the splits before
    /// it. `None` if a par was not proved within the budget.
    pub fn steps(
        &mut self,
        split: &Split,
        earlier: &[Tile],
    ) -> Option<(PlayedStep, Vec<PlayedStep>)> {
        let home = joined(earlier, &self.free_tiles(split));
        let start = Milestone { home, moment: split.moves.start };
        let end = Milestone { home: joined(earlier, &split.tiles), moment: split.moves.end };
        let whole = self.step(&start, &end)?;

        let mut best = vec![whole.clone()];
        let mut tried = Vec::new();
        for order in self.orders(split) {
            let milestones = self.milestones(&start, &order, &end);
            if milestones.is_empty() || tried.contains(&milestones) {
                continue;
            }
            let steps = self.best_cut(&start, &milestones, &end)?;
            if merit(&steps) > merit(&best) {
                best = steps;
            }
            tried.push(milestones);
        }
        Some((whole, best))
    }

    /// The tiles that the split took over from lines that were home before it began.
    fn free_tiles(&self, split: &Split) -> Vec<Tile> {
        let (Stage::Line(region) | Stage::Rest(region)) = split.stage else { return Vec::new() };
        let mut tiles = split.tiles.clone();
        tiles.retain(|&tile| !region.contains(self.trace.goal().home(tile)));
        tiles
    }

    /// The orders in which the split's tiles may have been placed, each as groups that go in
    /// together. The last group is left out, since it ends with the split.
    fn orders(&self, split: &Split) -> Vec<Vec<Vec<Tile>>> {
        match split.stage {
            Stage::Line(line) => {
                let by_number = self.trace.tiles_of(line);
                let mut backwards = by_number.clone();
                backwards.reverse();
                let mut by_stay = by_number.clone();
                by_stay.sort_by_key(|&tile| {
                    Reverse(self.trace.moments_at_home(tile, split.moves.start))
                });
                vec![one_by_one(&by_number), one_by_one(&by_stay), one_by_one(&backwards)]
            }
            Stage::Rest(rest) => self.peelings(rest),
            _ => Vec::new(),
        }
    }

    /// The last two rows are solved in pairs, from one end or the other, until a 2×2 is left.
    fn peelings(&self, rest: Region) -> Vec<Vec<Vec<Tile>>> {
        let gap = self.trace.goal().board().gap();
        let mut orders = Vec::new();
        for inward in Direction::ALL {
            let mut groups = Vec::new();
            let mut region = rest;
            while let Some((line, behind)) = region.layer(inward)
                && !line.contains(gap)
            {
                groups.push(self.trace.tiles_of(line));
                region = behind;
            }
            orders.push(groups);
        }
        orders
    }

    /// The first moment at which each group of `order` was home, along with those before it.
    fn milestones(
        &self,
        start: &Milestone,
        order: &[Vec<Tile>],
        end: &Milestone,
    ) -> Vec<Milestone> {
        let mut milestones: Vec<Milestone> = Vec::new();
        let mut last = start.clone();
        for group in order {
            let home = joined(&last.home, group);
            let remaining = last.moment..end.moment;
            let stays = self.trace.all_home(&home, &[remaining]);
            let Some(stay) = stays.first() else { break };

            last = Milestone { home, moment: stay.start };
            // Tiles that were home already need no step of their own.
            milestones.pop_if(|previous| previous.moment == last.moment);
            if last.moment > start.moment {
                milestones.push(last.clone());
            }
        }
        milestones
    }

    /// The best steps from `start` to `end`, each of which ends at one of the `milestones`.
    fn best_cut(
        &mut self,
        start: &Milestone,
        milestones: &[Milestone],
        end: &Milestone,
    ) -> Option<Vec<PlayedStep>> {
        // Each milestone that has been passed, with the best steps that lead to it.
        let mut reached = vec![(start, Vec::new())];
        for next in milestones.iter().chain([end]) {
            let mut best = Vec::new();
            for (previous, steps) in &reached {
                let mut steps = steps.clone();
                steps.push(self.step(previous, next)?);
                if merit(&steps) > merit(&best) {
                    best = steps;
                }
            }
            reached.push((next, best));
        }

        let (_, steps) = reached.pop()?;
        Some(steps)
    }

    fn step(&mut self, from: &Milestone, to: &Milestone) -> Option<PlayedStep> {
        let moves = from.moment..to.moment;
        let tiles = to.home.iter().filter(|tile| !from.home.contains(tile));
        Some(PlayedStep {
            earlier: from.home.clone(),
            tiles: tiles.copied().collect(),
            pause: pause_time(self.pauses, &moves),
            shortest: self.ways.shortest(&to.home, moves.clone())?,
            moves,
        })
    }
}

/// Of two cuts of the same moves, the better has pars that account for more of them, or else more
/// steps.
fn merit(steps: &[PlayedStep]) -> (usize, usize) {
    (steps.iter().map(PlayedStep::par).sum(), steps.len())
}

/// A group for each tile but the last two, which can only go into a line together.
fn one_by_one(line: &[Tile]) -> Vec<Vec<Tile>> {
    let singles = &line[..line.len().saturating_sub(2)];
    singles.iter().map(|&tile| vec![tile]).collect()
}

/// The tiles of both lists, by number.
pub(super) fn joined(first: &[Tile], second: &[Tile]) -> Vec<Tile> {
    let mut tiles = [first, second].concat();
    tiles.sort();
    tiles.dedup();
    tiles
}
