//! A beam search over all tiles of a region at once.
//!
//! All positions of a generation have taken the same number of moves, and those with the lowest
//! scores go on.

mod beam;
pub mod fitting;
mod frame;
mod patterns;
mod singles;
mod weights;

use beam::{Beam, Score};
use engine::{Board, Direction, Goal};
use frame::Frame;
pub use frame::MAX_SIDE;
use patterns::Finder;
pub use patterns::Patterns;
use singles::Singles;
pub use weights::Weights;

use super::pace::Pace;
use crate::Region;

/// The score is made anew for each of this many phases of a solve.
const PHASES: usize = 6;
/// The memory of one search.
const MAX_BYTES: usize = 40_000_000;

/// What a search judges positions by.
#[derive(Clone, Copy)]
pub struct Heuristic<'a> {
    pub weights: Weights,
    pub patterns: &'a Patterns,
}

impl Heuristic<'_> {
    fn score<'a>(&'a self, finder: &'a Finder, phase: usize) -> Score<'a> {
        let singles = Singles::new(finder.frame, &self.weights, left_in(phase));
        Score { singles, patterns: self.patterns, finder }
    }
}

/// Where a search ended.
pub struct Reached {
    pub moves: Vec<Direction>,
    /// The steps that the tiles are still from home. Above 0, the search had stopped gaining.
    pub steps_left: usize,
}

/// The widest beam for `region` that fits in memory.
pub fn max_width(region: Region) -> usize {
    let cells = usize::from(region.width() + 1) * usize::from(region.height() + 2);
    let trail = region.area() * usize::from(region.width() + region.height()) / 4;
    MAX_BYTES / (beam::NODE_BYTES + 2 * cells + trail)
}

/// Works on `region`, outside which `position` is solved, for fewer than `limit` moves.
/// `None` if the time is up.
pub fn search(
    position: &Board,
    goal: &Goal,
    region: Region,
    weights: &Weights,
    limit: usize,
    pace: &mut Pace,
) -> Option<Reached> {
    let frame = Frame::new(region, goal);
    let beam = Beam::new(&frame, frame.encode(position, goal), limit, pace.width());
    let heuristic = Heuristic { weights: *weights, patterns: Patterns::fitted() };
    run(beam, heuristic, pace, |_, _| ())
}

/// Advances the beam until it reaches the goal or stops getting nearer. `watch` is shown each
/// generation, with its phase.
fn run(
    mut beam: Beam,
    heuristic: Heuristic,
    pace: &mut Pace,
    mut watch: impl FnMut(&Beam, usize),
) -> Option<Reached> {
    let frame = beam.frame;
    let finder = Finder::new(beam.frame);
    let patience = 30 + usize::from(frame.sides()[0] + frame.sides()[1]);
    let mut closest = beam.nodes[0];
    let mut waited = 0;
    let mut phase = phase_of(frame, closest.steps);

    loop {
        let score = heuristic.score(&finder, phase);
        beam.rescore(&score);
        while phase_of(frame, closest.steps) >= phase {
            if closest.steps == 0 || waited > patience || beam.nodes.is_empty() {
                let moves = beam.archive.moves(closest.trail);
                return Some(Reached { moves, steps_left: closest.steps.into() });
            }

            let width = pace.next_generation(beam.nodes.len(), moves_for(frame, closest.steps))?;
            beam.advance(&score, width);
            watch(&beam, phase);

            let best = *beam.nodes.iter().min_by_key(|node| node.steps).unwrap_or(&closest);
            if best.steps < closest.steps {
                closest = best;
                waited = 0;
            } else {
                waited += 1;
            }
        }
        phase = phase_of(frame, closest.steps);
    }
}

/// The phase of a solve whose tiles are `steps` from home in all. Phases count down to 0. The late
/// ones span fewer steps, because each step takes more moves there.
fn phase_of(frame: &Frame, steps: u16) -> usize {
    let [height, width] = frame.sides().map(f32::from);
    let shuffled = height * width * (height + width) / 3.0;
    let left = (f32::from(steps) / shuffled).powf(0.7);
    let phase = (left * PHASES as f32) as usize;
    phase.min(PHASES - 1)
}

/// 1 in the first phase of a solve, and 0 in its last.
fn left_in(phase: usize) -> f32 {
    phase as f32 / (PHASES - 1) as f32
}

/// About how many moves it takes to bring tiles home that are `steps` away in all.
fn moves_for(frame: &Frame, steps: u16) -> usize {
    let steps = f32::from(steps);
    let sides = f32::from(frame.sides()[0] + frame.sides()[1]);
    (1.25 * steps + sides / 4.0 * steps.sqrt()) as usize
}
