//! Splits: a solve cut into the stages that its player went through.

use std::mem;
use std::ops::Range;

use engine::{GameTypeRef, Goal, Millis, Recording, Tile};

use super::pauses::{pause_time, pauses};
use super::trace::{Stays, Trace};
use super::{Grade, Stage};
use crate::Region;

/// A rest of this many cells is solved in one go.
const SMALLEST_REST: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    pub stage: Stage,
    /// The tiles that it brings home, by number. At its end they are home, and so are those of
    /// all earlier splits. Gathering brings none home, nor does a split that was given up.
    pub tiles: Vec<Tile>,
    /// The indices of its moves. It has at least one.
    pub moves: Range<usize>,
    pub time: Millis,
    /// The part of `time` that went on pauses.
    pub pause: Millis,
    /// `None` until a [`Review`](super::Review) has proved the split's optimum.
    pub grade: Option<Grade>,
}

impl Split {
    pub fn tps(&self) -> Option<f64> {
        engine::tps(self.moves.len() as u32, self.time)
    }
}

/// The splits of one puzzle, without grades. They cover every move.
pub fn splits(game_type: GameTypeRef, puzzle: &Recording) -> Vec<Split> {
    let goal = Goal::of(game_type, puzzle.start());
    splits_passing_over(&Trace::new(puzzle, &goal), puzzle, None)
}

/// The [`splits`] if the line `passed_over` is not taken for a stage, however early it was done.
pub(super) fn splits_passing_over(
    trace: &Trace<'_>,
    puzzle: &Recording,
    passed_over: Option<Region>,
) -> Vec<Split> {
    let pauses = pauses(puzzle);
    let time_at = |moment: usize| puzzle.moves()[..moment].last().map_or(0, |step| step.at);

    let mut splits = Vec::new();
    let mut start = 0;
    let mut tiles = Vec::new();
    for ended in Finder::new(trace, passed_over).stages() {
        // A stage that took no move hands its tiles on to the next split.
        tiles.extend(ended.tiles);
        if ended.at == start {
            continue;
        }

        tiles.sort();
        let moves = start..ended.at;
        splits.push(Split {
            stage: ended.stage,
            tiles: mem::take(&mut tiles),
            time: time_at(moves.end) - time_at(moves.start),
            pause: pause_time(&pauses, &moves),
            moves,
            grade: None,
        });
        start = ended.at;
    }

    if let Some(last) = splits.last_mut() {
        last.tiles.append(&mut tiles);
        last.tiles.sort();
        if puzzle.end() != *trace.goal().board() {
            last.tiles.clear();
        }
    }
    splits
}

/// A stage, with the moment at which it ended.
struct Ended {
    stage: Stage,
    tiles: Vec<Tile>,
    at: usize,
}

/// A `part` of a region that was done `at` some moment, and the `rest` of that region.
#[derive(Clone, Copy)]
struct Cut {
    part: Region,
    rest: Region,
    at: usize,
}

struct Finder<'a> {
    trace: &'a Trace<'a>,
    passed_over: Option<Region>,
    stages: Vec<Ended>,
    /// The moments since the last stage at which the tiles of all stages so far are home. Only at
    /// one of these can the next stage end.
    intact: Stays,
}

impl<'a> Finder<'a> {
    fn new(trace: &'a Trace<'a>, passed_over: Option<Region>) -> Self {
        let every_moment = 0..trace.end() + 1;
        Self { trace, passed_over, stages: Vec::new(), intact: vec![every_moment] }
    }

    fn stages(mut self) -> Vec<Ended> {
        let whole = Region::whole(self.trace.goal().size());
        let mut rest = whole;
        let last = loop {
            if let Some(half) = self.gathered_half(rest) {
                rest = self.push_blocks(half);
                break Stage::Block(rest);
            }

            // On a board that is two lines thick to begin with, the short lines are the stages.
            let is_last = rest.area() <= SMALLEST_REST || (is_thin(rest) && !is_thin(whole));
            match self.first_line(rest) {
                Some(line) if !is_last && line.at < self.trace.end() => {
                    self.push(Stage::Line(line.part), self.trace.tiles_of(line.part), line.at);
                    rest = line.rest;
                }
                _ if rest == whole => break Stage::Whole,
                _ => break Stage::Rest(rest),
            }
        };

        self.push(last, self.trace.tiles_of(rest), self.trace.end());
        self.stages
    }

    /// The moment at which the last stage so far ended.
    fn begun(&self) -> usize {
        self.stages.last().map_or(0, |ended| ended.at)
    }

    fn push(&mut self, stage: Stage, tiles: Vec<Tile>, at: usize) {
        self.intact = self.trace.all_home(&tiles, &self.intact);
        self.intact.retain(|stay| stay.end > at);
        if let Some(first) = self.intact.first_mut() {
            first.start = first.start.max(at);
        }
        self.stages.push(Ended { stage, tiles, at });
    }

    /// When `part` was done. The part with the gap's home is never done before the others.
    fn solved_at(&self, part: Region) -> Option<usize> {
        if part.contains(self.trace.goal().board().gap()) {
            return None;
        }
        self.trace.settled_at(&self.trace.tiles_of(part), &self.intact)
    }

    /// The outer row or column of `region` that was solved first.
    fn first_line(&self, region: Region) -> Option<Cut> {
        let mut solved = Vec::new();
        for (part, rest) in region.layers() {
            if self.passed_over != Some(part)
                && let Some(at) = self.solved_at(part)
            {
                solved.push(Cut { part, rest, at });
            }
        }
        solved.into_iter().min_by_key(|line| line.at)
    }

    /// The half of `region` that is solved first, if it was gathered before any line was solved.
    fn gathered_half(&self, region: Region) -> Option<Cut> {
        let first_line = self.first_line(region)?;
        let mut gathered = Vec::new();
        for (part, rest) in region.halves() {
            let Some(solved) = self.solved_at(part) else { continue };
            let Some(at) = self.gathered_at(part) else { continue };
            if self.begun() < at && at < first_line.at {
                gathered.push((Cut { part, rest, at }, solved));
            }
        }

        let (half, _) = gathered.into_iter().min_by_key(|&(half, solved)| (half.at, solved))?;
        Some(half)
    }

    /// When the tiles of `part` were gathered in it, with those of the earlier stages at home.
    fn gathered_at(&self, part: Region) -> Option<usize> {
        let gathered = self.trace.gathered_at(part)?;
        let stay = self.intact.iter().find(|stay| stay.end > gathered)?;
        Some(stay.start.max(gathered))
    }

    /// Adds the stages of a region that was halved, and perhaps halved again, up to its last
    /// block, which it returns.
    fn push_blocks(&mut self, half: Cut) -> Region {
        self.push(Stage::Sort(half.part), Vec::new(), half.at);

        let block = self.last_block_of(half.part);
        let solved = self.solved_at(block).unwrap_or(self.trace.end());
        self.push(Stage::Block(block), self.trace.tiles_of(block), solved);

        self.last_block_of(half.rest)
    }

    fn last_block_of(&mut self, region: Region) -> Region {
        match self.gathered_half(region) {
            Some(half) => self.push_blocks(half),
            None => region,
        }
    }
}

fn is_thin(region: Region) -> bool {
    region.width() == 2 || region.height() == 2
}
