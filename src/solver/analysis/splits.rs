//! Splits: a solve cut into the stages that its player went through.

use std::ops::Range;

use engine::{GameTypeRef, Goal, Millis, Recording};

use super::Stage;
use super::trace::Trace;
use crate::Region;

/// A rest of this many cells is solved in one go.
const SMALLEST_REST: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    pub stage: Stage,
    /// Never empty. The indices run on through all puzzles of a challenge.
    pub moves: Range<usize>,
    pub time: Millis,
}

impl Split {
    pub fn tps(&self) -> Option<f64> {
        engine::tps(self.moves.len() as u32, self.time)
    }
}

/// The stages of a single puzzle, or one split for each of several. They cover every move.
pub fn splits(game_type: GameTypeRef, puzzles: &[Recording]) -> Vec<Split> {
    find_splits(game_type, puzzles, true)
}

/// The [`splits`], with the row and the column of a fringe as two stages.
pub(super) fn splits_by_line(game_type: GameTypeRef, puzzles: &[Recording]) -> Vec<Split> {
    find_splits(game_type, puzzles, false)
}

fn find_splits(game_type: GameTypeRef, puzzles: &[Recording], joins_fringes: bool) -> Vec<Split> {
    let ends = match puzzles {
        [puzzle] => stages(puzzle, &Goal::of(game_type, puzzle.start()), joins_fringes),
        _ => (puzzles.iter().enumerate())
            .scan(0, |end, (index, puzzle)| {
                *end += puzzle.moves().len();
                Some((Stage::Puzzle(index), *end))
            })
            .collect(),
    };
    let times: Vec<Millis> = puzzles.iter().flat_map(Recording::times).collect();
    let time_at = |moment: usize| moment.checked_sub(1).map_or(0, |index| times[index]);
    let mut splits = Vec::new();
    let mut start = 0;
    for (stage, end) in ends {
        if end > start {
            let time = time_at(end).saturating_sub(time_at(start));
            splits.push(Split { stage, moves: start..end, time });
            start = end;
        }
    }
    splits
}

/// Each stage with the moment at which it ended.
fn stages(puzzle: &Recording, goal: &Goal, joins_fringes: bool) -> Vec<(Stage, usize)> {
    let mut finder =
        Finder { trace: Trace::new(puzzle, goal), goal, joins_fringes, stages: Vec::new() };
    let whole = Region::whole(goal.size());
    let is_thin = |region: Region| region.width().min(region.height()) == 2;
    let mut rest = whole;
    let last = loop {
        if let Some(halves) = finder.gathered_half(rest) {
            break Stage::Block(finder.push_blocks(halves));
        }
        let is_last = rest.area() <= SMALLEST_REST || (is_thin(rest) && !is_thin(whole));
        match finder.first_layer(rest).filter(|layer| !is_last && layer.at < finder.trace.end()) {
            Some(layer) => rest = finder.push_layer(layer),
            None if rest == whole => break Stage::Whole,
            None => break Stage::Rest(rest),
        }
    };
    finder.stages.push((last, finder.trace.end()));
    finder.stages
}

/// A `part` of a region that was done `at` some moment, and the `rest` of that region.
#[derive(Clone, Copy)]
struct Cut {
    part: Region,
    rest: Region,
    at: usize,
}

struct Finder<'a> {
    trace: Trace<'a>,
    goal: &'a Goal,
    joins_fringes: bool,
    stages: Vec<(Stage, usize)>,
}

impl Finder<'_> {
    /// The outer row or column of `region` that was solved first.
    fn first_layer(&self, region: Region) -> Option<Cut> {
        (region.layers().filter(|(part, _)| !part.contains(self.goal.board().gap())))
            .filter_map(|(part, rest)| Some(Cut { part, rest, at: self.trace.solved_at(part)? }))
            .min_by_key(|layer| layer.at)
    }

    /// The half of `region` that is solved first, if it was gathered before any layer was solved.
    fn gathered_half(&self, region: Region) -> Option<Cut> {
        let begun = self.stages.last().map_or(0, |&(_, end)| end);
        let halves = region.halves().filter(|(part, _)| !part.contains(self.goal.board().gap()));
        halves
            .filter_map(|(part, rest)| {
                let solved = self.trace.solved_at(part)?;
                let at = self.trace.gathered_at(part)?;
                let is_ahead = begun < at && at < self.first_layer(region)?.at;
                is_ahead.then_some((solved, Cut { part, rest, at }))
            })
            .min_by_key(|&(solved, half)| (half.at, solved))
            .map(|(_, half)| half)
    }

    /// Adds the stages of a region that was halved, and perhaps halved again, up to its last
    /// block, which it returns.
    fn push_blocks(&mut self, half: Cut) -> Region {
        self.stages.push((Stage::Sort(half.part), half.at));
        let block = self.last_block_of(half.part);
        let solved = self.trace.solved_at(block).unwrap_or(self.trace.end());
        self.stages.push((Stage::Block(block), solved));
        self.last_block_of(half.rest)
    }

    fn last_block_of(&mut self, region: Region) -> Region {
        self.gathered_half(region).map_or(region, |half| self.push_blocks(half))
    }

    /// Adds a line, which makes a fringe with a line across it just before. Returns what is left.
    fn push_layer(&mut self, Cut { part, rest, at }: Cut) -> Region {
        let is_row = |line: Region| line.height() == 1;
        let stage = match self.stages.last() {
            Some(&(Stage::Line(before), _))
                if self.joins_fringes && is_row(before) != is_row(part) =>
            {
                self.stages.pop();
                let (row, column) = if is_row(part) { (part, before) } else { (before, part) };
                Stage::Fringe { row, column }
            }
            _ => Stage::Line(part),
        };
        self.stages.push((stage, at));
        rest
    }
}
